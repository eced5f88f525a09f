"""Reading Hanja as Hangul: by word where the lexicon has one, and by rule between words."""

import re
from collections import defaultdict
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from seogo.hanja.lattice import best_arcs
from seogo.hanja.lexicon import Arcs, Lexicon, spell_hashes
from seogo.hanja.words import Words, join_affixes
from seogo.text.edits import Alternative, Details
from seogo.text.readings import negation, word_initial, word_medial
from seogo.text.revision import Progress
from seogo.text.scripts import HAN, Codes, Positions, from_codes, to_codes
from seogo.text.spans import covered
from seogo.text.variants import fold_codes

BLOCK = 200_000
IN_USE = 8
# A word of this weight is in everyday use.
COMMON = 9
# A reading is the division into the fewest and commonest words.
WORD_COST, CHARACTER_COST = 12.0, 10.5
# A counter keeps its first sound after a number, and after a space if it stands alone: 三年間, 三 年.
_COUNTED = re.compile(f"[0-9〇零一二三四五六七八九十百千萬億數幾](?: (?=.(?![{HAN}])))?([年里兩輛厘])")
SURNAMES = (
    "金李朴崔鄭姜趙尹張林韓吳徐申權黃安宋柳全洪高文梁孫裵白許劉南沈盧河郭成車朱禹具閔羅兪陳池嚴元蔡方孔玄咸卞廉呂秋"
)
TITLES = (
    "氏",
    "君",
    "孃",
    "某",
    "哥",
    "博士",
    "先生",
    "女史",
    "敎授",
    "社長",
    "會長",
    "議員",
    "長官",
    "總理",
    "大統領",
    "記者",
    "將軍",
)
# The readings that are a surname's alone.
SURNAME_READINGS = {"金": "김", "車": "차", "沈": "심"}


class Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        # For each character, the weight of each reading in the form that it has within a word.
        self._readings: dict[int, dict[str, float]] = defaultdict(dict)
        regular = lexicon.regular & (lexicon.hanja > 0)
        columns = (
            lexicon.hanja[regular].tolist(),
            from_codes(lexicon.syllables[regular]),
            lexicon.usage[regular].tolist(),
        )
        for hanja, syllable, usage in zip(*columns, strict=True):
            self._readings[hanja][syllable] = usage
        self._usual = np.zeros(0x110000, dtype=np.uint32)
        self._certainty = np.ones(0x110000, dtype=np.float32)
        self._usual[lexicon.hanja[regular]] = lexicon.syllables[regular]
        self._in_use = np.zeros(0x110000, dtype=np.bool_)
        self._in_use[lexicon.hanja[lexicon.usage >= IN_USE]] = True
        self._northern: dict[tuple[int, int], int] = {}
        for hanja, weights in self._readings.items():
            if len(weights) > 1:
                self._merge_initial_forms(hanja, weights)
                usual = max(weights, key=weights.__getitem__)
                self._usual[hanja], self._certainty[hanja] = ord(usual), weights[usual] / sum(weights.values())

    def _merge_initial_forms(self, hanja: int, weights: dict[str, float]) -> None:
        # ㄹ first: 론 accounts for 논, and 렬 for 열, before 녈 can.
        for syllable in sorted(weights, reverse=True):
            if syllable in weights and (initial := word_initial(syllable)) != syllable and initial in weights:
                weights[syllable] += weights.pop(initial)
                self._northern[hanja, ord(initial)] = ord(syllable)

    @cached_property
    def _initial(self) -> Codes:
        table = np.arange(0x10000, dtype=np.uint32)
        table[ord("나") : ord("마")] = to_codes("".join(word_initial(chr(c)) for c in range(ord("나"), ord("마"))))
        return table

    def known_forms(self, codes: Codes) -> Codes:
        """Each character itself if dictionaries spell words with it, and else its standard form."""
        folded = fold_codes(codes)
        return np.where(self._in_use[codes] | (self._usual[folded] == 0), codes, folded)

    def by_character(self, codes: Codes) -> Codes:
        """Each character's usual reading, with the initial-sound law at the start of a run; else 0."""
        usual = self._usual[self.known_forms(codes)]
        return np.where(np.roll(usual, 1) == 0, self._initial[usual], usual)

    def read_text(self, text: str) -> str:
        codes = to_codes(text)
        readings = self.read(codes).other
        return from_codes(np.where(readings > 0, readings, codes))

    def read(self, codes: Codes, north: bool = False, progress: Progress | None = None) -> Words:
        known = self.known_forms(codes)
        other = self._usual[known]
        readable = other > 0
        arcs, shares = self._find_words(fold_codes(known) * readable, progress)
        other[arcs.cells[arcs.inside]] = self.lexicon.syllables[self.lexicon.spellings[arcs.word][arcs.inside]]
        singles = np.flatnonzero(readable & ~covered(len(codes), arcs.first, arcs.first + arcs.length))
        certainty = self._certainty[known[singles]]
        opening = np.flatnonzero(readable & np.diff(readable, prepend=False))
        other[opening] = self._initial[other[opening]]
        self._apply_rules(from_codes(known), other, singles, certainty, arcs)
        if north:
            self._undo_initial_law(known, other)

        order = np.concatenate([arcs.first, singles]).argsort()
        starts = np.concatenate([arcs.first, singles])[order]
        ends = np.concatenate([arcs.first + arcs.length, singles + 1])[order]
        sure = np.concatenate([shares, certainty]).astype(np.float32)[order]
        heads = join_affixes(starts, ends)
        bounds = np.append(heads, len(starts))
        confidences = np.multiply.reduceat(sure, heads)

        def details(number: int) -> Details:
            segments = range(bounds[number], bounds[number + 1])
            parts = [(int(starts[n]), int(ends[n]), float(sure[n])) for n in segments]
            return self._alternatives(known, other, parts, float(confidences[number])), "model"

        return Words(starts[heads], ends[bounds[1:] - 1], other, confidences, np.zeros_like(confidences), details)

    def _weights(self, words: Positions) -> NDArray[np.float64]:
        lexicon = self.lexicon
        # An irregular reading is listed only where it outvotes the regular one, but no text's uses count for it.
        votes = lexicon.listed[words] ** 2.0 * np.where(lexicon.regular[lexicon.spellings[words]].all(1), 1, 10)
        return np.asarray(votes + lexicon.frequency[words] + lexicon.modern[words])

    def _find_words(self, folded: Codes, progress: Progress | None) -> tuple[Arcs, NDArray[np.float64]]:
        """The words of the best division, and the share that each has among the readings of its span."""
        gaps = np.append(np.flatnonzero(folded == 0), len(folded))
        cuts = np.arange(BLOCK, len(folded), BLOCK)
        cuts = np.minimum(gaps[gaps.searchsorted(cuts)], cuts + BLOCK // 2)
        found = []
        for start, block in zip([0, *cuts], np.split(folded, cuts), strict=True):
            arcs = self.lexicon.by_hanja.match(block)
            arcs = arcs.select(~self._hides_surname(block, arcs))
            weights = self._weights(arcs.word)
            spans = np.unique(arcs.first * 16 + arcs.length, return_inverse=True)[1]
            sounds = spell_hashes(self.lexicon.syllables, self.lexicon.spellings, arcs.word) + (spans << 32).astype(
                np.uint64
            )
            readings = np.unique(sounds, return_inverse=True)[1]
            together = np.bincount(readings, weights)[readings]
            best = best_arcs(np.full(len(block), -CHARACTER_COST), arcs, np.log(together) - WORD_COST)
            shares = together / np.bincount(spans, weights)[spans]
            found.append((arcs.first[best] + start, arcs.length[best], arcs.word[best], shares[best]))
            if progress and len(cuts):
                progress((start + len(block)) / len(folded))
        first, length, word, shares = map(np.concatenate, zip(*found, strict=True))
        return Arcs(first, length, word), shares

    def _hides_surname(self, folded: Codes, arcs: Arcs) -> NDArray[np.bool_]:
        """A rare word such as 金日 must not take the start of a name such as 金日成."""
        around, rare = np.pad(folded, (1, 2)), self._weights(arcs.word) <= COMMON
        opens_three: NDArray[np.bool_] = (around[arcs.first] == 0) & (around[arcs.first + 3] > 0)
        return opens_three & np.equal(arcs.length, 2) & np.equal(folded[arcs.first], ord("金")) & rare

    def _apply_rules(
        self, text: str, other: Codes, singles: Positions, certainty: NDArray[np.float32], arcs: Arcs
    ) -> None:
        """The characters outside words whose reading depends on their neighbours."""
        codes = to_codes(text)[singles]
        special = np.isin(codes, to_codes("不六" + SURNAMES)) | np.isin(other[singles], to_codes("렬률"))
        common = set(arcs.first[self._weights(arcs.word) > COMMON].tolist())

        def sound(at: int) -> str:
            return chr(other[at]) if 0 <= at < len(other) and other[at] else ""

        for counter in _COUNTED.finditer(text):
            other[counter.end() - 1] = self._usual[ord(counter[1])]
        for number in np.flatnonzero(special).tolist():
            at = int(singles[number])
            character = text[at]
            if character == "不":
                other[at], certainty[number] = ord(negation(sound(at + 1))), 1
            elif character == "六":
                other[at] = ord("륙" if text[at - 1 : at] == "五" else "육")
            elif character in SURNAMES and not sound(at - 1):
                named = bool(sound(at + 2)) and bool(sound(at + 1)) and at + 1 not in common
                if named or text[at + 1 : at + 6].lstrip(" ").startswith(TITLES):
                    other[at] = ord(SURNAME_READINGS.get(character, chr(other[at])))
                if named and not sound(at + 3):
                    other[at + 1] = self._initial[other[at + 1]]
            elif sound(at - 1):
                other[at] = ord(word_medial(sound(at), sound(at - 1)))

    def _undo_initial_law(self, known: Codes, other: Codes) -> None:
        at = np.flatnonzero(np.isin(known, [hanja for hanja, _ in self._northern]))
        other[at] = [
            self._northern.get(pair, pair[1]) for pair in zip(known[at].tolist(), other[at].tolist(), strict=True)
        ]

    def _alternatives(
        self, known: Codes, other: Codes, parts: list[tuple[int, int, float]], confidence: float
    ) -> tuple[Alternative, ...]:
        """The reading chosen, and those that differ from it in one part."""
        first, last = parts[0][0], parts[-1][1]
        chosen = from_codes(other[first:last])
        odds = {chosen: confidence}
        for start, end, sure in parts:
            rivals = self._rivals(known[start:end]) if sure < 1 else {}
            for reading, share in rivals.items():
                spelt = word_initial(reading) if start == first and end == start + 1 else reading
                if (
                    word_initial(reading[0]) + reading[1:]
                    != word_initial(chosen[start - first]) + chosen[start - first + 1 : end - first]
                ):
                    odds[chosen[: start - first] + spelt + chosen[end - first :]] = confidence / sure * share
        scale = min(1.0, (1 - confidence) / max(sum(odds.values()) - confidence, 1e-9))
        return tuple(
            Alternative(
                reading,
                round(p if reading == chosen else p * scale, 4),
                self.lexicon.gloss(self.lexicon.pairs_of(to_codes(reading), known[first:last])),
            )
            for reading, p in sorted(odds.items(), key=lambda item: (item[0] != chosen, -item[1]))
        )

    def _rivals(self, known: Codes) -> dict[str, float]:
        weights: dict[str, float] = defaultdict(float)
        if len(known) == 1:
            weights = self._readings[int(known[0])]
        else:
            words = self.lexicon.by_hanja.find(fold_codes(known).tolist())
            for word, weight in zip(words, self._weights(words).tolist(), strict=True):
                weights[self.lexicon.in_hangul(self.lexicon.spellings[word])] += weight
        return {reading: weight / sum(weights.values()) for reading, weight in weights.items()}
