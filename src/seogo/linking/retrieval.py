"""Candidates from a sparse index. Each query reads a bounded share of it, so work grows with the queries alone."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy import sparse

from seogo.linking.alignment import Comparison
from seogo.linking.network import Floats, Ints

POSTINGS = 6000
WEIGHED = 800
BLOCK = 256

Bonus = Callable[[int, Ints], Floats]


def term_matrices(comparison: Comparison) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Sources and targets by terms. Their product is the evidence that a pair shares, scaled down for long targets."""
    sources, targets, links = comparison.sources, comparison.targets, comparison.links
    terms = (links.keys % links.width).astype(np.int32)
    # The gain of a weak link is mostly luck.
    values = np.log1p(links.chances / targets.chance[terms]) * links.chances**0.2
    starts = np.searchsorted(links.keys, np.arange(len(sources.sizes) + 1) * links.width).astype(np.int32)
    left = sparse.csr_array((values, terms, starts), (len(sources.sizes), links.width))
    scales = np.repeat(((targets.sizes + 1) / 5) ** -0.4, targets.sizes).astype(np.float32)
    bounds = np.append(targets.starts, len(targets.terms)).astype(np.int32)
    return left, sparse.csr_array((scales, targets.terms.astype(np.int32), bounds), (len(targets.sizes), links.width))


def retrieve(
    queries: sparse.csr_array, index: sparse.csr_array, count: int, bonus: Bonus | None = None
) -> Iterator[tuple[slice, Ints]]:
    """The `count` best records of some queries at a time. `index` is terms by records. Short lists are padded."""
    postings = np.diff(index.indptr)
    for first in range(0, queries.shape[0], BLOCK):
        shared = _affordable(queries[first : first + BLOCK], postings) @ index
        found = np.empty((shared.shape[0], count), np.int64)
        for row, (start, end) in enumerate(zip(shared.indptr, shared.indptr[1:], strict=False)):
            records, scores = shared.indices[start:end], shared.data[start:end]
            if len(records) > count:
                if bonus:
                    near = _greatest(scores, max(count, WEIGHED))
                    records, scores = records[near], scores[near] + bonus(first + row, records[near])
                found[row] = records[_greatest(scores, count)]
            else:
                found[row] = np.append(records, np.setdiff1d(np.arange(count), records))[:count]
        yield slice(first, first + len(found)), found


def _greatest(scores: Floats, count: int) -> Ints:
    return np.argpartition(-scores, min(count, len(scores)) - 1)[:count]


def _affordable(queries: sparse.csr_array, postings: Ints) -> sparse.csr_array:
    """Each query with only the terms that tell most for the postings that they cost."""
    sizes = np.diff(queries.indptr)
    rows, costs = np.repeat(np.arange(len(sizes)), sizes), postings[queries.indices]
    order = np.lexsort((-queries.data / np.sqrt(costs + 20), rows))
    spent = np.cumsum(costs[order]) - costs[order]
    kept = order[spent - spent[queries.indptr[rows]] < POSTINGS]
    return sparse.csr_array((queries.data[kept], (rows[kept], queries.indices[kept])), queries.shape)
