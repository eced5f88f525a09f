"""Paths through the readings of an eastern text that spell a romanised word."""

import math
import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from seogo.linking.dictionary import Dictionary
from seogo.linking.spelling import CHINESE, JAPANESE, KEYS, KOREAN, LOAN
from seogo.text.scripts import SYLLABLES

FLOOR, HEAD_START, A_LETTER = -13.0, -7.0, -1.6
_UNREACHED = (-math.inf, 0)
# The end of a name says nothing if more words than this share it.
MOST_SHARING = 2
# 天橋立 is Ama-no-hashidate, and 袖浦 is Sode-ga-ura.
UNWRITTEN = {"no": -3.0, "ga": -4.0}
_SPELLABLE = (
    re.compile("(?:(?:[kgnhbpmr]y|sh|ch|ts|[kgsztdnhbpmrwyfj])?[aiueo]|n)+"),
    re.compile("(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?[aiueo]{1,3}(?:ng|n|r)?)+"),
    re.compile("[^cfqvxz]+"),
    re.compile(".+"),
)
# Translators add or drop these: 隅田 for Sumidagawa.
_SUFFIXES = frozenset(
    "kawa gawa hashi bashi yama san zan saka zaka shima jima dera machi mura ura cho ji ya ro za zu".split()  # noqa: SIM905
)
_HANGUL = re.compile(f"[{SYLLABLES}]")
_SYLLABLE_END = re.compile("[aiueo](?:n(?![aiueoy]))?")


class Path(NamedTuple):
    start: int
    end: int
    key: str
    log_probability: float
    pieces: int


class Spelling(NamedTuple):
    share: float
    """How much of the word the key is."""
    usual: bool
    """What is left out, if anything, is an affix."""
    letters: str


class Spellings:
    """Numbered Latin words by their keys in one system."""

    def __init__(self, system: int, words: Iterable[tuple[str, int]]) -> None:
        self.words: dict[str, dict[int, Spelling]] = {}
        for letters, number in words:
            key = KEYS[system](letters)
            for form, usual in _forms(key, system) if 1 < len(key) < 30 else ():
                known, spelling = self.words.setdefault(form, {}), Spelling(len(form) / len(key), usual, letters)
                known[number] = max(known.get(number, spelling), spelling)
        for form, known in self.words.items():
            if len(known) > MOST_SHARING:
                self.words[form] = {number: spelling for number, spelling in known.items() if spelling.usual}
        self.prefixes = {key[:size] for key in self.words for size in range(len(key) + 1)}


def _forms(key: str, system: int) -> Iterator[tuple[str, bool]]:
    """The key and, as half of a Japanese name is often all that can be read or is spelt right, its ends."""
    if system == LOAN and len(key) > 2 and key.endswith("s"):
        yield key[:-1], True
    if not _SPELLABLE[system].fullmatch(key):
        return
    yield key, True
    for cut in _SYLLABLE_END.finditer(key[:-1]) if system == JAPANESE else ():
        head, tail = key[: cut.end()], key[cut.end() :]
        for form, usual in ((head, tail in _SUFFIXES), (tail, head == "o")):
            if len(form) > 2 if usual else len(form) >= max(4, len(key) * 0.4):
                yield form, usual


def systems_of(run: str) -> tuple[int, ...]:
    if _HANGUL.search(run):
        return (KOREAN, LOAN)
    return (JAPANESE,) if min(run) < "㐀" else (JAPANESE, CHINESE, KOREAN)


def paths(
    dictionary: Dictionary, run: str, system: int, prefixes: Container[str], floor: float = FLOOR
) -> Iterator[Path]:
    """The best path for each span and key, among the keys that `prefixes` lets grow."""
    reached: list[dict[tuple[int, str], tuple[float, int]]] = [{} for _ in range(len(run) + 1)]
    for place, states in enumerate(reached):
        for (start, key), (cost, pieces) in list(states.items()):
            # A long key is seldom met by chance, so it may be reached by unlikely readings.
            if cost > A_LETTER * len(key):
                yield Path(start, place, key, cost, pieces)
            for particle, price in UNWRITTEN.items() if system == JAPANESE else ():
                if key + particle in prefixes:
                    states.setdefault((start, key + particle), (cost + price, pieces))
        states[place, ""] = (0.0, 0)
        for piece in _pieces(dictionary, run[place:], system):
            ahead = reached[place + len(piece)]
            for (start, key), (cost, pieces) in states.items():
                lowest = max(floor, HEAD_START + A_LETTER * len(key)) - cost
                for more, price in dictionary.readings(piece, system, key[-1:]):
                    if price < lowest:
                        break
                    if (longer := key + more) in prefixes and cost + price > ahead.get((start, longer), _UNREACHED)[0]:
                        ahead[start, longer] = (cost + price, pieces + 1)


def _pieces(dictionary: Dictionary, rest: str, system: int) -> list[str]:
    pieces = {rest[:1], rest[:2], *dictionary.words_at(rest)} if system == JAPANESE else {rest[:1]}
    return [piece for piece in sorted(pieces) if piece and dictionary.readings(piece, system, "")]
