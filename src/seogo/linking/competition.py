"""From scores to probabilities: a record's candidates compete for it, and records compete for a candidate."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from seogo.linking.network import Floats, Ints, columns, sigmoid

ROUNDS = 8
# Scores are log-odds against having no counterpart, in a catalogue of this size.
USUAL_SIZE = 400
SMALLEST_SIZE = 80


@dataclass(frozen=True)
class Contest:
    """Each row is a left record, and each cell a candidate for it. Impressions of one design do not compete."""

    scores: Floats
    left_designs: Ints
    right_designs: Ints
    """For each cell."""
    right_size: int
    """The number of designs in the right catalogue."""
    marks: NDArray[np.uint64]
    """For each row, bits for the words of its title, by which to tell a rival from another spelling of itself."""


def size_prior(sizes: NDArray[np.floating] | int) -> NDArray[np.float64]:
    return np.asarray(np.log(USUAL_SIZE / np.maximum(sizes, SMALLEST_SIZE)))


def contest_features(contest: Contest) -> Floats:
    """Belief propagation for a matching, whose messages the last network weighs against the plain score."""
    scores, designs = contest.scores.astype(np.float64).clip(-30, 25).ravel(), contest.right_designs.ravel()
    rows, width = np.arange(len(scores)) // contest.scores.shape[1], designs.max() + 1
    # An edge joins a row to a design, by its best impression. A bid is the best edge from one design to another.
    edges, cell_edges = _leaders(rows * width + designs, scores)
    rows, designs, best = rows[edges], designs[edges], scores[edges]
    bids, edge_bids = _leaders(contest.left_designs[rows] * width + designs, best)

    free = np.ones(len(best))
    history: list[tuple[NDArray[np.float64], NDArray[np.float64]]] = []
    for _ in range(ROUNDS):
        claims = np.exp(best) / _one_plus_others(rows, np.exp(best) * free)
        free = 1 / _one_plus_others(designs[bids], claims[bids])[edge_bids]
        history = [*history[:1], (np.log(claims), np.log(free))]
    (alone, first_free), (last, last_free) = history

    rivals = bids[_strongest_other(designs[bids], claims[bids])][edge_bids]
    contested = rivals != bids[edge_bids]
    mine, theirs = contest.marks[rows], contest.marks[rows[rivals]]
    alike = contested * np.bitwise_count(mine & theirs).sum(1) / np.maximum(1, np.bitwise_count(mine | theirs).sum(1))
    ahead = (best - np.where(contested, best[rivals], -8)).clip(-10, 10)
    lag = scores - best[cell_edges]
    own = [value[cell_edges] + lag for value in (best, alone, last, last + last_free)]
    shared = [value[cell_edges] for value in (first_free, last_free, ahead, alike, alike * last_free)]
    # How far the catalogues overlap, which is the prior chance that a record has a counterpart at all.
    beliefs = sigmoid(last + last_free)
    left_share = (np.minimum(np.bincount(rows, beliefs), 1).sum() + 10) / (len(contest.scores) + 30)
    right_share = np.minimum(np.bincount(designs, beliefs), 1).sum() / (contest.right_size + 30)
    # Where many sure claims share a design, the left catalogue spells one title in many ways, and rivals mean little.
    sure = bids[alone[bids] > 1]
    crowding = (len(sure) - len(np.unique(designs[sure]))) / (len(sure) + 10)
    overall = [np.full(len(scores), share) for share in (left_share, right_share, crowding)]
    features = [np.arcsinh(value / 3) for value in own + shared]
    return columns(*features, *overall, *(crowding * features[n] for n in (1, 3)))


def _leaders(groups: Ints, values: NDArray[np.float64]) -> tuple[Ints, Ints]:
    """The place of each group's greatest value, and for each element the number of its group."""
    order = np.argsort(-values, kind="stable")
    _, firsts, numbers = np.unique(groups[order], return_index=True, return_inverse=True)
    members = np.empty_like(numbers)
    members[order] = numbers
    return order[firsts], members


def _one_plus_others(groups: Ints, values: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(1 + np.maximum(np.bincount(groups, values)[groups] - values, 0))


def _strongest_other(groups: Ints, values: NDArray[np.float64]) -> Ints:
    """For each element, the greatest other one in its group, or itself if it is alone."""
    order = np.lexsort((-values, groups))
    first = np.searchsorted(groups[order], groups)
    second = np.minimum(first + 1, len(order) - 1)
    second = np.where(groups[order[second]] == groups, second, first)
    return np.where(order[first] == np.arange(len(order)), order[second], order[first])


def title_marks(terms: Sequence[Sequence[str]]) -> NDArray[np.uint64]:
    bits = np.zeros((len(terms), 256), bool)
    for row, found in zip(bits, terms, strict=True):
        row[[zlib.crc32(term.encode()) % 256 for term in found]] = True
    return np.packbits(bits, axis=1).view(np.uint64)
