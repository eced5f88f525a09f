"""Dynamic programming over all the ways to cover a text with single characters and words.

The text falls into short stretches that no word crosses. All of them are solved side by side, so the
loops run over the places within a stretch, not over the text.
"""

import numpy as np
from numpy.typing import NDArray

from seogo.hanja.lexicon import LONGEST, Arcs
from seogo.text.scripts import Positions

Scores = NDArray[np.float64]
_LENGTHS = np.arange(1, LONGEST + 1)


def posteriors(single: Scores, arcs: Arcs, scores: Scores) -> tuple[Scores, Scores, float]:
    """The probability that each position stands alone, that of each arc, and the log of the total weight.

    A covering weighs the exponential of the sum of its scores.
    """
    last, size = arcs.first + arcs.length - 1, len(single)
    before, _ = _sums(single, last, arcs.length, scores)
    after, backward = (sums[::-1] for sums in _sums(single[::-1], size - 1 - arcs.first, arcs.length, scores))
    opens = _depths(size, last, arcs.length) == 0
    totals = backward[opens]
    total = totals[np.cumsum(opens) - 1]
    alone = np.exp(before + single + after - total)
    return alone, np.exp(before[arcs.first] + scores + after[last] - total[last]), float(totals.sum())


def best_arcs(single: Scores, arcs: Arcs, scores: Scores) -> Positions:
    """The arcs of the covering with the highest score, in the order of the text."""
    last, size = arcs.first + arcs.length - 1, len(single)
    table = _table(single)
    np.maximum.at(table, (last, arcs.length - 1), scores)
    depths = _depths(size, last, arcs.length)
    levels = _levels(depths)
    best, lengths = np.zeros(size), np.ones(size, dtype=np.int64)
    for depth, at in enumerate(levels):
        options = _extend(table, best, at, depth)
        best[at], lengths[at] = options.max(1), options.argmax(1) + 1
    ends = np.append(depths[1:] == 0, True)
    for depth, at in reversed(list(enumerate(levels))):
        going = at[ends[at] & (lengths[at] <= depth)]
        ends[going - lengths[going]] = True
    won = np.flatnonzero(ends[last] & (lengths[last] == arcs.length) & (scores == table[last, arcs.length - 1]))
    return won[np.unique(last[won], return_index=True)[1]]


def _sums(single: Scores, last: Positions, lengths: Positions, scores: Scores) -> tuple[Scores, Scores]:
    """The log-weight of covering each position's stretch up to it, and up to and with it."""
    table = _table(single)
    np.logaddexp.at(table, (last, lengths - 1), scores)
    depths = _depths(len(single), last, lengths)
    sums = np.zeros(len(single))
    for depth, at in enumerate(_levels(depths)):
        sums[at] = np.logaddexp.reduce(_extend(table, sums, at, depth), 1)
    return np.where(depths > 0, np.roll(sums, 1), 0), sums


def _table(single: Scores) -> Scores:
    """Scores by last position and length."""
    table = np.full((len(single), LONGEST), -np.inf)
    table[:, 0] = single
    return table


def _extend(table: Scores, done: Scores, at: Positions, depth: int) -> Scores:
    """The score of each last step to the positions `at`, with that of all before it."""
    lengths = _LENGTHS[: depth + 1]
    return table[at, : depth + 1] + np.where(lengths <= depth, done[at[:, None] - lengths], 0)


def _depths(size: int, last: Positions, lengths: Positions) -> Positions:
    """Each position's place in its stretch."""
    crossings = np.bincount(last - lengths + 2, minlength=size + 1) - np.bincount(last + 1, minlength=size + 1)
    positions = np.arange(size)
    return positions - np.maximum.accumulate(np.where(np.cumsum(crossings)[:size] == 0, positions, 0))


def _levels(depths: Positions) -> list[Positions]:
    return np.split(depths.argsort(kind="stable"), np.cumsum(np.bincount(depths))[:-1])
