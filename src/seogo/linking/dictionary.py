"""The compiled dictionaries: what an eastern word means, how it is read, and which English words are related."""

from enum import IntEnum
from functools import lru_cache
from typing import Any

import marisa_trie
import numpy as np
from numpy.typing import NDArray

from seogo.linking.spelling import JAPANESE, KOREAN, LOAN, Readings, after, hangul_readings, kana_readings, rendaku

HEADWORDS, READINGS, SENSES = FILES = ("headwords.marisa", "readings.marisa", "senses.npz")
LONGEST_WORD = 8
LEVELS = 15
"""A sense is one byte: its source in the high half, and its weight, from 1 to `LEVELS`, in the low half."""


class Source(IntEnum):
    JAPANESE = 0
    JAPANESE_FORM = 1
    CHARACTER = 2
    CHINESE = 3
    CULTURE = 4
    KOREAN = 5
    SINO_KOREAN = 6
    ENCODER = 7


class Dictionary:
    def __init__(self, headwords: bytes, readings: bytes, arrays: dict[str, NDArray[Any]]) -> None:
        self._headwords = marisa_trie.Trie().frombytes(headwords)
        self._readings = marisa_trie.Trie().frombytes(readings)
        self._starts = np.concatenate([[0], np.cumsum(arrays["sense_counts"], dtype=np.int64)])
        self._terms, self._senses = arrays["sense_terms"], arrays["senses"]
        self.terms: list[str] = arrays["terms"].tobytes().decode().split()
        """English stems, the most used first."""
        self.ranks = {term: rank for rank, term in enumerate(self.terms)}
        self.related, self.closeness = arrays["related"], arrays["closeness"]
        self._keys = lru_cache(maxsize=50_000)(self._read)
        self.readings = lru_cache(maxsize=200_000)(self._readings_after)

    def __contains__(self, word: object) -> bool:
        return word in self._headwords

    def words_at(self, text: str) -> list[str]:
        """The headwords that `text` starts with."""
        found: list[str] = self._headwords.prefixes(text[:LONGEST_WORD])
        return found

    def senses(self, word: str) -> tuple[NDArray[np.uint16], NDArray[np.uint8]]:
        """The ranks of a word's English terms, and a sense byte for each."""
        number = self._headwords.get(word)
        span = slice(0, 0) if number is None else slice(self._starts[number], self._starts[number + 1])
        return self._terms[span], self._senses[span]

    def _readings_after(self, word: str, system: int, last: str) -> list[tuple[str, float]]:
        """What each reading adds to a key that ends in `last`, and its log-probability, the likeliest first."""
        keys = sorted(self._keys(word, system).items(), key=lambda reading: -reading[1])
        return [(after(last, key, system), cost) for key, cost in keys]

    def _read(self, word: str, system: int) -> Readings:
        if len(word) == 1 and system in (KOREAN, LOAN) and (readings := hangul_readings(word, system)):
            return readings
        prefix = reading_prefix(word, system)
        entries = (entry[len(prefix) :] for entry in self._readings.keys(prefix))
        readings = {entry[:-1]: (ord("A") - ord(entry[-1])) / 2 for entry in entries}
        if system == JAPANESE and len(word) > 1:
            readings = {rendaku(key): cost - 2.5 for key, cost in readings.items()} | readings
        return readings | kana_readings(word) if system == JAPANESE and len(word) < 3 else readings


def reading_prefix(word: str, system: int) -> str:
    return f"{word}{system}"


def reading_entry(word: str, system: int, key: str, log_probability: float) -> str:
    """A key of the readings' trie. Its last letter is the cost in halves, from A."""
    return reading_prefix(word, system) + key + chr(ord("A") + min(25, round(-2 * log_probability)))
