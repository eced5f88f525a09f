"""Scoring a dating model, and the paper's checks on documents that have no exact year."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from seogo.dating.corpus import Dated
from seogo.dating.dater import Dater
from seogo.dating.features import Tally, Values
from seogo.text.scripts import Codes

WHOLE, SIZES, PASSAGES = "whole", (1000, 200), 3
# The paper allows this much beyond a century's ends.
LEEWAY = 20

Key = TypeVar("Key", bound=Hashable)


class Outcome(NamedTuple):
    """A refusal has the middle of the model's years as its `year`, and no interval."""

    document: Dated
    size: str
    year: int
    interval: tuple[int, int] | None

    @property
    def error(self) -> int:
        return self.year - (self.document.year or 0)


@dataclass(frozen=True)
class Score:
    """Errors in years. Each work weighs the same, except in `mae_by_document`. `bias` above zero is too late."""

    size: str
    group: str
    works: int
    mae: float
    mae_by_document: float
    rms: float
    bias: float
    quartiles: tuple[float, ...]
    covered: float
    width: float
    refused: float

    def brief(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in ("works", "mae", "mae_by_document", "covered", "width")}


@dataclass(frozen=True)
class RangeCheck:
    """The documents of a work that are known only to a range: the shares dated inside it, and nearly so."""

    work: str
    first: int
    last: int
    documents: int
    year: int
    inside: float
    near: float


@dataclass(frozen=True)
class VolumeCheck:
    """The volumes of one novel. `deviation` is their mean distance from the median `year`."""

    work: str
    volumes: int
    year: int
    earliest: int
    latest: int
    deviation: float


@dataclass(frozen=True)
class Evaluation:
    """`points` has the title, actual year and predicted year of each scored document."""

    sizes: tuple[Score, ...]
    centuries: tuple[Score, ...]
    genres: tuple[Score, ...]
    ranges: tuple[RangeCheck, ...]
    volumes: tuple[VolumeCheck, ...]
    points: tuple[tuple[str, int, int], ...]


def try_on(dater: Dater, documents: Iterable[Dated]) -> Iterator[Outcome]:
    """Date each document whole and, if it is scored, a few passages of each size."""
    guess = int(np.median(dater.estimator.years))

    def outcome(document: Dated, size: str, units: Codes) -> Outcome:
        answer = dater.answer(units, Tally.of(units))
        if isinstance(answer, str):
            return Outcome(document, size, guess, None)
        return Outcome(document, size, answer[0].year, answer[0].interval())

    for document in documents:
        yield (whole := outcome(document, WHOLE, document.units))
        rng = np.random.default_rng(zlib.crc32(document.title.encode(errors="replace")))
        for size in SIZES if document.year and document.scored else ():
            for start in rng.integers(max(1, len(document.units) - size), size=PASSAGES):
                cut = len(document.units) > size
                yield (
                    outcome(document, str(size), document.units[start : start + size])
                    if cut
                    else whole._replace(size=str(size))
                )


def summarise(outcomes: list[Outcome]) -> Evaluation:
    scored = [o for o in outcomes if o.document.year and o.document.scored]
    whole = [o for o in scored if o.size == WHOLE]
    answered = [o for o in outcomes if o.size == WHOLE and o.interval]
    centuries = _grouped(whole, lambda d: ((d.year or 0) - 1) // 100 + 1)
    genres = _grouped((o for o in answered if o.document.year and o.document.genre), lambda d: d.genre)
    ranged = (o for o in answered if o.document.first and o.document.last and not o.document.year)
    novels = (o for o in answered if o.document.genre.lower() in ("novel", "소설"))
    # Editions of other years share a work, and are not expected to agree.
    editions = _grouped(novels, lambda d: (d.work, d.first or 0))
    return Evaluation(
        tuple(_score([o for o in scored if o.size == size], "all") for size in (WHOLE, *map(str, SIZES)) if scored),
        tuple(_score(members, f"{century}C") for century, members in centuries),
        tuple(_score(members, genre) for genre, members in genres),
        tuple(
            _range(*key, members) for key, members in _grouped(ranged, lambda d: (d.first or 0, d.last or 0, d.work))
        ),
        tuple(_volumes(work, members) for (work, _), members in editions if len(members) > 1),
        tuple((o.document.title, o.document.year or 0, o.year) for o in whole if o.interval),
    )


def _grouped(outcomes: Iterable[Outcome], key: Callable[[Dated], Key]) -> list[tuple[Key, list[Outcome]]]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[key(outcome.document)].append(outcome)
    return sorted(groups.items())


def _score(outcomes: list[Outcome], group: str) -> Score:
    _, works, counts = np.unique([o.document.work for o in outcomes], return_inverse=True, return_counts=True)
    weights, errors = 1 / counts[works], np.array([o.error for o in outcomes], dtype=np.float64)
    low, high = np.array([o.interval or (0, 0) for o in outcomes]).T
    actual = np.array([o.document.year for o in outcomes])

    def mean(values: Values, digits: int = 1) -> float:
        return round(float(np.average(values, weights=weights)), digits)

    return Score(
        outcomes[0].size,
        group,
        len(counts),
        mean(np.abs(errors)),
        round(float(np.abs(errors).mean()), 1),
        round(mean(errors**2, 6) ** 0.5, 1),
        mean(errors),
        tuple(np.quantile(np.abs(errors), [0.25, 0.5, 0.75], weights=weights, method="inverted_cdf").tolist()),
        mean((low <= actual) & (actual <= high), 3),
        mean(high - low),
        mean(high == 0, 3),
    )


def _range(first: int, last: int, work: str, outcomes: list[Outcome]) -> RangeCheck:
    years = np.array([outcome.year for outcome in outcomes])
    beyond = np.maximum(first - years, years - last)
    inside, near = (round(float((beyond <= leeway).mean()), 3) for leeway in (0, LEEWAY))
    return RangeCheck(work, first, last, len(years), int(np.median(years)), inside, near)


def _volumes(work: str, outcomes: list[Outcome]) -> VolumeCheck:
    years = np.array([outcome.year for outcome in outcomes])
    deviation = round(float(np.abs(years - np.median(years)).mean()), 1)
    return VolumeCheck(work, len(years), int(np.median(years)), int(years.min()), int(years.max()), deviation)
