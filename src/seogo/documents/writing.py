"""New tables, and putting a result on disk without losing anything."""

import filecmp
from collections.abc import Iterable, Sequence
from itertools import chain, count
from pathlib import Path, PurePath

from seogo.documents.document import Document, Written
from seogo.documents.packing import PACKED_SUFFIXES, ZIP, pack, read_bytes, suffix_of
from seogo.documents.reading import BINARY_SUFFIXES, COMPOUND
from seogo.errors import SeogoError
from seogo.text.edits import Edits
from seogo.text.files import write_atomically

# The formats that are read but not written, and what their results are.
RESULT_SUFFIXES = {".pdf": ".txt", ".xls": ".xlsx"}
_FORMAT_SUFFIXES = (*BINARY_SUFFIXES, ".xls", ".doc", ".csv", ".tsv", ".json", ".jsonl", ".xml", ".html", ".htm")


def table_bytes(suffix: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """CSV, TSV or xlsx. A `str` stays text, a number is a number, and None is an empty cell."""
    from seogo.documents.delimited import delimited_bytes

    match suffix.lower().lstrip("."):
        case "csv":
            return delimited_bytes(",", chain([columns], rows))
        case "tsv":
            return delimited_bytes("\t", chain([columns], rows))
        case "xlsx":
            from seogo.documents.workbook import workbook_bytes

            return workbook_bytes({"Sheet1": chain([columns], rows)})
    raise SeogoError(
        f"A table cannot be written as {suffix!r}. End the name with .csv, .tsv or .xlsx.",
        f"표를 {suffix!r} 형식으로 저장할 수 없습니다. 파일 이름을 .csv, .tsv, .xlsx로 끝내세요.",
    )


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    save(path, pack(path.name, table_bytes(suffix_of(path.name), columns, rows)))


def require_new_output(output: Path | None, inputs: Iterable[Path]) -> None:
    """Refuse an output that is an input under any name, or a file that is already in a folder of inputs."""
    if output is None or not output.exists():
        return
    for path in inputs:
        if path.exists() and (
            output.samefile(path) or (output.is_file() and path.resolve() in output.resolve().parents)
        ):
            raise SeogoError(
                f"{output} is an input, and would be overwritten. Choose another output.",
                f"{output}: 입력을 덮어쓰게 됩니다. 다른 출력 위치를 고르세요.",
            )


def require_writable_in_place(path: Path) -> None:
    if suffix := RESULT_SUFFIXES.get(suffix_of(path.name)):
        raise SeogoError(
            f"{path} cannot be written in place, as its result is a {suffix} file. Use -o.",
            f"{path}: 결과가 {suffix} 파일이라 덮어쓸 수 없습니다. -o를 쓰세요.",
        )


def result_name(name: str) -> str:
    """What the result of a file is called: the same, but `exam.pdf.txt` for `exam.pdf`."""
    suffix = RESULT_SUFFIXES.get(suffix_of(name))
    if suffix is None:
        return name
    path = PurePath(name)
    return (path.stem if path.suffix.lower() in PACKED_SUFFIXES else name) + suffix


def render(document: Document, edits: Edits, name: str) -> Written:
    """The file to be called `name`: the document in its own format or, where only the result is .txt, its text."""
    wanted, own = suffix_of(name), suffix_of(document.source)
    fitting = {document.suffix}
    if document.suffix == ".html" or (document.suffix == ".txt" and edits.markup):
        fitting |= {".html", ".htm"}
    # A misnamed file may keep its name, as long as it keeps its format.
    if own not in RESULT_SUFFIXES and not (own in BINARY_SUFFIXES and document.suffix == ".txt"):
        fitting.add(own)
    if wanted == ".txt" and own != ".txt" and (own or document.suffix != ".txt"):
        written = Written(edits.apply(document.text).encode())
    elif wanted in fitting or wanted not in _FORMAT_SUFFIXES:
        written = document.write(edits)
    else:
        choices = " or ".join(dict.fromkeys((document.suffix, ".txt")))
        raise SeogoError(
            f"{document.source} cannot be written as {wanted}. Name the output {choices}.",
            f"{document.source}: {wanted} 형식으로 저장할 수 없습니다. "
            f"출력 이름을 {choices.replace(' or ', ' 또는 ')}로 끝내세요.",
        )
    return Written(pack(name, written.data), written.notices)


def save(path: Path, data: bytes) -> None:
    with write_atomically(path) as file:
        file.write(data)


def save_in_place(path: Path, data: bytes) -> None:
    """Write over an input. A binary file is first copied to `NAME.bak`, and no earlier backup is replaced."""
    original = read_bytes(path)
    if data == original:
        return
    if original.startswith((ZIP, COMPOUND, b"%PDF")) or suffix_of(path.name) in BINARY_SUFFIXES:
        backups = (path.with_name(path.name + (f".{n}" if n > 1 else "") + ".bak") for n in count(1))
        save(next(b for b in backups if not b.exists() or filecmp.cmp(b, path, shallow=False)), original)
    save(path, data)
