"""From paths or bytes to documents, tables and records. A format's module is imported when it is first needed."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING

from seogo.documents import refusals
from seogo.documents.document import Document, Reading, Record
from seogo.documents.packing import ZIP, Package, read_bytes, suffix_of, unpack
from seogo.documents.table import Table, find_column, fold
from seogo.documents.text import Decoded, decode, read_text

if TYPE_CHECKING:
    from seogo.documents.workbook import Workbook

COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
BINARY_SUFFIXES = (".hwp", ".hwpx", ".docx", ".xlsx", ".pdf")
_FOREIGN = (b"HWP Document File V", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"7z\xbc", b"Rar!")


def read_document(path: Path, reading: Reading | None = None) -> Document:
    return parse_document(str(path), read_bytes(path), reading)


def parse_document(source: str, data: bytes, reading: Reading | None = None) -> Document:
    reading = reading or Reading()
    opened = open_file(source, data, reading)
    if isinstance(opened, Document):
        return opened
    if not isinstance(opened, Decoded):
        return opened.document(reading.column)
    match _text_format(opened, reading):
        case ".json" | ".jsonl" as format:
            from seogo.documents.json_files import read_json

            return read_json(opened, format == ".jsonl", reading.column)
        case ".csv":
            from seogo.documents.delimited import Delimited

            return Delimited.read(opened, reading.column).document(reading.column)
    return _text_document(opened)


def read_table(path: Path, reading: Reading | None = None) -> Table:
    return parse_table(str(path), read_bytes(path), reading)


def parse_table(source: str, data: bytes, reading: Reading | None = None) -> Table:
    """CSV, TSV, a workbook, or the records of JSON or JSON Lines."""
    reading = reading or Reading()
    opened = open_file(source, data, reading)
    if isinstance(opened, Document):
        raise refusals.not_a_table(source)
    return _table(opened, reading)


def read_records(path: Path, reading: Reading | None = None) -> list[Record]:
    """A file's records, for training and evaluation: JSON's objects, or a table's rows under lower-case names.

    The column that `reading` names is also given as `text`. Any other document is one record with `text`.
    """
    reading = reading or Reading()
    opened = open_file(str(path), read_bytes(path), reading)
    if isinstance(opened, Document):
        return [{"text": opened.text}]
    format = _text_format(opened, reading) if isinstance(opened, Decoded) else ".xlsx"
    if isinstance(opened, Decoded) and format == ".txt":
        return [{"text": _text_document(opened).text}]
    if isinstance(opened, Decoded) and format != ".csv":
        from seogo.documents.json_files import json_records

        records = json_records(opened, format == ".jsonl")
    else:
        table = _table(opened, reading)
        records = [dict(zip(map(fold, table.columns), row, strict=True)) for row in table.rows]
    keys = _keys(records)
    if records and (reading.column or ("text" not in keys and {"원문", "본문"} & set(keys))):
        key = keys[find_column(str(path), keys, reading.column)]
        records = [record | {"text": record.get(key) or ""} for record in records]
    return records


def open_file(source: str, data: bytes, reading: Reading) -> "Document | Workbook | Decoded":
    """Tell the binary formats by their content, whatever they are called."""
    data = unpack(source, data)
    if data.startswith(b"%PDF-") or (suffix_of(source) == ".pdf" and b"%PDF-" in data[:1024]):
        from seogo.documents.pdf import read_pdf

        return read_pdf(source, data)
    if data.startswith(ZIP):
        return _open_package(source, data)
    if data.startswith(COMPOUND):
        return _open_compound(source, data)
    if data.startswith(_FOREIGN) or b"<HWPML" in data[:300]:
        raise refusals.unknown_format(source)
    # Document security products encrypt a file whole, and leave it its name.
    if suffix_of(source) in BINARY_SUFFIXES:
        raise refusals.not_as_named(source)
    return decode(source, data, reading.encoding)


def _open_package(source: str, data: bytes) -> "Document | Workbook":
    package = Package(source, data)
    if "xl/workbook.xml" in package.parts:
        from seogo.documents.workbook import Workbook

        return Workbook(source, data, package)
    from seogo.documents.office import read_docx, read_hwpx

    if "Contents/section0.xml" in package.parts:
        return read_hwpx(package)
    if any(re.fullmatch(r"word/document\d*\.xml", name) for name in package.parts):
        return read_docx(package)
    raise refusals.unknown_format(source)


def _open_compound(source: str, data: bytes) -> "Document | Workbook":
    def has_stream(name: str) -> bool:
        """A directory entry holds a name in 64 bytes, and then its length."""
        written = (name + "\0").encode("utf-16-le")
        return bool(
            re.search(b"%s.{%d}%s\0" % (written, 64 - len(written), re.escape(bytes([len(written)]))), data, re.S)
        )

    if has_stream("EncryptedPackage"):
        raise refusals.protected(source)
    if not has_stream("FileHeader") and (has_stream("Workbook") or has_stream("Book") or suffix_of(source) == ".xls"):
        from seogo.documents.workbook import Workbook

        return Workbook(source, data, None)
    from seogo.documents.hwp import read_hwp

    return read_hwp(source, data)


def _text_format(decoded: Decoded, reading: Reading) -> str:
    """`.json`, `.jsonl`, `.csv` for any delimited table, or `.txt` for plain text and markup."""
    suffix = suffix_of(decoded.source)
    if suffix in (".json", ".jsonl", ".ndjson"):
        return ".json" if suffix == ".json" else ".jsonl"
    if suffix in (".csv", ".tsv", ".tab"):
        return ".csv"
    if re.match(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:', decoded.text):
        return ".json"
    # Excel saves its tab-separated "Unicode text" as .txt. Among other texts, --column must not make tables of all.
    if reading.column and not decoded.text.lstrip().startswith("<"):
        name = rf'(?im)(?:^|[,;\t|])[" ]*{re.escape(reading.column)}[" ]*(?:[,;\t|\r]|$)'
        if re.search(name, decoded.text[:10_000]):
            return ".csv"
    return ".txt"


def _text_document(decoded: Decoded) -> Document:
    suffix = suffix_of(decoded.source)
    if suffix in (".html", ".htm", ".xhtml", ".xml") or re.match(r"\s*<", decoded.text):
        from seogo.documents.dialects import recognise
        from seogo.documents.tagged import read_tagged

        if dialect := recognise(suffix, decoded.text):
            return read_tagged(decoded, dialect)
    return read_text(decoded)


def _table(opened: "Workbook | Decoded", reading: Reading) -> Table:
    if not isinstance(opened, Decoded):
        return opened.table(reading.column)
    format = _text_format(opened, reading)
    if format in (".json", ".jsonl"):
        from seogo.documents.json_files import json_records

        records = json_records(opened, format == ".jsonl")
        columns = _keys(records)
        if len(records) * len(columns) > refusals.MAX_CELLS:
            raise refusals.too_many_cells(opened.source)
        return Table(opened.source, columns, [[_cell(record.get(key)) for key in columns] for record in records])
    if re.match(r"(?i)\s*<(\?xml|!doctype|html|table|meta)", opened.text):
        raise refusals.not_a_table(opened.source)
    from seogo.documents.delimited import Delimited

    return Delimited.read(opened, reading.column).grid.table()


def _keys(records: list[Record]) -> list[str]:
    return list(dict.fromkeys(key for record in records for key in record))


def _cell(value: object) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
