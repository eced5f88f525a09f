"""The default method: retrieve candidates, align their titles, weigh the other fields, and let them compete."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from seogo.linking.alignment import Alignment, Comparison
from seogo.linking.competition import Contest, contest_features, size_prior, title_marks
from seogo.linking.fields import CONFLICT, Fields, Verdicts, series_weights
from seogo.linking.links import Sources, describe, weigh
from seogo.linking.model import Knowledge
from seogo.linking.network import Floats, Ints, sigmoid
from seogo.linking.proposals import Proposer
from seogo.linking.results import Evidence, Field
from seogo.linking.retrieval import retrieve, term_matrices
from seogo.linking.side import Side
from seogo.linking.targets import Targets
from seogo.text.revision import Progress, stretch

RETRIEVED = 40
CONTESTED = 12
PAIRS_AT_ONCE = 10_000
# No title is surer than this against a field that contradicts it.
SUREST_TITLE = 2.0


@dataclass(frozen=True)
class Ranking:
    """For each left work, right works from the likeliest down."""

    candidates: Ints
    probabilities: Floats
    doubtful: NDArray[np.bool_]
    """Never to be matched without a person's review."""
    explain: Callable[[Ints, Ints], list[tuple[Evidence, ...]]]
    """The evidence of the candidates at some rows and places."""


def is_flipped(left: Side, right: Side) -> bool:
    """Eastern titles explain English ones, on whichever side they are."""
    return right.eastern > left.eastern + 0.3


class Ranker:
    """A right-hand catalogue, which keeps what it has worked out between one left catalogue and the next."""

    def __init__(self, right: Side, knowledge: Knowledge, size: int | None = None) -> None:
        """`size` is that of the whole catalogue, if `right` is a shortlist from it."""
        self.right, self.knowledge, self.size = right, knowledge, size or len(right.works)

    @cached_property
    def _targets(self) -> tuple[Targets, Proposer]:
        return self._prepare(self.right)

    def _prepare(self, side: Side) -> tuple[Targets, Proposer]:
        targets = Targets(side.texts, self.knowledge.dictionary, self.knowledge.experience, side.is_whole)
        return targets, Proposer(self.knowledge.dictionary, self.knowledge.experience, targets)

    def rank(self, left: Side, count: int, progress: Progress) -> Ranking:
        right, flipped = self.right, is_flipped(left, self.right)
        targets, proposer = self._prepare(left) if flipped else self._targets
        sources = Sources((right if flipped else left).texts, self.knowledge.experience)
        described = describe(sources, proposer, targets, stretch(progress, 0, 0.5))
        comparison = Comparison(sources, targets, weigh(described, self.knowledge.link, sources, targets.width))
        titles = _Titles(left, right, comparison, flipped, self.knowledge)
        fields = Fields(left, right, self.knowledge.dictionary)

        candidates = titles.retrieve(min(max(RETRIEVED, count), len(right.works)), fields, stretch(progress, 0.5, 0.7))
        rows = np.arange(len(candidates))[:, None]
        scores, by_whole = titles.score(candidates, stretch(progress, 0.7, 1))
        weights: dict[Field, Floats] = {
            "series": titles.series(candidates),
            "number": fields.number(rows, candidates),
            "artist": fields.artist(rows, candidates),
            "date": fields.date(rows, candidates),
        }
        added = np.sum(list(weights.values()), axis=0)
        # Fields that agree narrow the catalogue down, but cannot tell apart the sheets of one series.
        most = np.maximum(added.max(axis=1, keepdims=True), 0)
        scores += added - most + size_prior(self.size * np.exp(-most))

        kept = np.argsort(-scores, axis=1, kind="stable")[:, : max(CONTESTED, count)]
        marks = title_marks([left.terms[text] for text in left.titles])
        contest = Contest(scores[rows, kept], left.designs, right.designs[candidates[rows, kept]], self.size, marks)
        log_odds = self.knowledge.decision(contest_features(contest)).reshape(kept.shape)
        against = np.sum([each * (each <= CONFLICT) for each in weights.values()], axis=0)[rows, kept]
        log_odds = np.where(against < 0, np.minimum(log_odds, SUREST_TITLE + against), log_odds)

        order = np.argsort(-log_odds, axis=1, kind="stable")
        kept = kept[rows, order]
        candidates = candidates[rows, kept]
        weights = {field: each[rows, kept] for field, each in weights.items()}
        verdicts = Verdicts(left, right, weights, left.qualified[rows] != right.qualified[candidates])
        explain = partial(titles.explain, candidates, by_whole[rows, kept], verdicts)
        return Ranking(candidates, sigmoid(log_odds[rows, order]), verdicts.doubtful(), explain)


