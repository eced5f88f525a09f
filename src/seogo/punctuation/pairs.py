"""Choosing brackets and quotes so that every one that opens also closes."""

import numpy as np
from numpy.typing import NDArray

from seogo.punctuation.marks import CLOSE, OPEN, Labels
from seogo.punctuation.model import NEGLIGIBLE, Probabilities
from seogo.text.scripts import Positions

Trail = tuple[int, int, "Trail"] | None


def balance(gaps: Positions, odds: Probabilities, walls: Positions, deepest: int, eagerness: float) -> Labels:
    """The likeliest label for each gap such that pairs nest, and none reaches across a wall.

    At a gap that is itself a wall, pairs may close before the wall and open after it.
    `eagerness` is added to the log-odds of each mark.
    """
    rows = np.flatnonzero(odds[:, 1:].sum(1) > NEGLIGIBLE)
    logs: NDArray[np.float32] = np.log(odds[rows].astype(np.float32).clip(1e-6))
    gains = logs - logs[:, :1] + eagerness
    before, after = walls.searchsorted(gaps[rows]), walls.searchsorted(gaps[rows], "right")
    labels = np.zeros(len(gaps), dtype=np.uint8)
    # For each depth, the best score so far and the labels that led to it.
    best: dict[int, tuple[float, Trail]] = {0: (0.0, None)}
    passed = 0
    for row, gain, first, last in zip(rows.tolist(), gains.tolist(), before.tolist(), after.tolist(), strict=True):
        reached = best if first == passed else {0: best[0]}
        best = dict(reached) if first == last else {0: reached[0]}
        passed = last
        for depth, (score, path) in reached.items():
            for label in range(1, len(gain)):
                left = depth - label // CLOSE
                new = left + (label & OPEN)
                possible = (left == 0 if first < last else left >= 0) and new <= deepest
                if possible and (new not in best or score + gain[label] > best[new][0]):
                    best[new] = score + gain[label], (row, label, path)
    path = best[0][1]
    while path:
        row, label, path = path
        labels[row] = label
    return labels
