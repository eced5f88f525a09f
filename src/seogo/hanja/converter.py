"""Choosing the Hanja of a text of any length."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from seogo.hanja.lexicon import Lexicon, Pairs
from seogo.hanja.reader import SURNAMES
from seogo.hanja.scoring import Batch, Beliefs, Scorer
from seogo.hanja.words import Words, join_affixes
from seogo.models.network import BATCH_TOKENS, map_batches
from seogo.text.edits import Alternative, Details
from seogo.text.revision import Progress
from seogo.text.scripts import Codes, Positions, from_codes, to_codes
from seogo.text.windows import BOUNDARY, Windows, cut

WINDOW, OVERLAP = 192, 40
RIVALS = 6
MOST_ALTERNATIVES = 8
LEAST_LISTED = 0.005
NAMESAKES = 2


@dataclass(frozen=True)
class _Found:
    """For each token: the pair chosen, its probability, that of any Hanja, and the likeliest pairs."""

    pairs: Pairs
    odds: NDArray[np.float32]
    converted: NDArray[np.float32]
    rivals: Pairs
    rival_odds: NDArray[np.float16]


@dataclass(frozen=True)
class Converter:
    lexicon: Lexicon
    scorer: Scorer

    def convert(
        self, hangul: Codes, given: Pairs, free: NDArray[np.bool_], style: int, progress: Progress | None = None
    ) -> Words:
        """The words among the `free` positions that are best written in Hanja."""
        codes = np.pad(hangul, 1, constant_values=BOUNDARY)
        given, free = np.pad(given, 1), np.pad(free, 1) & (self.lexicon.first_pairs[codes] > 0)
        size, windows = len(codes), _between_words(cut(np.flatnonzero(codes == BOUNDARY), WINDOW, OVERLAP), free)
        found = _Found(
            pairs=np.zeros(size, dtype=np.uint16),
            odds=np.zeros(size, dtype=np.float32),
            converted=np.zeros(size, dtype=np.float32),
            rivals=np.zeros((size, RIVALS), dtype=np.uint16),
            rival_odds=np.zeros((size, RIVALS), dtype=np.float16),
        )

        lengths = np.zeros(size, dtype=np.int8)

        def run(group: Positions) -> None:
            index, real, answers = windows.spread(group)
            usable = free[index] & real
            usable[:, -1] = False
            arcs = self.lexicon.by_hangul.match((codes[index] * usable).ravel())
            arcs = arcs.select(answers.ravel()[arcs.first] == answers.ravel()[arcs.cells[:, -1]])
            batch = Batch(codes[index] * real, given[index] * real, usable, style, arcs)
            spans, values = self._decide(batch)
            lengths[index[answers]] = spans[answers.ravel()]
            for name, column in vars(values).items():
                getattr(found, name)[index[answers]] = column[answers.ravel()]

        for _ in map_batches(run, list(windows.groups(BATCH_TOKENS)), progress):
            pass
        starts = np.flatnonzero(lengths)
        return self._words(codes, found, starts, starts + lengths[starts])

    def _decide(self, batch: Batch) -> tuple[Positions, _Found]:
        """For each cell, the length of the segment that starts there, and its values."""
        decision, size = self.scorer.decide(batch), batch.codes.size
        words, standard = decision.words, self.lexicon.standard_pairs
        beliefs = Beliefs.summed(decision.beliefs.positions, standard[decision.beliefs.pairs], decision.beliefs.odds)
        pairs = decision.singles.copy()
        lengths = (pairs > 0).astype(np.int64)
        pairs[words.cells[words.inside]] = self.lexicon.spellings[words.word][words.inside]
        lengths[words.cells], lengths[words.first] = 0, words.length
        pairs = standard[pairs]

        order = np.lexsort((-beliefs.odds, beliefs.positions))
        ranks = np.arange(len(order)) - beliefs.positions.searchsorted(beliefs.positions)
        at, order = (beliefs.positions[ranks < RIVALS], ranks[ranks < RIVALS]), order[ranks < RIVALS]
        rivals, rival_odds = np.zeros((size, RIVALS), dtype=np.uint16), np.zeros((size, RIVALS), dtype=np.float16)
        rivals[at], rival_odds[at] = beliefs.pairs[order], beliefs.odds[order]
        odds, converted = beliefs.of(np.arange(size), pairs).astype(np.float32), decision.converted.astype(np.float32)
        odds[words.cells] *= self._same_person(words.word)[:, None]
        return lengths, _Found(pairs, odds, converted, rivals, rival_odds)

    def _same_person(self, words: Positions) -> NDArray[np.float64]:
        """A name that a few documents spell one way may well be someone else's in the user's text."""
        lexicon = self.lexicon
        spellings = lexicon.spellings[words]
        named = np.isin(lexicon.hanja[spellings[:, 0]], to_codes(SURNAMES)) & (np.count_nonzero(spellings, axis=1) == 3)
        seen = 1.0 + lexicon.historical[words] + lexicon.modern[words] + lexicon.frequency[words]
        return np.where(named & (lexicon.listed[words] < 2), seen / (seen + NAMESAKES), 1)

    def _words(self, codes: Codes, found: _Found, starts: Positions, ends: Positions) -> Words:
        """A word is as sure as its being in Hanja at all, times each part's being the right Hanja if so."""
        inside = found.pairs > 0
        converted = np.minimum.reduceat(np.where(inside, found.converted, 1), starts)
        right = np.minimum.reduceat(np.where(inside, found.odds / found.converted.clip(1e-6), 1), starts).clip(1e-6, 1)
        heads = join_affixes(starts, ends)
        bounds = np.append(heads, len(starts))
        whether = np.minimum.reduceat(converted, heads).clip(0, 1)
        confidences = whether * np.multiply.reduceat(right, heads)

        def details(number: int) -> Details:
            parts = [slice(starts[n], ends[n]) for n in range(bounds[number], bounds[number + 1])]
            return self._alternatives(codes, found, parts, float(whether[number]), float(confidences[number])), "model"

        other = self.lexicon.hanja[found.pairs[1:-1]]
        return Words(starts[heads] - 1, ends[bounds[1:] - 1] - 1, other, confidences, 1 - whether, details)

    def _alternatives(
        self, codes: Codes, found: _Found, parts: list[slice], whether: float, confidence: float
    ) -> tuple[Alternative, ...]:
        whole = slice(parts[0].start, parts[-1].stop)
        spellings: list[tuple[tuple[int, ...], float]] = [((), whether)]
        for part in parts:
            joined = [(a + b, p * q) for (a, p), (b, q) in product(spellings, self._spellings(found, part))]
            spellings = sorted(joined, key=lambda item: -item[1])[:MOST_ALTERNATIVES]
        chosen = tuple(found.pairs[whole].tolist())
        others = {pairs: p for pairs, p in spellings if pairs != chosen}
        scale = min(1.0, (whether - confidence) / max(sum(others.values()), 1e-9))
        odds = {chosen: confidence} | {pairs: p * scale for pairs, p in others.items() if p * scale >= LEAST_LISTED}
        listed = [
            Alternative(self.lexicon.in_hanja(np.array(pairs)), round(p, 4), self.lexicon.gloss(np.array(pairs)))
            for pairs, p in odds.items()
        ]
        listed.append(Alternative(from_codes(codes[whole]), round(1 - whether, 4)))
        return tuple(sorted(listed, key=lambda alternative: -alternative.probability))

    def _spellings(self, found: _Found, part: slice) -> list[tuple[tuple[int, ...], float]]:
        """Given that the part is in Hanja: its homographs, and spellings that differ in one character."""
        columns = found.rivals[part].tolist(), found.rival_odds[part].tolist(), found.converted[part].tolist()
        odds = [
            {pair: p / max(total, p) for pair, p in zip(pairs, ps, strict=True) if p}
            for pairs, ps, total in zip(*columns, strict=True)
        ]
        words = self.lexicon.homographs(self.lexicon.in_hangul(found.pairs[part]))
        spellings = set(map(tuple, self.lexicon.standard_pairs[self.lexicon.spellings[words, : len(odds)]].tolist()))
        chosen = tuple(found.pairs[part].tolist())
        for place, column in enumerate(odds):
            unexplained = column.keys() - {pairs[place] for pairs in spellings}
            spellings |= {(*chosen[:place], pair, *chosen[place + 1 :]) for pair in unexplained}
        return [
            (pairs, min(column.get(pair, 0) for pair, column in zip(pairs, odds, strict=True)))
            for pairs in sorted(spellings)
        ]


def _between_words(windows: Windows, free: NDArray[np.bool_]) -> Windows:
    """Move each seam to a place nearby that no word can cross, such as a space."""
    reach = np.arange(OVERLAP // 4)

    def moved(seams: Positions, inner: NDArray[np.bool_]) -> Positions:
        return np.where(inner, seams + free.take(seams[:, None] + reach, mode="clip").argmin(1), seams)

    first, last = (
        moved(windows.first, windows.first > windows.start),
        moved(windows.last, windows.last < windows.stop - 1),
    )
    return replace(windows, first=first, last=last)
