"""What series, sheet number, artist and date add to a pair's log-odds. A field that either record lacks adds nothing.

Training pairs come from one museum's record each, and so cannot show how often two museums disagree. These weights
are therefore set by reasoning, in the manner of Fellegi and Sunter, and are not fitted.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from seogo.linking.artists import Agreement, agreements
from seogo.linking.dictionary import Dictionary
from seogo.linking.network import Floats, Ints
from seogo.linking.results import Evidence, Field, Ground
from seogo.linking.side import Side

ARTIST = {Agreement.DIFFERENT: -3.5, Agreement.OTHER_GENERATION: -3.5, Agreement.PERHAPS: 0.5, Agreement.SAME: 2.5}
SAME_NUMBER, OTHER_NUMBER = 1.5, -1.5
A_YEAR_APART, FAR_APART = -0.35, -3.5
SAME_SERIES, OTHER_SERIES = 3.0, -4.0
# At or under the first, a field differs, and the pair is never matched unseen. At the second it is also unlikely.
DIFFERS, CONFLICT = -1.5, -2.5


class Fields:
    def __init__(self, left: Side, right: Side, dictionary: Dictionary) -> None:
        self._left, self._right = left, right
        self._named = [np.zeros(len(side.artist_texts), bool) for side in (left, right)]
        for named, side in zip(self._named, (left, right), strict=True):
            named[[number for number, _ in side.names.names]] = True
        found = sorted(agreements(left.names, right.names, dictionary).items())
        self._keys = np.array([-1, *(mine * len(right.artist_texts) + theirs for (mine, theirs), _ in found)], np.int64)
        self._weights = np.array([0, *(ARTIST[agreement] for _, agreement in found)], np.float32)

    def artist(self, lefts: Ints, rights: Ints) -> Floats:
        mine, theirs = self._left.artists[lefts], self._right.artists[rights]
        keys = mine * len(self._right.artist_texts) + theirs
        places = np.searchsorted(self._keys, keys, "right") - 1
        weights = np.where(self._keys[places] == keys, self._weights[places], np.float32(ARTIST[Agreement.DIFFERENT]))
        return np.asarray(weights * (self._named[0][mine] & self._named[1][theirs]))

    def date(self, lefts: Ints, rights: Ints) -> Floats:
        firsts = self._left.first_years[lefts], self._right.first_years[rights]
        lasts = self._left.last_years[lefts], self._right.last_years[rights]
        gap = np.maximum(np.maximum(firsts[0] - lasts[1], firsts[1] - lasts[0]), 0)
        # Agreeing on a century says little; agreeing on a year says more.
        width = np.maximum(lasts[0] - firsts[0], lasts[1] - firsts[1])
        weights = np.maximum(np.log(30 / (width + 6)), 0) + gap * A_YEAR_APART
        return np.asarray(np.where(np.isnan(weights), 0, np.maximum(weights, FAR_APART)), np.float32)

    def number(self, lefts: Ints, rights: Ints) -> Floats:
        """Some count the Tōkaidō's stations from Nihonbashi and some from the next, so one apart says nothing."""
        mine, theirs = self._left.numbers[lefts], self._right.numbers[rights]
        weights = np.array([SAME_NUMBER, 0, OTHER_NUMBER], np.float32)[np.minimum(abs(mine - theirs), 2)]
        return np.asarray(weights * ((mine > 0) & (theirs > 0)))

    def cheap_sum(self, left: int, rights: Ints) -> Floats:
        """What can be weighed for every record that retrieval meets."""
        lefts = np.array(left)
        return self.artist(lefts, rights) + self.date(lefts, rights)


def series_weights(scores: Floats, best: Floats) -> Floats:
    """From the score of two series' names as titles, and the best that the left one has with any other."""
    behind = np.minimum(scores - np.minimum(best, 4) + 0.5, 0)
    return np.asarray(np.maximum(np.minimum(0.6 * (scores + 5.5), SAME_SERIES) + behind, OTHER_SERIES), np.float32)


@dataclass(frozen=True)
class Verdicts:
    """The weight of each field for each candidate."""

    left: Side
    right: Side
    weights: dict[Field, Floats]
    qualified: NDArray[np.bool_]
    """One record is only after, or attributed to, the artist."""

    def doubtful(self) -> NDArray[np.bool_]:
        return np.asarray(self.qualified | np.any([weights <= DIFFERS for weights in self.weights.values()], axis=0))

    def evidence(self, row: int, place: int, candidate: int) -> Iterator[Evidence]:
        for field, weights in self.weights.items():
            weight, qualified = float(weights[row, place]), field == "artist" and self.qualified[row, place]
            if weight or qualified:
                mine, theirs = getattr(self.left.works[row], field), getattr(self.right.works[candidate], field)
                kind: Ground = "differs" if weight <= DIFFERS else "agrees" if weight > 0.2 else "unsure"
                yield Evidence(field, str(mine), str(theirs), "qualified" if qualified else kind)
