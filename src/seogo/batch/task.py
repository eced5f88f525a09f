"""The work on one file, from bytes to bytes. Workers touch no disk, so a cluster needs no shared one."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from seogo.documents import Document, Reading, Written, parse_document, render, result_name
from seogo.documents.packing import pack
from seogo.errors import Message, SeogoError
from seogo.text.revision import Progress, Reviser, Revision


@dataclass(frozen=True)
class Task:
    job: Reviser
    reading: Reading = field(default_factory=Reading)
    jsonl: bool = False

    def result_name(self, name: str) -> str:
        return name + ".jsonl" if self.jsonl else result_name(name)

    def revise(self, document: Document, name: str, progress: Progress | None = None) -> Written:
        """The file to be called `name`, with every notice from reading, the job and writing."""
        revision = self.job(document.text, document.flowing, progress)
        if self.jsonl:
            written = Written(pack(name, b"".join(map(str.encode, json_lines(document, revision)))))
        else:
            written = render(document, revision.edits, name)
        return Written(written.data, document.notices + revision.notices + written.notices)

    def attempt(self, source: str, data: bytes, name: str) -> Written | Message:
        """The result, or why this file has none. What would stop every file, such as a bad model, is raised."""
        try:
            return self.revise(parse_document(source, data, self.reading), name)
        except Exception as error:
            self.job("學 학")
            return failure(source, error)


def failure(source: str, error: BaseException) -> Message:
    """One line that names the file."""
    if not isinstance(error, SeogoError):
        cause = f"{type(error).__name__}: {error}"[:200]
        return Message(f"{source} could not be processed ({cause}).", f"{source}: 처리하지 못했습니다({cause}).")
    return error.message if source in error.message.english else about(source, error.message)


def about(source: str, message: Message) -> Message:
    return Message(f"{source}: {message.english}", f"{source}: {message.korean}")


def json_lines(document: Document, revision: Revision) -> Iterator[str]:
    """One JSON object for each passage, in pieces."""
    for line, start, end in document.passages():
        yield from revision.part(start, end).json(source=document.source, line=line)
        yield "\n"
