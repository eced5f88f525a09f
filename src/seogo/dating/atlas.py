"""What a model of either method keeps of its training texts: when each form was used, and each edition's mix."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from seogo.dating.features import UNIT, UNIT_BITS, Keys, Tally, Values, find, pairs_of
from seogo.dating.result import Spelling, Use, Work
from seogo.text.old_hangul import Stream
from seogo.text.scripts import Positions

OF_EACH_KIND, NEAREST = 4, 5
# A spelling is shown only if its own history agrees: on the side of the date that it pulls towards, it was this
# many times as common as on the other, and this common in 1,000 units.
CONTRAST, RAREST = 2, 0.2


@dataclass(frozen=True)
class Atlas:
    """`forms` are units, then pairs. Each has `use` in `periods`, where 255 means its `peak` in 1,000 units.

    Each dated edition has a title, a year and a profile: the roots of its units' frequencies, times 255.
    `works` names all that were trained on. `familiar` is the `familiarity` that 19 in 20 unseen passages reach.
    """

    forms: Keys
    periods: Positions
    use: NDArray[np.uint8]
    peaks: NDArray[np.float16]
    titles: NDArray[np.str_]
    years: Positions
    profiles: NDArray[np.uint8]
    works: NDArray[np.str_]
    familiar: Values

    @cached_property
    def units(self) -> Keys:
        return self.forms[self.forms <= UNIT]

    def familiarity(self, tally: Tally) -> float:
        """The share of a text's pairs that the atlas knows."""
        return float(tally.counts[find(self.forms, tally.pairs) < len(self.forms)].sum() / tally.counts.sum())

    def nearest(self, tally: Tally) -> tuple[Work, ...]:
        """The editions whose mix of units overlaps the text's most (the Bhattacharyya coefficient)."""
        profile = np.sqrt(tally.totals(self.units, UNIT) / tally.counts.sum())
        present = np.flatnonzero(profile)
        similarity = np.minimum(self.profiles[:, present] @ profile[present] / 255, 1)
        best = np.argsort(-similarity, kind="stable")[:NEAREST]
        return tuple(Work(str(self.titles[n]), int(self.years[n]), round(float(similarity[n]), 3)) for n in best)

    def spellings(
        self, stream: Stream, tally: Tally, year: int, pulls: Values, spell: Callable[[int], str]
    ) -> tuple[tuple[Spelling, ...], tuple[Spelling, ...]]:
        """The units and the pairs that pull earliest, and those that pull latest."""
        places = find(self.forms, np.stack([tally.pairs & UNIT, tally.pairs]))
        totals = np.bincount(places.ravel(), pulls.ravel(), len(self.forms) + 1)[:-1]
        present = np.flatnonzero(totals != 0)
        before, after = self._use_around(present, year)
        towards, away = np.where(totals[present] < 0, (before, after), (after, before))
        telling = present[(towards > CONTRAST * away) & (towards > RAREST)]
        pairs = pairs_of(stream.units)

        def described(n: int) -> Spelling:
            previous, unit = divmod(int(self.forms[n]), 1 << UNIT_BITS)
            lasts = np.flatnonzero(pairs == self.forms[n] if previous else stream.units == unit)
            spans = zip(stream.starts[lasts - bool(previous)].tolist(), stream.ends[lasts].tolist(), strict=True)
            rates = np.round(self.use[n] * (float(self.peaks[n]) / 255), 3)
            form = (spell(previous) if previous else "") + spell(unit)
            use = tuple(map(Use, self.periods.tolist(), rates.tolist()))
            return Spelling(form, float(f"{totals[n]:.2g}"), tuple(spans), use)

        def strongest(direction: int) -> tuple[Spelling, ...]:
            ranked = telling[np.argsort(-direction * totals[telling], kind="stable")]
            ranked = ranked[direction * totals[ranked] > 0]
            alone = self.forms[ranked] <= UNIT
            rank_in_kind = np.where(alone, np.cumsum(alone), np.cumsum(~alone))
            return tuple(map(described, ranked[rank_in_kind <= OF_EACH_KIND]))

        return strongest(-1), strongest(1)

    def _use_around(self, forms: Positions, year: int) -> Values:
        """Mean use before a year and after it. Nearer periods count for more."""
        offsets = self.periods - year
        weights = np.exp(-5 * np.abs(offsets) / np.ptp(self.periods)) * [offsets <= 0, offsets >= 0]
        return np.asarray(weights / weights.sum(1, keepdims=True) @ self.use[forms].T * self.peaks[forms] / 255)
