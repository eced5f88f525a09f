"""Dictionary tables, and the first lexicon that is compiled from them.

A table has the columns `hangul` and `hanja`, and may have `frequency`, `rank`, `score`, `aligned`,
for single characters `gloss` (훈음) and Unihan's `flags` (E for the reading taught in schools),
and for a learner's dictionary `pos`, `level` and `entry`.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from seogo.documents import read_records
from seogo.errors import SeogoError
from seogo.hanja.lexicon import LONGEST, Lexicon
from seogo.text.readings import word_initial
from seogo.text.scripts import HAN, to_codes
from seogo.text.variants import fold

Row = dict[str, str]
Word = tuple[str, str]

_HANGUL, _HANJA = re.compile("[가-힣]+"), re.compile(f"[{HAN}]+")


@dataclass
class Dictionaries:
    listed: Counter[Word] = field(default_factory=Counter)
    frequency: Counter[Word] = field(default_factory=Counter)
    preferred: set[Word] = field(default_factory=set)
    # Readings of single characters, each with a score that orders those which no word uses.
    readings: dict[Word, float] = field(default_factory=dict)
    taught: set[Word] = field(default_factory=set)
    glosses: dict[Word, str] = field(default_factory=dict)
    senses: dict[str, list[Row]] = field(default_factory=lambda: defaultdict(list))

    def add(self, rows: Iterable[Row]) -> None:
        words = set()
        for row in rows:
            hangul, hanja = word = row["hangul"], unicodedata.normalize("NFC", row["hanja"])
            if "pos" in row:
                self.senses[hangul].append(row | {"hanja": hanja})
            if len(hangul) != len(hanja) or not _HANGUL.fullmatch(hangul) or not _HANJA.fullmatch(hanja):
                continue
            self.frequency[word] += int(row.get("frequency") or 0)
            if len(hangul) == 1 or row.get("aligned") == "1":
                for pair in zip(hangul, hanja, strict=True):
                    self.readings.setdefault(pair, 0)
            if len(hangul) == 1 and "E" in row.get("flags", ""):
                self.taught.add(word)
            if len(hangul) == 1 and row.get("score"):
                self.readings[word] = float(row["score"])
                self.glosses[word] = ",".join(row.get("gloss", "").split(",")[:3])
            elif 1 < len(hangul) <= LONGEST:
                words.add(word)
                if row.get("rank") == "1":
                    self.preferred.add(word)
        self.listed.update(words)


def read_dictionaries(paths: Sequence[Path]) -> Dictionaries:
    dictionaries = Dictionaries()
    for path in paths:
        rows = [{name.lower(): str(value) for name, value in record.items()} for record in read_records(path)]
        if not all("hangul" in row and "hanja" in row for row in rows):
            raise SeogoError(
                f"{path} is no dictionary: it needs the columns hangul and hanja.",
                f"{path}은(는) 사전이 아닙니다. hangul 열과 hanja 열이 있어야 합니다.",
            )
        dictionaries.add(rows)
    return dictionaries


def compile_dictionaries(dictionaries: Dictionaries) -> Lexicon:
    readings = dict(dictionaries.readings)
    for (syllable, hanja), score in dictionaries.readings.items():
        readings.setdefault((word_initial(syllable), hanja), score)
    words = _standard_words(dictionaries, readings)
    usage: dict[Word, float] = {pair: 0.01 + min(score / 2000, 1) for pair, score in readings.items()}
    for word, listed in words.items():
        for pair in zip(*word, strict=True):
            usage[pair] = usage.get(pair, 0) + (listed > 1) + 0.1 + np.log1p(dictionaries.frequency[word])
    for pair in dictionaries.taught:
        usage[pair] *= 2
    pairs = [("\0", "\0"), *sorted(usage, key=lambda pair: (pair[0], pair not in readings, -usage[pair], pair[1]))]
    numbers = {pair: number for number, pair in enumerate(pairs)}
    spellings = [[numbers[pair] for pair in zip(*word, strict=True)] + [0] * (LONGEST - len(word[0])) for word in words]
    glosses = dictionaries.glosses
    nothing = np.zeros(len(words), dtype=np.uint16)
    return Lexicon(
        syllables=to_codes("".join(syllable for syllable, _ in pairs)),
        hanja=to_codes("".join(hanja for _, hanja in pairs)),
        usage=np.array([usage.get(pair, 0) for pair in pairs], dtype=np.float32),
        regular=np.array([True] + [pair in readings for pair in pairs[1:]]),
        gloss_lines=np.frombuffer("\n".join(glosses.get(pair, "") for pair in pairs).encode(), dtype=np.uint8),
        spellings=np.array(spellings, dtype=np.uint16).reshape(-1, LONGEST),
        listed=np.array(list(words.values()), dtype=np.uint8),
        preferred=np.array([word in dictionaries.preferred for word in words], dtype=np.bool_),
        frequency=np.array([min(dictionaries.frequency[word], 65535) for word in words], dtype=np.uint16),
        historical=nothing,
        modern=nothing,
        embedded=nothing > 0,
    )


def _standard_words(dictionaries: Dictionaries, readings: dict[Word, float]) -> dict[Word, int]:
    """Without spellings that are only a variant of another, and without most irregular readings.

    An irregular reading (菩提 보리) stays where several dictionaries give it, and fewer a regular one.
    """
    best: dict[Word, Word] = {}
    listed = dictionaries.listed
    for word in sorted(listed, key=lambda word: (listed[word], fold(word[1]) == word[1], word)):
        best[word[0], fold(word[1])] = word
    regular = {word for word in best.values() if all(pair in readings for pair in zip(*word, strict=True))}
    support = {word[1]: listed[word] for word in sorted(regular, key=listed.__getitem__)}
    return {w: listed[w] for w in best.values() if w in regular or listed[w] > support.get(w[1], 1)}
