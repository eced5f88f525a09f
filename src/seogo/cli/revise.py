"""Running a job that edits text over the command line's inputs, and presenting its results."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from typer import Exit

from seogo.cli.console import progress_bar, say
from seogo.cli.output import protect, stream
from seogo.errors import Message, SeogoError

if TYPE_CHECKING:
    from seogo.batch.task import Task
    from seogo.documents import Document, Reading
    from seogo.text.revision import Reviser, Revision

SKIPPED, INTERRUPTED = 1, 130  # exit statuses


def read_inputs(inputs: list[Path] | None, text: str | None, reading: "Reading") -> Iterator["Document"]:
    """The documents of the files and folders, or of --text, or of standard input.

    Among several files a bad one is reported and skipped, and the command exits with 1 after the last.
    """
    tally = _Tally()
    for document in _documents(inputs, text, reading, tally):
        tally.notice(document.source, document.notices)
        yield document
    tally.finish()


def revise(
    job: "Reviser",
    inputs: list[Path] | None,
    text: str | None,
    output: Path | None,
    format: str,
    encoding: str | None,
    column: str | None,
    in_place: bool,
    cluster: str | None,
) -> None:
    from seogo.batch.task import Task
    from seogo.documents import Reading
    from seogo.documents.packing import suffix_of

    task, tally, paths = Task(job, Reading(encoding, column), format == "jsonl"), _Tally(), inputs or []
    _refuse_conflicts(paths, text, output, task.jsonl, in_place)
    several = len(paths) > 1 or any(path.is_dir() for path in paths)
    one_file = output and not output.is_dir() and (not several or suffix_of(output.name) in (".txt", ".jsonl"))
    if paths and ((output and not one_file) or (in_place and several)):
        _revise_corpus(task, paths, output, cluster, tally)
    elif cluster:
        raise SeogoError(
            "--cluster works from files to a folder. Give a folder, with -o FOLDER or --in-place.",
            "--cluster는 폴더 단위로 처리할 때 씁니다. 폴더를 주고 -o 폴더 또는 --in-place를 지정하세요.",
        )
    else:
        protect(output, paths)
        documents = _documents(paths, text, task.reading, tally)
        if in_place or (output and not several):
            _revise_file(task, next(documents), output or paths[0], in_place, tally)
        else:
            _revise_to_stream(task, documents, output, tally)
    tally.finish()


def _refuse_conflicts(paths: list[Path], text: str | None, output: Path | None, jsonl: bool, in_place: bool) -> None:
    if text is not None and paths:
        raise SeogoError("Give files or --text, not both.", "파일과 --text 가운데 하나만 지정하세요.")
    if in_place and (output or jsonl or not paths):
        raise SeogoError(
            "--in-place writes over files. Give files, and leave out -o and --format jsonl.",
            "--in-place는 파일을 덮어씁니다. 파일을 지정하고 -o와 --format jsonl은 빼세요.",
        )


class _Tally:
    """Says each notice once, and counts the files that were skipped."""

    def __init__(self) -> None:
        self._notices: Counter[Message] = Counter()
        self.files = self._skipped = 0

    def notice(self, source: str, notices: Iterable[Message]) -> None:
        from seogo.batch.task import about

        for notice in dict.fromkeys(notices):
            self._notices[notice] += 1
            if self._notices[notice] == 1:
                say(about(source, notice))

    def skip(self, error: Message) -> None:
        self._skipped += 1
        say(error)

    def finish(self) -> None:
        if more := self._notices.total() - len(self._notices):
            say(Message(f"Repeats of these notices, not shown: {more}.", f"같은 알림 {more}건은 생략했습니다."))
        if skipped := self._skipped:
            say(
                Message(
                    f"Skipped {skipped} of {self.files} files.", f"파일 {self.files}개 중 {skipped}개를 건너뛰었습니다."
                )
            )
            raise Exit(SKIPPED)


def _documents(paths: list[Path] | None, text: str | None, reading: "Reading", tally: _Tally) -> Iterator["Document"]:
    from seogo.documents import find_files, parse_document, read_document
    from seogo.documents.packing import read_stream
    from seogo.documents.text import decode, read_text

    _refuse_conflicts(paths or [], text, None, False, False)
    if text is not None:
        yield read_text(decode("text", text.encode(errors="surrogatepass"), "utf_8"))
        return
    if not paths:
        yield parse_document("stdin", read_stream("stdin", sys.stdin.buffer), reading)
        return
    files = find_files(paths)
    tally.files = _require_files(len(files))
    for path in files:
        try:
            document = read_document(path, reading)
        except SeogoError as error:
            if len(files) == 1:
                raise
            tally.skip(error.message)
        else:
            yield document


def _require_files(count: int) -> int:
    if not count:
        raise SeogoError("The folder holds no files. Check the path.", "폴더에 파일이 없습니다. 경로를 확인하세요.")
    return count


def _revise_file(task: "Task", document: "Document", target: Path, in_place: bool, tally: _Tally) -> None:
    from seogo.documents.writing import require_writable_in_place, save, save_in_place

    if in_place:
        require_writable_in_place(target)
    with progress_bar(target.name) as report:
        written = task.revise(document, target.name, report)
    (save_in_place if in_place else save)(target, written.data)
    tally.notice(document.source, written.notices)


def _revise_corpus(task: "Task", paths: list[Path], output: Path | None, cluster: str | None, tally: _Tally) -> None:
    from seogo.batch.corpus import revise_corpus

    resumed = 0
    try:
        with progress_bar("Files") as report, closing(revise_corpus(task, paths, output, cluster)) as outcomes:
            for outcome in outcomes:
                tally.files, resumed = tally.files + 1, resumed + outcome.resumed
                tally.notice(str(outcome.source), outcome.notices)
                if outcome.error:
                    tally.skip(outcome.error)
                report(outcome.progress, f"{tally.files:,}")
    except KeyboardInterrupt:
        say(Message("Stopped. The same command resumes.", "중단했습니다. 같은 명령을 실행하면 이어서 처리합니다."))
        raise Exit(INTERRUPTED) from None
    _require_files(tally.files)
    if resumed:
        say(Message(f"Files kept from the earlier run: {resumed}.", f"앞서 끝낸 파일 {resumed}개는 그대로 두었습니다."))


def _revise_to_stream(task: "Task", documents: Iterator["Document"], output: Path | None, tally: _Tally) -> None:
    """The texts, or their JSON lines, one after another."""
    from seogo.batch.task import json_lines

    with stream(output) as write:
        for document in documents:
            with progress_bar(Path(document.source).name) as report:
                revision = task.job(document.text, document.flowing, report)
            tally.notice(document.source, document.notices + revision.notices)
            end = "" if revision.text.endswith("\n") or not revision.text else "\n"
            if task.jsonl:
                write(json_lines(document, revision))
            elif output or not sys.stdout.isatty() or revision.edits.markup:
                write((revision.result, end))
            else:
                _print_in_colour(revision, end)


def _print_in_colour(revision: "Revision", end: str) -> None:
    """Doubtful edits stand out."""
    from rich.console import Console
    from rich.text import Text

    from seogo.text.edits import DOUBTFUL

    shown = Text()
    confidences = [*revision.edits.confidences.tolist(), 1.0]
    for (kept, replacement), confidence in zip(revision.edits.pieces(revision.text), confidences, strict=True):
        shown.append(kept).append(replacement, "black on yellow" if confidence < DOUBTFUL else None)
    Console(soft_wrap=True).print(shown, end=end)
