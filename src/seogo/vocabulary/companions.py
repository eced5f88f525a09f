"""One word's record, and the words that share its sentences: the paper's correlation analysis."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import combinations_with_replacement

import numpy as np

from seogo.charts import escape, sparkline, table
from seogo.errors import Message, SeogoError
from seogo.models.folder import Model, pack_arrays
from seogo.vocabulary.forecast import Word, describe, percent, require_length
from seogo.vocabulary.history import History
from seogo.vocabulary.lexicon import Lexicon
from seogo.vocabulary.model import Series

PAIRS = "pairs.npz"
HEADINGS = ("Shares sentences with", "Sentences", "Correlation")
# One shared sentence is no pattern, and such pairs would say too much of the sentence itself.
LEAST_SHARED = 2
LONGEST_SENTENCE = 60  # lemmas; anything longer is a list


@dataclass(frozen=True)
class Companion:
    """`correlation` is the phi coefficient of the two words' presence in sentences."""

    word: str
    sentences: int
    correlation: float


@dataclass(frozen=True)
class WordRecord:
    """`uses` has the word's count in each known exam, and `periods` names the steps of its `history`."""

    word: Word
    target: str
    periods: tuple[str, ...]
    uses: dict[str, int]
    companions: tuple[Companion, ...]
    notices: tuple[Message, ...] = ()

    def lines(self) -> list[str]:
        word = self.word
        used = [f"{exam} ×{count}" for exam, count in self.uses.items() if count]
        return [
            f"{word.word}  {word.korean}".rstrip(),
            f"Level: {word.level}" + (f", from {word.root}" if word.root else ""),
            f"Chance in {self.target}: {percent(word.probability)}",
            f"History: {self.periods[0]} {sparkline(word.history)} {self.periods[-1]}",
            f"In {word.exams} of {len(self.uses)} exams" + (f"; latest: {', '.join(used[::-1][:5])}" if used else ""),
            *([f"Example: {word.example.sentence} ({word.example.exam})"] if word.example else []),
        ]

    def rows(self) -> list[tuple[str, int, float]]:
        """Under `HEADINGS`."""
        return [(companion.word, companion.sentences, companion.correlation) for companion in self.companions]

    def __str__(self) -> str:
        shared = ", ".join(f"{companion.word} ({companion.sentences})" for companion in self.companions)
        return "\n".join([*self.lines(), f"{HEADINGS[0]}: {shared or 'nothing twice'}"])

    def _repr_html_(self) -> str:
        return f"<p>{'<br>'.join(map(escape, self.lines()))}</p>{table(HEADINGS, self.rows())}"


def make_record(series: Series, word: str, top: int, glossary: Mapping[str, str]) -> WordRecord:
    lexicon, history = series.model.lexicon, series.history
    require_length(top)
    lemma = lexicon.headword(word)
    if lemma not in lexicon.numbers:
        close = ", ".join(get_close_matches(lemma, [known for known in lexicon.numbers if known[0] == lemma[:1]]))
        raise SeogoError(
            f"{word!r} is a function word, a name, a phrase or unknown, so it is not counted."
            + (close and f" Similar words: {close}."),
            f"{word!r}은(는) 기능어, 고유 명사, 구 또는 모르는 단어여서 세지 않습니다."
            + (close and f" 비슷한 단어: {close}."),
        )
    number = lexicon.numbers[lemma]
    periods, (described,) = describe(series, [number], glossary)
    uses = dict(zip((exam.name for exam in history.exams), history.counts[:, number].tolist(), strict=True))
    pairs = _tally(None if series.replaced else series.model.folder, history, lexicon, number)
    return WordRecord(
        described, history.next_sitting(), periods, uses, _rank(pairs, lexicon, number)[:top], series.notices
    )


@dataclass
class _Tally:
    """How many sentences hold each pair of lemmas, the lower number first. A lemma paired with itself is its total."""

    months: set[str]
    sentences: int
    pairs: Counter[tuple[int, int]]


def pack_pairs(start: Model | None, history: History, lexicon: Lexicon) -> bytes:
    tally = _tally(start, history, lexicon)
    kept = sorted((*pair, n) for pair, n in tally.pairs.items() if n >= LEAST_SHARED or pair[0] == pair[1])
    return pack_arrays(
        {
            "months": np.array(sorted(tally.months), str),
            "sentences": np.array(tally.sentences),
            "pairs": np.array(kept, np.int32).reshape(-1, 3).T.copy(),
        }
    )


def _tally(stored: Model | None, history: History, lexicon: Lexicon, of: int | None = None) -> _Tally:
    """A model's pairs and those of the exams that it has not seen. With `of`, only what that lemma needs."""
    tally = _Tally(set(), 0, Counter())
    if stored and PAIRS in stored.manifest.hashes:
        arrays = stored.arrays(PAIRS)
        first, second, _ = pairs = arrays["pairs"]
        rows = pairs.T if of is None else pairs.T[(first == of) | (second == of) | (first == second)]
        counted = Counter({(one, other): n for one, other, n in rows.tolist()})
        tally = _Tally(set(arrays["months"].tolist()), int(arrays["sentences"]), counted)
    for exam in [exam for exam in history.exams if exam.sentences and exam.sat not in tally.months]:
        tally.months.add(exam.sat)
        tally.sentences += len(exam.sentences)
        for sentence in exam.sentences:
            numbers = sorted({lexicon.numbers[lemma] for lemma in sentence.lemmas if lemma in lexicon.numbers})
            if len(numbers) <= LONGEST_SENTENCE and (of is None or of in numbers):
                tally.pairs.update(combinations_with_replacement(numbers, 2))
            else:
                tally.pairs.update(zip(numbers, numbers, strict=True))
    return tally


def _rank(tally: _Tally, lexicon: Lexicon, number: int) -> tuple[Companion, ...]:
    total, own = tally.sentences, tally.pairs[number, number]
    found = []
    for pair, shared in tally.pairs.items():
        if number in pair and (other := sum(pair) - number) != number and shared >= LEAST_SHARED:
            its = tally.pairs[other, other]
            phi = (total * shared - own * its) / ((own * its * (total - own) * (total - its)) ** 0.5 or 1)
            found.append(Companion(lexicon.entries[other].lemma, shared, round(phi, 3)))
    # Discounting one sentence keeps two rare words that met twice from the top.
    return tuple(sorted(found, key=lambda c: (-c.correlation * (c.sentences - 1) / c.sentences, c.word)))
