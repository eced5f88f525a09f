"""Imitation poems. Chronicles quote too little verse to learn from, so its lines are shuffled and garbled into more."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from seogo.punctuation import marks
from seogo.text.scripts import Positions, to_codes
from seogo.text.windows import BOUNDARY
from seogo.training.punctuation.corpus import MarkedCorpus

# The share of a corpus that is added in poems, by the length of their lines.
SHARES = {5: 0.009, 7: 0.014}
MOST_REPEATS = 60
COUPLETS = (1, 2, 2, 2, 2, 4, 4, 4, 4, 6, 10, 30)
PROSE_WORDS = to_codes("之也者而以其曰矣則於爲等乎焉所及亦皆若")


def with_poems(corpus: MarkedCorpus, seed: int) -> MarkedCorpus:
    rng = np.random.default_rng(seed)
    ends = np.flatnonzero((corpus.stops > 0) | (corpus.codes == BOUNDARY))
    return MarkedCorpus.joined([corpus, *(part for length in SHARES for part in _poems(corpus, ends, length, rng))])


def _poems(corpus: MarkedCorpus, ends: Positions, length: int, rng: np.random.Generator) -> Iterator[MarkedCorpus]:
    """`ends` are those of the clauses. Half the poems come with the prose on either side of a real one."""
    verse = _verse(corpus, ends, length)
    clauses = np.flatnonzero(verse)
    lines = ends[clauses, None] + np.arange(1 - length, 1)
    firsts, lasts = clauses[~verse[clauses - 1]], clauses[~verse[clauses + 1]]
    boundary, left = np.zeros(1, dtype=np.int64), min(SHARES[length] * len(corpus.codes), MOST_REPEATS * lines.size)
    while left > 0:
        real, (back, on) = rng.integers(len(firsts)), rng.integers(1, 5, 2) * rng.integers(2)
        bounds = ends.take([firsts[real] - 1 - back, firsts[real] - 1, lasts[real], lasts[real] + on], mode="clip") + 1
        before, after = np.arange(*bounds[:2]), np.arange(*bounds[2:])
        cells = _garbled(lines, 2 * rng.choice(COUPLETS), rng)
        part = corpus.select(np.concatenate([boundary, before, cells.ravel(), after, boundary]))
        poem = part.select(slice(1 + len(before), 1 + len(before) + cells.size))
        poem.stops[:], poem.titles[:] = marks.NONE, 0
        poem.stops[length - 1 :: length] = np.resize([marks.COMMA, marks.PERIOD], len(cells))
        poem.meanings[:] = 1 << poem.stops
        left -= cells.size
        yield replace(part, knows_quotes=np.zeros_like(part.knows_quotes), styles=np.zeros_like(part.styles))


def _garbled(lines: Positions, count: int, rng: np.random.Generator) -> Positions:
    """Lines with characters from the same place in others: they must be counted, and cannot be learnt by heart."""
    shape = count, lines.shape[1]
    own, others = rng.integers(len(lines), size=(count, 1)), rng.integers(len(lines), size=shape)
    return np.take_along_axis(lines, np.where(rng.random(shape) < rng.uniform(0.2, 1), others, own), 0)


def _verse(corpus: MarkedCorpus, ends: Positions, length: int) -> NDArray[np.bool_]:
    """Whether each clause is in two couplets or more of this length, with none of the words of prose."""
    fitting = np.flatnonzero(np.diff(ends, prepend=0) == length)
    cells = ends[fitting, None] - np.arange(length)
    plain = ~np.isin(corpus.codes[cells], [*PROSE_WORDS, BOUNDARY]).any(1)
    fitting = fitting[plain]
    quatrains = fitting[:-3][fitting[3:] - fitting[:-3] == 3][:, None] + np.arange(4)
    stops = corpus.stops[ends[quatrains]]
    paired = (stops[:, ::2] > marks.DOT).all(1) & (stops[:, 1::2] >= marks.PERIOD).all(1)
    verse = np.zeros(len(ends), dtype=np.bool_)
    verse[quatrains[paired & (stops[:, 0] == marks.COMMA)]] = True
    return verse
