"""What every format gives the jobs."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from seogo.errors import Message
from seogo.text.edits import Edits


@dataclass(frozen=True)
class Reading:
    """What the user says of a file, where it cannot speak for itself."""

    encoding: str | None = None
    column: str | None = None


class Passage(NamedTuple):
    line: int
    start: int
    end: int


@dataclass(frozen=True)
class Written:
    data: bytes
    notices: tuple[Message, ...] = ()


@dataclass(frozen=True)
class Document:
    """`text` has a passage on each line. `write` gives the same file with edits on `text` applied.

    `flowing` is false where the lines are separate records, which must never be joined.
    """

    source: str
    text: str
    write: Callable[[Edits], Written]
    flowing: bool = True

    def passages(self) -> Iterator[Passage]:
        for line, match in enumerate(re.finditer(r"(?=.|\n)([^\r\n]*)\r*\n?", self.text), 1):
            yield Passage(line, *match.span(1))
