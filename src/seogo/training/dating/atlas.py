"""Compiling the evidence that a dating model shows. It keeps counts, titles and years, and no text."""

from collections import defaultdict

import numpy as np

from seogo.dating.atlas import Atlas
from seogo.dating.features import PAIR, UNIT, Keys, Tally, find
from seogo.text.scripts import Positions
from seogo.training.dating.default import FEWEST_WORKS, common_keys
from seogo.training.dating.editions import PERIODS, Edition, smoothing


def compile_atlas(editions: list[Edition], years: Positions) -> Atlas:
    forms = np.unique(common_keys(editions, [UNIT, PAIR]) & PAIR)
    units, pairs = forms[forms <= UNIT], forms[forms > UNIT]
    counts = np.array([np.append(e.tally.totals(units, UNIT), e.tally.totals(pairs, PAIR)) for e in editions])
    rates = counts / np.array([len(edition.whole.units) for edition in editions])[:, None]
    periods = np.unique(np.linspace(years[0], years[-1], PERIODS + 1).astype(int))
    use = 1000 * (smoothing(editions, periods, len(years), borrow=0.01) @ rates).T
    peaks = use.max(1).clip(1e-4)
    exact = [n for n, edition in enumerate(editions) if edition.exact]
    longest = [max(editions[n].documents, key=lambda document: len(document.units)) for n in exact]
    return Atlas(
        forms,
        periods,
        np.round(255 * use / peaks[:, None]).astype(np.uint8),
        peaks.astype(np.float16),
        np.array([document.title for document in longest], dtype=str),
        np.array([document.year for document in longest], dtype=np.int64),
        np.round(255 * np.sqrt(rates[exact, : len(units)])).astype(np.uint8),
        np.unique([document.work for edition in editions for document in edition.documents]),
        np.array(_usual_familiarity(editions, pairs, counts[:, len(units) :] > 0)),
    )


def _usual_familiarity(editions: list[Edition], pairs: Keys, used: np.ndarray) -> float:
    """What 19 in 20 passages reach, counting only the pairs that would be known without their own work."""
    by_work: dict[int, np.ndarray] = defaultdict(lambda: np.zeros(len(pairs), bool))
    for edition, row in zip(editions, used, strict=True):
        by_work[edition.work] |= row
    users, shares = np.sum(list(by_work.values()), axis=0), []
    for edition in editions:
        known = np.append(users - by_work[edition.work] >= FEWEST_WORKS, False)
        for passage in edition.passages(200, 3):
            tally = Tally.of(passage.units)
            shares.append(tally.counts @ known[find(pairs, tally.pairs)] / len(passage.units))
    return float(np.quantile(shares, 0.05))
