"""The terms that each part of a title might stand for, by meaning, sound, number or spelling, with their features."""

import math
import re
import sys
from collections.abc import Sequence
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seogo.linking.dictionary import LEVELS, Dictionary, Source
from seogo.linking.experience import LONGEST_LEARNT, Experience
from seogo.linking.lattice import paths, systems_of
from seogo.linking.network import Floats
from seogo.linking.numerals import HAN_NUMERALS, han_number
from seogo.linking.spelling import JAPANESE, KEYS, KOREAN, LOAN, romanised
from seogo.linking.targets import Targets
from seogo.linking.words import Word, plain_letters

FAINTLY_RELATED = 0.22
_NUMERALS = re.compile(f"[{HAN_NUMERALS}]{{1,8}}|[初元](?=[代世年編])")


class Column(IntEnum):
    """A proposal is a row of these. The first three say what it proposes, and the rest are features."""

    START = 0
    END = 1
    TERM = 2
    SENSE = 3  # one for each `Source`
    RELATED = 11
    RELATED_SUM = 12
    ALIGNED = 13
    ALIGNED_SHARE = 14
    MET_SHARE = 15
    SEEN = 16
    SENSES = 17
    SOUND = 18  # one for each system
    SOUND_COST = 22
    KEY_LENGTH = 23
    PIECES = 24
    PARTIAL = 25
    LIKENESS = 26
    NUMBER = 27
    LITERAL = 28
    AS_WORD = 29
    OPENS_WORD = 30
    CLOSES_WORD = 31
    OPENS_RUN = 32
    CLOSES_RUN = 33
    KANA = 34
    HANGUL = 35


WIDTH = len(Column) + len(Source) - 1 + 3


class Piece(NamedTuple):
    start: int
    end: int
    weight: float


