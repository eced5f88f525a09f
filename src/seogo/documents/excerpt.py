"""Text picked out of a source, character by character, and edits carried back to where it came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from seogo.documents.refusals import not_written
from seogo.text.edits import Edits
from seogo.text.scripts import Codes, Positions, to_codes
from seogo.text.spans import Flags, spread

OPENING_MARKS = frozenset("《〈“‘「『(（[〔【")


class Splices(NamedTuple):
    """`source[start:end]` becomes `text`. They may come in any order; insertions at one place keep theirs."""

    starts: Positions
    ends: Positions
    texts: Sequence[str]

    @classmethod
    def of(cls, splices: Iterable[tuple[int, int, str]]) -> "Splices":
        listed = list(splices)
        spans = np.array([splice[:2] for splice in listed], dtype=np.int64).reshape(-1, 2)
        return cls(spans[:, 0], spans[:, 1], [splice[2] for splice in listed])

    def joined(self, other: "Splices") -> "Splices":
        starts, ends = np.append(self.starts, other.starts), np.append(self.ends, other.ends)
        return Splices(starts, ends, [*self.texts, *other.texts])

    def in_order(self) -> "Splices":
        order = np.lexsort((self.ends, self.starts))
        return Splices(self.starts[order], self.ends[order], [self.texts[number] for number in order.data])

    def apply(self, source: str) -> str:
        starts, ends, texts = self.in_order()
        return Edits(starts, ends, texts, np.ones(len(starts), dtype=np.float32), lambda _: ((), "model")).apply(source)


class Changes(NamedTuple):
    """Edits cut into pieces that each touch one character of an excerpt: replacing it, or standing beside it."""

    characters: Positions
    before: Flags
    after: Flags
    texts: list[str]
    edits: Positions


@dataclass(frozen=True)
class Excerpt:
    """Character `i` of `text` stands for `source[starts[i]:ends[i]]`. Every line, the last too, ends in a newline.

    A `guarded` character, such as a newline or a ruby's base, takes no insertion that its neighbour can take.
    """

    text: str
    starts: Positions
    ends: Positions
    guarded: Flags

    def changes(self, edits: Edits) -> Changes:
        inserted = np.flatnonzero((edits.starts == edits.ends) & (len(self.text) > 0))
        codes, texts = to_codes(self.text), [edits.replacements[number] for number in inserted.data]
        at = edits.starts[inserted]
        opens = np.fromiter(map(OPENING_MARKS.__contains__, texts), bool, len(texts))
        opens[:-1] &= at[:-1] != at[1:]
        left_free, right_free = ~self.guarded[at - 1], ~self.guarded.take(at, mode="clip")
        before = (codes[at - 1] == ord("\n")) | (right_free & (opens | ~left_free))

        characters, pieces, numbers = _laid_over(edits, codes)
        neither = np.zeros(len(numbers), dtype=bool)
        return Changes(
            np.append(at - ~before, characters).clip(max=len(self.text) - 1),
            np.append(before, neither),
            np.append(~before, neither),
            texts + pieces,
            np.append(inserted, numbers),
        )

    def splices(self, changes: Changes) -> Splices:
        starts, ends = self.starts[changes.characters], self.ends[changes.characters]
        return Splices(np.where(changes.after, ends, starts), np.where(changes.before, starts, ends), changes.texts)


def _laid_over(edits: Edits, codes: Codes) -> tuple[Positions, list[str], Positions]:
    """Each character that is replaced, its piece of the replacement, and its edit. So each keeps its formatting.

    The last character of a span takes whatever is left. Markup cannot be cut, and goes whole to the first.
    """
    joined, lengths = "".join(edits.replacements), np.fromiter(map(len, edits.replacements), np.int64, len(edits))
    characters, numbers = spread(edits.starts, edits.ends), np.repeat(np.arange(len(edits)), edits.ends - edits.starts)
    offsets, stops = characters - edits.starts[numbers], lengths.cumsum()[numbers]
    step = lengths[numbers] if edits.markup else 1
    firsts = np.minimum(stops - lengths[numbers] + offsets * step, stops)
    lasts = np.where(characters == edits.ends[numbers] - 1, stops, np.minimum(firsts + step, stops))
    changed = (lasts - firsts != 1) | (to_codes(joined + " ")[firsts] != codes[characters])
    pieces = [joined[first:last] for first, last in zip(firsts[changed].data, lasts[changed].data, strict=True)]
    return characters[changed], pieces, numbers[changed]


def require_same(source: str, read_back: str, expected: str) -> None:
    """White space is not compared: whether a line break in markup reads as a space depends on its neighbours."""
    if read_back != expected and not np.array_equal(_printed(read_back), _printed(expected)):
        raise not_written(source)


def _printed(text: str) -> Codes:
    codes = to_codes(text)
    return codes[codes > ord(" ")]
