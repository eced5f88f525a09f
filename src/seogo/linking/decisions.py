"""From a ranking of works to a decision for each record, alone or as one assignment."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy import sparse

from seogo.linking.ranking import Ranking
from seogo.linking.records import Record
from seogo.linking.results import Candidate, Decision, Link

MATCH = 0.93
REVIEW = 0.1
# An assignment leaves a record alone sooner than give it a counterpart less likely than this.
ASSIGNABLE = 0.001
OFFERED = 16


class Choice(NamedTuple):
    """A right record, and where its work stands in the ranking."""

    row: int
    work: int
    place: int


def decide(
    ranking: Ranking,
    left: Sequence[Record],
    right: Sequence[Record],
    left_rows: list[list[int]],
    right_rows: list[list[int]],
    top: int,
    one_to_one: bool,
) -> tuple[Link, ...]:
    lists: list[list[Choice]] = [[] for _ in left]
    for work, rows in enumerate(left_rows):
        found = list(islice(_choices(ranking, work, right_rows), top))
        for row in rows:
            lists[row] = found
    assigned = _assign(ranking, left_rows, right_rows, len(right)) if one_to_one else None
    for row, choice in (assigned or {}).items():
        lists[row] = [choice, *(other for other in lists[row] if other != choice)][:top]

    cells = sorted({(choice.work, choice.place) for found in lists for choice in found})
    evidence = dict(zip(cells, ranking.explain(*np.array(cells, np.int64).reshape(-1, 2).T), strict=True))
    links = []
    for row, (record, found) in enumerate(zip(left, lists, strict=True)):
        candidates = tuple(
            Candidate(
                right[other].id, other, right[other].title, _probability(ranking, work, place), evidence[work, place]
            )
            for other, work, place in found
        )
        decision: Decision = "none"
        if found and (assigned is None or row in assigned):
            probability = candidates[0].probability
            if probability >= MATCH and not ranking.doubtful[found[0].work, found[0].place]:
                decision = "match"
            elif probability >= REVIEW or (one_to_one and candidates[0].evidence):
                decision = "review"
        links.append(Link(record.id, row, record.title, decision, candidates))
    return tuple(links)


def _probability(ranking: Ranking, work: int, place: int) -> float:
    return round(float(ranking.probabilities[work, place]), 4)


def _choices(ranking: Ranking, work: int, right_rows: list[list[int]]) -> Iterator[Choice]:
    for place, candidate in enumerate(ranking.candidates[work].tolist()):
        yield from (Choice(row, work, place) for row in right_rows[candidate])


def _assign(ranking: Ranking, left_rows: list[list[int]], right_rows: list[list[int]], size: int) -> dict[int, Choice]:
    """The likeliest assignment in which no right record is used twice."""
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    edges: dict[tuple[int, int], Choice] = {}
    asked = [0] * len(right_rows)
    for work, rows in enumerate(left_rows):
        for place in np.flatnonzero(ranking.probabilities[work] > ASSIGNABLE).tolist():
            candidate = ranking.candidates[work, place]
            copies = right_rows[candidate]
            for row in rows:
                # Identical records are offered in turn, a few to each, so that edges never grow as their square.
                for turn in range(asked[candidate], asked[candidate] + min(len(copies), OFFERED)):
                    edges[row, copies[turn % len(copies)]] = Choice(copies[turn % len(copies)], work, place)
                asked[candidate] += 1
    if not edges:
        return {}
    lefts, rights = np.array(list(edges)).T
    chances = ranking.probabilities[tuple(np.array([choice[1:] for choice in edges.values()]).T)]
    alone = np.arange(lefts.max() + 1)
    # Whole numbers, as rounding errors can keep the solver from ending.
    costs = 1 + np.round(-1000 * np.log(np.append(chances, np.full(len(alone), ASSIGNABLE))))
    graph = sparse.csr_array((costs, (np.append(lefts, alone), np.append(rights, size + alone))))
    pairs = zip(*(each.tolist() for each in min_weight_full_bipartite_matching(graph)), strict=True)
    return {pair[0]: edges[pair] for pair in pairs if pair in edges}
