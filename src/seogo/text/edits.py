"""Edits on an untouched text. Spans count code points."""

import html
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, islice
from typing import Literal, overload

import numpy as np
from numpy.typing import NDArray

from seogo.text.scripts import Positions

Origin = Literal["model", "dictionary", "person"]
# An edit below the first confidence is shown as worth a look. From the second on, it counts as sure.
DOUBTFUL, SURE = 0.8, 0.95


@dataclass(frozen=True, slots=True)
class Alternative:
    replacement: str
    probability: float
    gloss: str = ""


@dataclass(frozen=True, slots=True)
class Edit:
    """`text[start:end]` becomes `replacement`. `alternatives` are all the choices, likeliest first."""

    start: int
    end: int
    replacement: str
    confidence: float = 1.0
    alternatives: tuple[Alternative, ...] = ()
    origin: Origin = "model"


Details = tuple[tuple[Alternative, ...], Origin]


@dataclass(frozen=True, eq=False)
class Edits(Sequence[Edit]):
    """Edits in order, none overlapping another, kept as columns: a large text has millions.

    Several insertions may share a position. An edit may keep its text, to list its alternatives.
    With `markup` the replacements are HTML, and the text between them is escaped to match.
    """

    starts: Positions
    ends: Positions
    replacements: Sequence[str]
    confidences: NDArray[np.float32]
    details: Callable[[int], Details] = field(repr=False)
    markup: bool = False

    @classmethod
    def of(cls, edits: Iterable[Edit], markup: bool = False) -> "Edits":
        listed = sorted(edits, key=lambda edit: (edit.start, edit.end))
        return cls(
            np.array([edit.start for edit in listed], dtype=np.int64),
            np.array([edit.end for edit in listed], dtype=np.int64),
            [edit.replacement for edit in listed],
            np.array([edit.confidence for edit in listed], dtype=np.float32),
            lambda number: (listed[number].alternatives, listed[number].origin),
            markup,
        )

    @classmethod
    def joined(cls, parts: Sequence[tuple[int, "Edits"]]) -> "Edits":
        """The edits of consecutive parts of a text, each given with the position where it starts."""
        if len(parts) == 1 and parts[0][0] == 0:
            return parts[0][1]
        firsts = list(accumulate((len(edits) for _, edits in parts), initial=0))

        def details(number: int) -> Details:
            part = bisect_right(firsts, number) - 1
            return parts_details[part](number - firsts[part])

        parts_details = [edits.details for _, edits in parts]
        return cls(
            np.concatenate([edits.starts + start for start, edits in parts]),
            np.concatenate([edits.ends + start for start, edits in parts]),
            [replacement for _, edits in parts for replacement in edits.replacements],
            np.concatenate([edits.confidences for _, edits in parts]),
            details,
        )

    def __len__(self) -> int:
        return len(self.starts)

    @overload
    def __getitem__(self, index: int) -> Edit: ...
    @overload
    def __getitem__(self, index: slice) -> list[Edit]: ...
    def __getitem__(self, index: int | slice) -> Edit | list[Edit]:
        numbers = range(len(self))[index]
        if isinstance(numbers, range):
            return [self[number] for number in numbers]
        start, end = int(self.starts[numbers]), int(self.ends[numbers])
        confidence = round(float(self.confidences[numbers]), 4)
        return Edit(start, end, self.replacements[numbers], confidence, *self.details(numbers))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<{len(self)} edits>"

    def within(self, start: int, end: int) -> "Edits":
        """The edits of the passage `start:end`, with spans that count from its beginning."""
        first, last = int(self.starts.searchsorted(start)), int(self.starts.searchsorted(end, "right"))
        return Edits(
            self.starts[first:last] - start,
            self.ends[first:last] - start,
            self.replacements[first:last],
            self.confidences[first:last],
            lambda number: self.details(first + number),
            self.markup,
        )

    def pieces(self, text: str) -> Iterator[tuple[str, str]]:
        """For each edit the text before it and its replacement; last, the rest of the text and ""."""
        position = 0
        for start, end, replacement in zip(self.starts.data, self.ends.data, self.replacements, strict=True):
            yield text[position:start], replacement
            position = end
        yield text[position:], ""

    def apply(self, text: str) -> str:
        pieces = self.pieces(text)
        joined = (html.escape(a, quote=False) + b for a, b in pieces) if self.markup else map("".join, pieces)
        # In blocks, as a list of millions of short strings outweighs the text many times over.
        blocks = (list(islice(joined, 50_000)) for _ in range(0, len(self) + 1, 50_000))
        return "".join(map("".join, blocks))
