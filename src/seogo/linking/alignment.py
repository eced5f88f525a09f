"""Pairs of titles, aligned by their links: what each accounts for in the other, and what is left over."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from seogo.linking.links import Kind, Links, Sources
from seogo.linking.network import Floats, Ints, columns, members
from seogo.linking.results import Evidence, Ground
from seogo.linking.targets import Targets

# A link of this chance is believed by half, once its term is there.
HALF_BELIEVED = 0.04
MANY_TERMS = 400
OBSCURE = np.log(8000)
SHOWN_BELIEF, SHOWN_GAIN = 0.3, 1.5
_GROUNDS: tuple[Ground, ...] = ("meaning", "sound", "number", "spelling")  # by `Kind`


@dataclass(frozen=True)
class Comparison:
    sources: Sources
    targets: Targets
    links: Links


class Alignment:
    """Arrays named `word_` run over the target words of all the pairs, and `unit_` over their source units."""

    def __init__(self, comparison: Comparison, source_texts: Ints, target_texts: Ints) -> None:
        self.comparison, self.source_texts, self.target_texts = comparison, source_texts, target_texts
        sources, targets, links = comparison.sources, comparison.targets, comparison.links
        self.word_places, self.word_pairs = members(targets.starts[target_texts], targets.sizes[target_texts])
        self.word_terms = targets.terms[self.word_places]
        found, self.links = links.find(source_texts[self.word_pairs], self.word_terms)
        self.linked = np.flatnonzero(found)
        """The words that have a link. `links`, `pairs`, `chances`, `gains` and `beliefs` run beside it."""
        self.pairs, self.chances = self.word_pairs[found], links.chances[self.links]
        self.gains = np.log1p(self.chances / targets.chance[self.word_terms[found]])
        self.starts, self.ends = links.starts[self.links].astype(np.int64), links.ends[self.links].astype(np.int64)

        sizes = sources.sizes[source_texts]
        self.unit_places, self.unit_pairs = members(sources.starts[source_texts], sizes)
        self._cells, self._owners = members(
            (np.cumsum(sizes) - sizes)[self.pairs] + self.starts, self.ends - self.starts
        )
        # A weak link is not believed where a strong one has already used the same characters.
        best = self._over_units(self.chances)[self._cells]
        shares = np.bincount(self._owners, self.chances[self._owners] / best, len(self.links))
        self.shares = shares / (self.ends - self.starts)
        self.beliefs = self.chances / (self.chances + HALF_BELIEVED) * self.shares**0.25
        self.word_beliefs = np.zeros(len(found))
        self.word_beliefs[found] = self.beliefs
        self.unit_beliefs = self._over_units(self.beliefs)

    def _over_units(self, values: NDArray[Any]) -> NDArray[np.float64]:
        most = np.zeros(len(self.unit_pairs))
        np.maximum.at(most, self._cells, values.astype(np.float64)[self._owners])
        return most

    def _sum(self, pairs: Ints, values: NDArray[Any]) -> NDArray[np.float64]:
        return np.bincount(pairs, values, len(self.source_texts)).astype(np.float64)

    def _most(self, pairs: Ints, values: NDArray[Any]) -> NDArray[np.float64]:
        most = np.zeros(len(self.source_texts))
        np.maximum.at(most, pairs, values.astype(np.float64))
        return most

    def features(self) -> Floats:
        sizes = self.comparison.sources.sizes[self.source_texts], self.comparison.targets.sizes[self.target_texts]
        lengths = [np.log1p(size) for size in sizes]
        scripts = self.comparison.sources.scripts[self.source_texts].T
        # Links lead only to words that the targets have, so among few words a lack of links means little.
        fewness = np.full(len(self.source_texts), np.log(MANY_TERMS / min(self.comparison.targets.width, MANY_TERMS)))
        return columns(*self._found(), *self._in_target(), *self._in_source(), *lengths, *scripts, fewness)

    def _found(self) -> list[NDArray[np.float64]]:
        kinds, gains = self.comparison.links.kinds[self.links], self.gains * self.beliefs
        follows = (np.diff(self.pairs) == 0) * self.beliefs[1:] * self.beliefs[:-1]
        touches = (self.starts[1:] == self.ends[:-1]) | (self.ends[1:] == self.starts[:-1])
        once = self._over_units(self.gains / (self.ends - self.starts))
        sums = [
            self._sum(self.pairs, self.gains),
            self._sum(self.pairs, self.gains * self.shares),
            self._sum(self.unit_pairs, once),
            *(self._sum(self.pairs, gains * (kinds == kind)) for kind in Kind),
            self._sum(self.pairs, self.chances),
            self._sum(self.pairs[1:], follows * touches),
            self._sum(self.pairs[1:], follows * (self.starts[1:] > self.starts[:-1])),
        ]
        most = self._most(self.pairs, self.gains), self._most(self.pairs, self.chances)
        return [*(np.log1p(value / 3) for value in sums), np.log1p(sums[1]), *most]

    def _in_target(self) -> list[NDArray[np.float64]]:
        targets, terms, pairs = self.comparison.targets, self.word_terms, self.word_pairs
        missed, expected = 1 - self.word_beliefs, targets.expectation[terms]
        weights = -np.log(targets.chance[terms]) * expected
        early = 1 / (1 + self.word_places - targets.starts[self.target_texts][pairs])
        return [
            self._sum(pairs, missed * weights) / (self._sum(pairs, weights) + 1e-6),
            self._sum(pairs, missed * early) / (self._sum(pairs, early) + 1e-6),
            np.log1p(self._sum(pairs, missed * -np.log1p(-expected))),
            np.log1p(self._sum(pairs, missed * (targets.obscurity[terms] > OBSCURE))),
            np.log1p(self._sum(pairs, missed * targets.is_number[terms])),
            self._most(pairs, missed * expected),
            self._most(pairs, targets.is_eastern[terms]),
        ]

    def _in_source(self) -> list[NDArray[np.float64]]:
        sources, pairs = self.comparison.sources, self.unit_pairs
        missed, expected = 1 - self.unit_beliefs, sources.expectation[self.unit_places]
        promise = self.comparison.links.promise[self.unit_places]
        return [
            self._sum(pairs, missed * expected) / (self._sum(pairs, expected) + 1e-6),
            self._sum(pairs, missed * promise) / (self._sum(pairs, promise) + 0.05),
            np.log1p(self._sum(pairs, missed * -np.log1p(-expected))),
            np.log1p(self._sum(pairs, missed * -np.log1p(-0.98 * promise))),
            np.log1p(self._sum(pairs, missed * sources.is_number[self.unit_places])),
            self._most(pairs, missed * promise),
            np.log1p(self._sum(pairs, promise)),
        ]

    def evidence(self, flipped: bool) -> list[tuple[Evidence, ...]]:
        """For each pair, the links that are believed. Neighbouring words that one span explains are shown as one."""
        sources, targets, links = self.comparison.sources, self.comparison.targets, self.comparison.links
        shown = (self.beliefs > SHOWN_BELIEF) & (self.gains > SHOWN_GAIN)
        # A weak link is shown beside a strong one of the same word: 夕立 is mostly "shower", but "sudden" too.
        same_word = (np.diff(self.pairs) == 0) & (np.diff(self.starts) == 0) & (np.diff(self.ends) == 0)
        shown[:-1] |= same_word & shown[1:]
        shown[1:] |= same_word & shown[:-1]
        spans: list[list[_Span]] = [[] for _ in self.source_texts]
        parts = (self.pairs, self.starts, self.ends, self.word_places[self.linked], links.kinds[self.links])
        for pair, start, end, place, kind in zip(*(part[shown].tolist() for part in parts), strict=True):
            span, earlier = _Span(start, end, targets.written[place], place, kind), spans[pair]
            if earlier and place == earlier[-1].place + 1 and start < earlier[-1].end and earlier[-1].start < end:
                last = earlier.pop()
                words = "" if targets.is_eastern[targets.terms[place]] else f"{last.words} {span.words}"
                span = _Span(min(start, last.start), max(end, last.end), words, place, kind)
            earlier.append(span)
        return [
            tuple(span.evidence(sources.written(text, span.start, span.end), flipped) for span in found)
            for text, found in zip(self.source_texts.tolist(), spans, strict=True)
        ]


class _Span(NamedTuple):
    start: int
    end: int
    words: str
    """Empty where the target has the source's own characters."""
    place: int
    kind: int

    def evidence(self, source: str, flipped: bool) -> Evidence:
        target = self.words or source
        return Evidence("title", *((target, source) if flipped else (source, target)), _GROUNDS[self.kind])
