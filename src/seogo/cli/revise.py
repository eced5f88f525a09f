"""Running a job that edits text over the command line's inputs, and presenting its results."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from seogo.cli.console import progress_bar, say
from seogo.errors import Message, SeogoError

if TYPE_CHECKING:
    from seogo.documents import Document, Reading
    from seogo.text.revision import Reviser, Revision


def read_inputs(inputs: list[Path] | None, text: str | None, reading: "Reading") -> Iterator["Document"]:
    """The documents of the files and folders, or of --text, or of standard input."""
    from seogo.documents import Reading, find_files, parse_document, read_document

    if text is not None and inputs:
        raise SeogoError("Give files or --text, not both.", "파일과 --text 가운데 하나만 지정하세요.")
    if text is not None:
        yield parse_document("text", text.encode(), Reading("utf_8"))
    elif inputs:
        yield from (read_document(path, reading) for path in find_files(inputs))
    else:
        yield parse_document("stdin", sys.stdin.buffer.read(), reading)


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
    from seogo.documents import Reading
    from seogo.text.files import write_atomically

    for document in read_inputs(inputs, text, Reading(encoding, column)):
        with progress_bar("Reading") as report:
            revision = job(document.text, document.flowing, report)
        for notice in revision.notices:
            say(Message(*(f"{document.source}: {words}" for words in notice)))
        if output:
            with write_atomically(output) as file:
                file.write(document.write(revision.edits).data)
        elif format == "jsonl":
            for line, start, end in document.passages():
                sys.stdout.writelines(revision.part(start, end).json(source=document.source, line=line))
                print()
        else:
            _print(revision)


def _print(revision: "Revision") -> None:
    """In a terminal, doubtful edits are coloured."""
    from seogo.text.edits import DOUBTFUL

    end = "" if revision.text.endswith("\n") or not revision.text else "\n"
    if not sys.stdout.isatty() or revision.edits.markup:
        print(revision.result, end=end)
        return
    from rich.console import Console
    from rich.text import Text

    shown = Text()
    confidences = [*revision.edits.confidences.tolist(), 1.0]
    for (kept, replacement), confidence in zip(revision.edits.pieces(revision.text), confidences, strict=True):
        shown.append(kept).append(replacement, "black on yellow" if confidence < DOUBTFUL else None)
    Console(soft_wrap=True).print(shown, end=end)
