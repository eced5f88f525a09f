"""Features of a stream of units, in any script.

A pair is one number: the unit before, then the unit itself. A view is a mask on pairs, such as the unit alone, or a
syllable's final with the next initial. A feature is one value seen through one view.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from seogo.text.scripts import Codes, Positions

Keys = NDArray[np.int64]
Values = NDArray[np.float64]
Arrays = dict[str, NDArray[Any]]

UNIT_BITS = 24
UNIT = (1 << UNIT_BITS) - 1
PAIR = UNIT << UNIT_BITS | UNIT
VIEW_SHIFT = 2 * UNIT_BITS


def pairs_of(units: Codes) -> Keys:
    pairs = units.astype(np.int64)
    pairs[1:] |= pairs[:-1] << UNIT_BITS
    return pairs


def find(table: Keys, keys: Keys) -> Positions:
    """Where each key is in a sorted table, or the table's length where it is not."""
    places = np.searchsorted(table, keys)
    return np.where(table.take(places, mode="clip") == keys, places, len(table))


class Tally(NamedTuple):
    """A text's distinct pairs, and how often each occurs."""

    pairs: Keys
    counts: Positions

    @classmethod
    def of(cls, units: Codes) -> "Tally":
        return cls(*np.unique(pairs_of(units), return_counts=True))

    def totals(self, table: Keys, mask: int) -> Values:
        """How often each key of a sorted table occurs through a view."""
        return np.bincount(find(table, self.pairs & mask), self.counts, len(table) + 1)[:-1].astype(np.float64)


class Found(NamedTuple):
    """The features of one text: their numbers, views and counts, and for each view the feature of each pair."""

    features: Positions
    views: Positions
    counts: Values
    of_pairs: Positions

    def frequency(self) -> Values:
        """Damped counts, of unit length in each view."""
        damped = np.log1p(self.counts)
        return damped / np.sqrt(np.bincount(self.views, damped**2))[self.views]

    def presence(self) -> Values:
        """Each feature counts once. A view's sum grows only slowly, as features are far from independent."""
        return (np.bincount(self.views)[self.views] + 1.0) ** -0.9


@dataclass(frozen=True)
class Features:
    """`keys` is sorted, and each has its view's number above its value."""

    masks: Keys
    keys: Keys

    @cached_property
    def _views(self) -> Keys:
        return np.arange(len(self.masks))[:, None] << VIEW_SHIFT

    def found_in(self, tally: Tally) -> Found:
        of_pairs = find(self.keys, tally.pairs & self.masks[:, None] | self._views)
        counts = np.bincount(of_pairs.ravel(), np.tile(tally.counts, len(self.masks)), len(self.keys) + 1)
        features = np.flatnonzero(counts[:-1] > 0)
        return Found(features, self.keys[features] >> VIEW_SHIFT, counts[features].astype(np.float64), of_pairs)
