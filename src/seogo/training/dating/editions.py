"""Training texts gathered into editions, so that a work of a hundred volumes weighs no more than a pamphlet."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from seogo.dating.corpus import Dated
from seogo.dating.features import Tally, Values
from seogo.text.scripts import Codes, Positions

PERIODS = 25
MOST_EDITIONS = 600
INNER_FOLDS = 10


class Passage(NamedTuple):
    units: Codes
    first: float
    last: float


@dataclass(frozen=True)
class Edition:
    """The documents of one work in one period. `fold` is the same for all editions of a work."""

    documents: tuple[Dated, ...]
    work: int

    @property
    def fold(self) -> int:
        return self.work % INNER_FOLDS

    @property
    def exact(self) -> bool:
        return self.documents[0].year is not None

    @cached_property
    def whole(self) -> Passage:
        first, last = np.array([(d.first, d.last) for d in self.documents]).mean(0)
        return Passage(np.concatenate([d.units for d in self.documents]), first, last)

    @cached_property
    def tally(self) -> Tally:
        return Tally.of(self.whole.units)

    def passages(self, size: int, most: int) -> Iterator[Passage]:
        """Evenly spaced passages, each with the date of the document at its middle."""
        units, ends = self.whole.units, np.cumsum([len(d.units) for d in self.documents])
        count, size = min(most, -(-len(units) // size)), min(size, len(units))
        for start in ((np.arange(count) + 0.5) / count * (len(units) - size)).astype(int):
            document = self.documents[np.searchsorted(ends, start + size // 2, "right")]
            assert document.first and document.last
            yield Passage(units[start : start + size], document.first, document.last)


def gather(documents: list[Dated], years: Positions) -> list[Edition]:
    """Past `MOST_EDITIONS`, works of one period are pooled, which bounds the time and memory of training."""
    by_year = sorted(documents, key=lambda d: (d.first, d.work))
    # Numbered in order of time, so that each inner fold has works of all periods.
    works = {work: n for n, work in enumerate(dict.fromkeys(d.work for d in by_year))}
    period = len(years) / PERIODS
    for pools in (len(works), MOST_EDITIONS // PERIODS):
        editions = defaultdict(list)
        for d in by_year:
            assert d.first and d.last
            editions[works[d.work] % pools, (d.first + d.last) / 2 // period, d.year is None].append(d)
        if len(editions) <= MOST_EDITIONS:
            break
    return [Edition(tuple(members), key[0]) for key, members in editions.items()]


def best_dated(editions: list[Edition]) -> list[Edition]:
    """Those to calibrate on: copies of a known year, unless they are too few."""
    exact = [edition for edition in editions if edition.documents[0].dates_the_copy]
    return exact if len(exact) >= len(editions) / 2 else editions


def nearness(passages: list[Passage], years: Positions | Values, width: float) -> Values:
    """A bell over `years` for each passage. One known only to a range is wider and lower."""
    first, last = np.array([(p.first, p.last) for p in passages]).T[..., None]
    spread = np.sqrt(width**2 + (last - first) ** 2 / 12)
    return np.asarray(np.exp(-0.5 * ((years - (first + last) / 2) / spread) ** 2) * width / spread)


def smoothing(editions: list[Edition], years: Positions | Values, span: int, borrow: float = 0.2) -> Values:
    """For each of `years`, weights on the editions that add up to 1. Thin periods borrow from further away."""
    wholes = [edition.whole for edition in editions]
    weights = nearness(wholes, years, span / 33) + borrow * nearness(wholes, years, span / 11) + 1e-9
    return np.asarray((weights / weights.sum(0)).T)
