"""Verse, found by counting. The network has read little of it, and divides a poem as if it were prose.

A poem is a run of couplets whose lines have one length. A couplet scores the network's log-probability of
dividing the text just so, plus a gain, as a poem makes certain the lengths that in prose are chance.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from seogo.punctuation import marks
from seogo.text.scripts import Codes
from seogo.text.windows import BOUNDARY

Odds = NDArray[np.float32]

# The gain of a couplet, by the length of its lines, and the cost of beginning a poem.
GAINS = {5: 6.0, 7: 8.0}
OPENING = 18.0
# A poem often has a passage to itself, so it gains this much at each end of one.
ALONE = 7.0
# The network is never believed beyond these odds.
LEAST = 1e-4
# Nor is the metre, beyond this chance.
SUREST = 0.98
IMPOSSIBLE = -1e4
# How much likelier than in prose each stop is after a couplet's first line, and after its second.
_LEANINGS = np.array([[0, 0, 1, 0, 0, 0.01, 0.1, 0.1], [0, 0, 0.01, 0, 0, 1, 0.1, 0.3]], dtype=np.float32)


def follow_metre(stops: Odds, codes: Codes) -> None:
    """Mend the `stops` (window, gap, stop) of poems. `codes` are 0 in a window's padding."""
    bounds = codes == BOUNDARY
    inside = (codes > 0) & ~bounds
    unbroken = stops[..., marks.NONE].clip(LEAST, 1 - LEAST)
    joins, breaks = np.where(inside, np.log(unbroken), IMPOSSIBLE), np.log1p(-unbroken)
    couplets = [couplet for length in GAINS for couplet in _couplets(joins, breaks, inside, bounds, length)]
    taken = np.zeros_like(inside)
    for _, chance, length, row, last in sorted(couplets, reverse=True):
        place = row, slice(last + 1 - 2 * length, last + 1)
        if not taken[place].any():
            taken[place] = True
            metrical = np.zeros_like(stops[place])
            metrical[:, marks.NONE] = 1
            ends = (stops[place][length - 1 :: length] + 1e-6) * _LEANINGS
            metrical[length - 1 :: length] = ends / ends.sum(1, keepdims=True)
            stops[place] += chance * (metrical - stops[place])


def _couplets(
    joins: Odds, breaks: Odds, inside: NDArray[np.bool_], bounds: NDArray[np.bool_], length: int
) -> Iterator[tuple[float, float, int, int, int]]:
    """For each couplet that may be verse: its poem's score, its chance, `length`, its window and its last gap."""
    span, (rows, size) = 2 * length, joins.shape
    if size <= span:
        return
    running, ends = joins.cumsum(1, dtype=np.float64), np.where(inside, breaks - joins, 0)
    scores, openings = np.full((2, rows, (size // span + 2) * span), IMPOSSIBLE)
    scores[:, span:size] = running[:, span:] - running[:, :-span] + ends[:, span:] + ends[:, length:-length]
    scores[:, : size - 1] += ALONE * bounds[:, 1:]
    openings[:, span : span + size] = np.where(inside, breaks, ALONE) - OPENING
    # Couplets that could follow one another now lie along the middle axis.
    scores, openings = (scores + GAINS[length]).reshape(rows, -1, span), openings.reshape(rows, -1, span)
    totals = scores.cumsum(1)
    so_far = totals + np.maximum.accumulate(openings - totals + scores, 1)
    still = np.maximum.accumulate(totals[:, ::-1], 1)[:, ::-1] - totals
    # Its lead over there being no poem, over the poem's ending before it, and over its beginning after it.
    leads = np.minimum.reduce([so_far + still, scores + still, so_far - np.roll(openings, -1, 1)])
    for row, step, phase in np.argwhere(leads > -3).tolist():
        at = row, step, phase
        yield so_far[at] + still[at], min(SUREST, 1 / (1 + np.exp(-leads[at]))), length, row, step * span + phase
