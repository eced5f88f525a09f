"""Passages of any length, cut into overlapping windows and grouped for a network."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from seogo.text.scripts import Positions

BOUNDARY = ord("\n")
PADDING_STEP = 8


@dataclass(frozen=True)
class Windows:
    """Ranges of a token array in which a boundary token stands before and after each passage.

    A window sees `start:stop` and answers for `first:last`; those ranges tile the passages.
    """

    start: Positions
    stop: Positions
    first: Positions
    last: Positions

    def select(self, chosen: NDArray[np.bool_] | Positions) -> "Windows":
        return Windows(self.start[chosen], self.stop[chosen], self.first[chosen], self.last[chosen])

    def groups(self, tokens: int, rng: np.random.Generator | None = None) -> Iterator[Positions]:
        """Windows of one padded length, about `tokens` at a time, drawn at random with `rng`."""
        lengths = _padded(self.stop - self.start)
        for length in np.unique(lengths):
            members = np.flatnonzero(lengths == length)
            if rng:
                rng.shuffle(members)
            yield from np.array_split(members, min(len(members), -(-len(members) * length // tokens)))

    def spread(self, group: Positions) -> tuple[Positions, NDArray[np.bool_], NDArray[np.bool_]]:
        """For each cell of a batch: its token's index, whether it is real, and whether it answers.

        The padding depends on the window alone, so a result never depends on its neighbours.
        """
        start, stop = self.start[group, None], self.stop[group, None]
        index = start + np.arange(_padded(stop - start).max())
        answers = (index >= self.first[group, None]) & (index < self.last[group, None])
        return np.minimum(index, stop - 1), index < stop, answers


def cut(boundaries: Positions, size: int, overlap: int) -> Windows:
    """Cover every passage that is not empty with windows of at most `size` tokens."""
    lengths = np.diff(boundaries) + 1
    counts = np.where(lengths > 2, np.maximum(1, -(-(lengths - overlap) // (size - overlap))), 0)
    passage = np.repeat(np.arange(len(lengths)), counts)
    number = np.arange(len(passage)) - (np.cumsum(counts) - counts)[passage]
    origin, count, reach = boundaries[passage], counts[passage], lengths[passage] - overlap
    start = origin + number * reach // count
    stop = origin + (number + 1) * reach // count + overlap
    first = np.where(number == 0, start, start + overlap // 2)
    last = np.where(number == count - 1, stop - 1, stop - overlap + overlap // 2)
    return Windows(start, stop, first, last)


def _padded(lengths: Positions) -> Positions:
    return -(-lengths // PADDING_STEP) * PADDING_STEP
