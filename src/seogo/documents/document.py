"""What every format gives the jobs."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from seogo.errors import Message
from seogo.text.edits import Edits

Record = dict[str, Any]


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
    `suffix` names the format that `write` gives, whatever the source is called.
    """

    source: str
    text: str
    write: Callable[[Edits], Written]
    flowing: bool = True
    suffix: str = ".txt"
    notices: tuple[Message, ...] = ()
    page_starts: tuple[int, ...] = (0,)

    def passages(self) -> Iterator[Passage]:
        for line, match in enumerate(re.finditer(r"(?=.|\n)([^\r\n]*)\r*\n?", self.text), 1):
            yield Passage(line, *match.span(1))

    def pages(self) -> list[str]:
        """A PDF's text page by page. Any other document is one page."""
        return [self.text[start:end] for start, end in pairwise((*self.page_starts, len(self.text)))]