@dataclass(frozen=True)
class _Titles:
    """The texts of two sides, compared."""

    left: Side
    right: Side
    comparison: Comparison
    flipped: bool
    knowledge: Knowledge

    def retrieve(self, count: int, fields: Fields, progress: Progress) -> Ints:
        matrices = term_matrices(self.comparison)
        lefts, rights = map(Side.by_work, (self.left, self.right), matrices[::-1] if self.flipped else matrices)
        candidates = np.empty((len(self.left.works), count), np.int64)
        for rows, found in retrieve(lefts, rights.T.tocsr(), count, fields.cheap_sum):
            progress(rows.start / len(candidates))
            candidates[rows] = found
        return candidates

    def score(self, candidates: Ints, progress: Progress) -> tuple[Floats, NDArray[np.bool_]]:
        """Title against title. Where one record has no series, its title may hold it, so the wholes are tried too."""
        left, right = self.left, self.right
        lefts = np.broadcast_to(np.arange(len(candidates))[:, None], candidates.shape)
        scores = self._score(left.titles[lefts], right.titles[candidates], stretch(progress, 0, 0.7))
        uneven = left.has_series[lefts] != right.has_series[candidates]
        wholes = np.full_like(scores, -np.inf)
        wholes[uneven] = self._score(
            left.wholes[lefts[uneven]], right.wholes[candidates[uneven]], stretch(progress, 0.7, 1)
        )
        return np.maximum(scores, wholes), wholes > scores

    def series(self, candidates: Ints) -> Floats:
        both = self.left.has_series[:, None] & self.right.has_series[candidates]
        lefts, rights = np.nonzero(both)[0], candidates[both]
        mine = self.left.series[lefts]
        scores = np.maximum(
            self._score(mine, self.right.series[rights], lambda done: None),
            self._score(self.left.bare_series[lefts], self.right.bare_series[rights], lambda done: None),
        )
        best = np.full(len(self.left.texts), -np.inf, np.float32)
        np.maximum.at(best, mine, scores)
        weights = np.zeros(candidates.shape, np.float32)
        weights[both] = series_weights(scores, best[mine])
        return weights

    def explain(
        self, candidates: Ints, by_whole: NDArray[np.bool_], verdicts: Verdicts, rows: Ints, places: Ints
    ) -> list[tuple[Evidence, ...]]:
        chosen, whole = candidates[rows, places], by_whole[rows, places]
        lefts = np.where(whole, self.left.wholes[rows], self.left.titles[rows])
        rights = np.where(whole, self.right.wholes[chosen], self.right.titles[chosen])
        words = (found for alignment in self._align(lefts, rights) for found in alignment.evidence(self.flipped))
        cells = zip(rows.tolist(), places.tolist(), chosen.tolist(), strict=True)
        return [(*found, *verdicts.evidence(*cell)) for found, cell in zip(words, cells, strict=True)]

    def _score(self, lefts: Ints, rights: Ints, progress: Progress) -> Floats:
        pairs, places = np.unique(lefts * len(self.right.texts) + rights, return_inverse=True)
        scores = [np.zeros(0, np.float32)]
        for done, alignment in enumerate(self._align(*np.divmod(pairs, len(self.right.texts)))):
            progress(done * PAIRS_AT_ONCE / len(pairs))
            scores.append(self.knowledge.pair(alignment.features()))
        return np.concatenate(scores)[places].reshape(lefts.shape)

    def _align(self, lefts: Ints, rights: Ints) -> Iterator[Alignment]:
        sources, targets = (rights, lefts) if self.flipped else (lefts, rights)
        for start in range(0, len(sources), PAIRS_AT_ONCE):
            block = slice(start, start + PAIRS_AT_ONCE)
            yield Alignment(self.comparison, sources[block], targets[block])
