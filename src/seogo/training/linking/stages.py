"""The three networks, each fitted on rehearsals with the one before it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from seogo.linking.alignment import Alignment, Comparison
from seogo.linking.competition import Contest, contest_features, size_prior, title_marks
from seogo.linking.network import Floats, Ints, Network
from seogo.linking.proposals import Column
from seogo.linking.retrieval import retrieve, term_matrices
from seogo.linking.targets import Targets
from seogo.training.linking.descent import Loss, averaged, choice, fit, new_network, yes_or_no
from seogo.training.linking.rehearsal import Rehearsal

CANDIDATES = 30
FALSE_LINKS_KEPT = 0.12
# The shares of the left and right catalogues that a contest keeps, and the share of the respelt titles.
CONTESTS: list[tuple[float, float, float]]
CONTESTS = [(1, 1, 0), (1, 0.5, 0), (1, 0.5, 0), (1, 0.15, 0), (0.3, 1, 0), (0.1, 0.6, 0), (0.1, 0.1, 0), (0.03, 1, 0)]
CONTESTS += [(1, 0.7, 0.2), (0.3, 1, 1), (0.1, 0.5, 1)]


@dataclass(frozen=True)
class Shape:
    units: int
    decay: float
    steps: int
    copies: int

    def fit(self, features: Floats, loss: Loss, start: Network | None, seed: int) -> Network:
        """A network that is already trained is held near what it knows, as a user's pairs are few."""
        if start:
            return fit(start, features, loss, 20 * self.decay, self.steps // 3, anchored=True)
        starts = (new_network(features, self.units, seed + copy) for copy in range(self.copies))
        return averaged([fit(each, features, loss, self.decay, self.steps) for each in starts])


LINK, PAIR, DECISION = Shape(24, 5, 350, 1), Shape(16, 12, 160, 3), Shape(12, 10, 160, 3)


def link_examples(
    rehearsal: Rehearsal, targets: Targets, described: Iterator[tuple[Ints, Floats]], random: np.random.Generator
) -> Iterator[tuple[Floats, NDArray[np.bool_], Floats, Floats]]:
    """Features, labels, chances and weights: every proposal that came true, and a sample of the rest."""
    present = np.repeat(np.arange(len(targets.sizes)), targets.sizes) * targets.width + targets.terms
    chances = (np.bincount(targets.terms) / len(targets.sizes)).astype(np.float32)
    for texts, rows in described:
        terms = rows[:, Column.TERM].astype(np.int64)
        labels = np.isin(rehearsal.answers[texts] * targets.width + terms, present)
        kept = (labels | (random.random(len(rows)) < FALSE_LINKS_KEPT)) & (texts < rehearsal.originals)
        weights = np.where(labels[kept], 1, 1 / FALSE_LINKS_KEPT).astype(np.float32)
        yield rows[kept, Column.SENSE :], labels[kept], chances[terms[kept]], weights


@dataclass(frozen=True)
class Shortlists:
    """Each source's candidates in a rehearsal. A true one that retrieval missed stays out, as it would in use."""

    rehearsal: Rehearsal
    candidates: Ints
    features: Floats
    marks: NDArray[np.uint64]

    @property
    def labels(self) -> NDArray[np.bool_]:
        return np.asarray(self.candidates == self.rehearsal.answers[:, None])


def shortlist(rehearsal: Rehearsal, comparison: Comparison) -> Shortlists:
    queries, index = term_matrices(comparison)
    count = min(CANDIDATES, len(rehearsal.targets))
    candidates = np.concatenate([found for _, found in retrieve(queries, index.T.tocsr(), count)])
    features = Alignment(comparison, np.repeat(np.arange(len(candidates)), count), candidates.ravel()).features()
    return Shortlists(
        rehearsal, candidates, features.reshape(-1, count, features.shape[1]), title_marks(comparison.sources.units)
    )


def fit_pairs(lists: Sequence[Shortlists], start: Network | None, seed: int) -> Network:
    features = np.concatenate([row for each in lists for row in each.features[: each.rehearsal.originals]])
    labels = np.concatenate([each.labels[: each.rehearsal.originals].ravel() for each in lists])
    rows = [each for each in lists for _ in range(each.rehearsal.originals)]
    owners = np.repeat(np.arange(len(rows)), [each.candidates.shape[1] for each in rows])
    offsets = size_prior(np.array([len(each.rehearsal.targets) for each in rows], np.float32)).astype(np.float32)
    return PAIR.fit(features, choice(owners, labels, offsets[owners]), start, seed)


def fit_decisions(lists: Sequence[Shortlists], pair: Network, start: Network | None, seed: int) -> Network:
    random = np.random.default_rng(seed)
    examples = [found for each in lists for found in _contests(each, pair, random)]
    features, labels, weights = map(np.concatenate, zip(*examples, strict=True))
    return DECISION.fit(features, yes_or_no(labels, weights), start, seed)


def _overlaps(rehearsal: Rehearsal, random: np.random.Generator) -> Iterator[tuple[Ints, NDArray[np.bool_]]]:
    """The sources that take part in each contest, and whether each target does."""
    size, respellings = len(rehearsal.targets), rehearsal.answers[rehearsal.originals :]
    if rehearsal.kind == "small":
        yield np.arange(rehearsal.originals), np.ones(size, bool)
        return
    for left_share, right_share, respelt in CONTESTS:
        # The titles that have respellings are the first to stay, so that some contests are between little else.
        draws = random.random(size) - np.isin(np.arange(size), respellings) * bool(respelt)
        staying = (draws <= np.quantile(draws, left_share))[rehearsal.answers]
        staying[rehearsal.originals :] &= random.random(len(respellings)) < respelt
        yield np.flatnonzero(staying), random.random(size) < right_share


def _contests(
    lists: Shortlists, pair: Network, random: np.random.Generator
) -> Iterator[tuple[Floats, NDArray[np.bool_], Floats]]:
    """Catalogues overlap in part, and by how much is never known, so the rehearsal is run at several overlaps."""
    scores = pair(lists.features.reshape(-1, lists.features.shape[2])).reshape(lists.candidates.shape)
    for rows, stays in _overlaps(lists.rehearsal, random):
        present = stays[lists.candidates[rows]]
        shifted = np.where(present, scores[rows] + size_prior(int(stays.sum())), -30).astype(np.float32)
        features = contest_features(Contest(shifted, rows, lists.candidates[rows], int(stays.sum()), lists.marks[rows]))
        labels = lists.labels[rows].ravel()
        # Hopeless candidates are most of them, and teach little.
        shares = np.where(labels | (shifted.ravel() > -4), 1, 0.1)
        kept = present.ravel() & (random.random(len(labels)) < shares)
        yield features[kept], labels[kept], (1 / shares[kept]).astype(np.float32)