class Proposer:
    """Proposals of the terms that `targets` has. A Latin word or a number is one unit, as is a character."""

    def __init__(self, dictionary: Dictionary, experience: Experience, targets: Targets) -> None:
        self._dictionary, self._experience, self._targets = dictionary, experience, targets
        self._literal = bool(targets.is_eastern.any())
        self._meanings = lru_cache(maxsize=8000)(self._look_up)
        self.propose = lru_cache(maxsize=500)(self._propose)

    def _propose(self, word: Word) -> Floats:
        return self._for_run(word.term) if word.eastern else self._for_latin(word)

    def _for_latin(self, word: Word) -> Floats:
        found: dict[int, tuple[float, float, float]] = {}
        if (rank := self._dictionary.ranks.get(word.term, sys.maxsize)) < len(self._dictionary.related):
            related = self._targets.by_rank[self._dictionary.related[rank]].tolist()
            for term, closeness in zip(related, self._dictionary.closeness[rank].tolist(), strict=True):
                found[term] = (closeness / 100, 0, 0)
        key = KEYS[JAPANESE](plain_letters(word.written))
        for term, spelling in self._targets.spellings(JAPANESE).words.get(key, {}).items():
            if spelling.usual:
                found[term] = (0, 0.8 * spelling.share, 0)
        found[self._targets.numbers.get(word.term, -1)] = (0, 1, word.term[0] == "#")
        proposals = [(0, 1, term, *features) for term, features in found.items() if term >= 0]
        rows = _rows(proposals, Column.RELATED, Column.LITERAL, Column.NUMBER)
        rows[:, Column.AS_WORD : Column.KANA] = 1
        return rows

    def _for_run(self, run: str) -> Floats:
        parts = [self._literals(run), *(self._sounds(run, system) for system in systems_of(run))]
        spans, pieces = [(0, 0)] * len(parts), []
        for start in range(len(run)):
            known = set(self._dictionary.words_at(run[start:]))
            learnt = (run[start : start + size] for size in range(1, LONGEST_LEARNT + 1))
            for word in sorted({run[start], *known, *filter(self._experience.translations.__contains__, learnt)}):
                parts.append(rows := self._meanings(word))
                spans.append((start, start + len(word)))
                if word in known or len(word) == 1:
                    pieces.append(Piece(*spans[-1], 0.1 if len(rows) or len(word) == 1 else 0.04))
        rows = np.concatenate(parts)
        rows[:, :2] += np.repeat(np.array(spans, np.float32), [len(part) for part in parts], axis=0)
        starts, ends = rows[:, :2].T.astype(np.int64)
        as_word, boundary = _segmentation(len(run), pieces)
        kana = np.cumsum([0, *("ぁ" <= letter <= "ー" for letter in run)])
        rows[:, Column.AS_WORD] = as_word[starts, ends]
        rows[:, Column.OPENS_WORD], rows[:, Column.CLOSES_WORD] = boundary[starts], boundary[ends]
        rows[:, Column.OPENS_RUN], rows[:, Column.CLOSES_RUN] = starts == 0, ends == len(run)
        rows[:, Column.KANA] = (kana[ends] - kana[starts]) / (ends - starts)
        rows[:, Column.HANGUL] = LOAN in systems_of(run)
        return rows

    def _look_up(self, word: str) -> Floats:
        """What the dictionaries and experience say of one word, a row for each term, with no span yet."""
        dictionary, targets = self._dictionary, self._targets
        ranks, senses = dictionary.senses(word)
        weights = (senses & LEVELS) / np.float32(LEVELS)
        strong = (ranks < len(dictionary.related)) & (weights > 0.3)
        closeness = dictionary.closeness[ranks[strong]] / np.float32(100)
        kinship = (
            closeness * np.sqrt(weights[strong, None]) * (dictionary.related[ranks[strong]] != ranks[strong, None])
        )
        learnt = self._experience.translations.get(word, {})
        proposed = np.concatenate(
            [
                targets.by_rank[ranks],
                targets.by_rank[dictionary.related[ranks[strong]].ravel()],
                np.array([targets.numbers.get(term, -1) for term in learnt], np.int64),
            ]
        )
        terms, places = np.unique(proposed, return_inverse=True)
        direct, related, taught = np.split(places, [len(ranks), len(ranks) + kinship.size])
        rows = np.zeros((len(terms), WIDTH), np.float32)
        rows[:, Column.TERM] = terms
        rows[direct, Column.SENSE + (senses >> 4)] = weights
        np.maximum.at(rows[:, Column.RELATED], related, kinship.ravel())
        rows[:, Column.RELATED_SUM] = np.log1p(np.bincount(related, kinship.ravel() ** 2, len(terms)))
        seen = self._experience.count(word)
        if learnt:
            aligned, met = np.array(list(learnt.values())).T
            rows[taught, Column.ALIGNED] = np.log1p(aligned)
            rows[taught, Column.ALIGNED_SHARE] = np.sqrt(aligned / (seen + 1))
            rows[taught, Column.MET_SHARE] = np.sqrt(met / (seen + 1))
        rows[:, Column.SEEN], rows[:, Column.SENSES] = math.log1p(seen), math.log1p(len(ranks))
        kept = rows[:, Column.RELATED_SUM] > FAINTLY_RELATED
        kept[direct] = kept[taught] = True
        return rows[kept & (terms >= 0)]

    def _sounds(self, run: str, system: int) -> Floats:
        spellings, found = self._targets.spellings(system), []
        for start, end, key, cost, pieces in paths(self._dictionary, run, system, spellings.prefixes):
            if key in spellings.words and _worth_trying(run, start, end, system):
                for term, (share, usual, letters) in spellings.words[key].items():
                    likeness = _likeness(romanised(run[start:end]), letters) if system == LOAN else usual
                    found.append((start, end, term, 1, cost, math.log(len(key)), math.log(pieces), 1 - share, likeness))
        return _rows(found, Column.SOUND + system, *range(Column.SOUND_COST, Column.LIKENESS + 1))

    def _literals(self, run: str) -> Floats:
        found = [(*m.span(), f"#{1 if m[0] in '初元' else han_number(m[0])}", 1, 0) for m in _NUMERALS.finditer(run)]
        for size in (1, 2) if self._literal else ():
            found += [(n, n + size, run[n : n + size], 0, 1) for n in range(len(run) - size + 1)]
        numbers = self._targets.numbers
        known = [(start, end, numbers[term], *kind) for start, end, term, *kind in found if term in numbers]
        return _rows(known, Column.NUMBER, Column.LITERAL)


def _rows(proposals: Sequence[Sequence[float]], *features: int) -> Floats:
    """Each proposal is a span and a term, then the values of these features."""
    rows = np.zeros((len(proposals), WIDTH), np.float32)
    if proposals:
        rows[:, [Column.START, Column.END, Column.TERM, *features]] = proposals
    return rows


def _worth_trying(run: str, start: int, end: int, system: int) -> bool:
    """A skeleton of consonants matches too much inside a word, and so does the Korean sound of one Han character."""
    if system == LOAN:
        return end - start == len(run) or (end - start > 1 and (start == 0 or end == len(run)))
    return system != KOREAN or end - start > 1 or "가" <= run[start] <= "힣"


def _likeness(korean: str, english: str) -> float:
    same = str.maketrans("cfvrzy", "kpblji")
    return SequenceMatcher(None, korean.translate(same), english.translate(same)).ratio()


def _segmentation(length: int, pieces: list[Piece]) -> tuple[Floats, Floats]:
    """How likely each span is to be a word, and each place a boundary, over all ways of cutting a run into words."""
    before, after = [1.0] + [0.0] * length, [0.0] * length + [1.0]
    for start, end, weight in pieces:
        before[end] += before[start] * weight
    for start, end, weight in reversed(pieces):
        after[start] += after[end] * weight
    as_word = np.zeros((length + 1, length + 1), np.float32)
    for start, end, weight in pieces:
        as_word[start, end] = before[start] * weight * after[end] / after[0]
    return as_word, (np.array(before) * after / after[0]).astype(np.float32)
