"""A forecast as a teacher gets it: the likeliest words that pass the filters, each with its evidence."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from seogo.charts import escape, sparkline, table
from seogo.errors import Message, SeogoError
from seogo.vocabulary.exam import Exam
from seogo.vocabulary.lexicon import WORD, Level, LevelChoice, Lexicon
from seogo.vocabulary.lists import WordList, left_out
from seogo.vocabulary.method import candidates
from seogo.vocabulary.model import Series

USUAL_LENGTH = 300
HEADINGS = ("#", "Word", "Chance", "History", "Level", "Korean")


@dataclass(frozen=True)
class Example:
    """`form` is the word as the sentence spells it."""

    sentence: str
    exam: str
    form: str

    @property
    def blanked(self) -> str:
        return re.sub(rf"\b{re.escape(self.form)}\b", "__________", self.sentence, flags=re.I)


@dataclass(frozen=True)
class Word:
    """`history` is the uses in an exam in each of the forecast's periods, and `exams` how many exams used the word.

    `root` is the listed word that this one takes its level from, as "really" does from "real".
    """

    word: str
    probability: float
    level: Level
    root: str | None
    korean: str
    exams: int
    history: tuple[float, ...]
    example: Example | None


@dataclass(frozen=True)
class Forecast:
    """`exams` are those known, and `target` is the month of the one forecast."""

    words: tuple[Word, ...]
    exams: tuple[str, ...]
    target: str
    periods: tuple[str, ...]
    method: str
    notices: tuple[Message, ...] = ()

    @property
    def expected(self) -> int:
        """How many of the words the exam is expected to use."""
        return round(sum(word.probability for word in self.words))

    @property
    def summary(self) -> Message:
        count, first, last, size = len(self.exams), self.exams[0], self.exams[-1], len(self.words)
        known = f"{count} exams, from {first} to {last}" if count > 1 else f"one exam, {first}"
        english = f"Knows {known}. Forecasts the next real exam, due in {self.target}."
        korean = f"{first}부터 {last}까지 시험 {count}회를 바탕으로 {self.target}에 치를 다음 본시험을 예측합니다."
        if self.method == "paper":
            return Message(
                f"{english} The figures are the paper's AI scores, which are not calibrated.",
                f"{korean} 수치는 논문의 AI 점수이며 보정된 확률이 아닙니다.",
            )
        return Message(
            f"{english} About {self.expected} of these {size} words should appear in it.",
            f"{korean} 이 {size}개 단어 가운데 약 {self.expected}개가 나올 것으로 봅니다.",
        )

    def rows(self) -> list[tuple[object, ...]]:
        """Under `HEADINGS`."""
        return [
            (rank, word.word, percent(word.probability), sparkline(word.history), word.level, word.korean)
            for rank, word in enumerate(self.words, 1)
        ]

    def __str__(self) -> str:
        return "\n".join([str(self.summary), *("{:>4} {:<16} {:>4} {} {:<10} {}".format(*row) for row in self.rows())])

    def _repr_html_(self) -> str:
        return f"<p>{escape(self.summary)}</p>{table(HEADINGS, self.rows())}"


def percent(probability: float) -> str:
    """Never 0% or 100%: nothing is sure."""
    return "<1%" if probability < 0.005 else ">99%" if probability >= 0.995 else f"{probability:.0%}"


def require_length(top: int) -> None:
    if top < 1:
        raise SeogoError(
            f"A list cannot have {top} words. Ask for 1 or more.", f"단어 수는 {top}일 수 없습니다. 1 이상을 쓰세요."
        )


def make_forecast(
    series: Series,
    top: int | None,
    level: LevelChoice | None,
    known: WordList | None,
    only: WordList | None,
    glossary: Mapping[str, str],
) -> Forecast:
    """A teacher's own screening is kept whole, elementary words too, unless `top` or `level` says otherwise."""
    lexicon, history = series.model.lexicon, series.history
    if top is None:
        top = len(lexicon.entries) if only else USUAL_LENGTH
    require_length(top)
    wanted = lexicon.at_level(level or ("all" if only else "secondary"))
    if only:
        wanted &= np.isin(np.arange(len(wanted)), only.numbers(lexicon))
    else:
        wanted &= candidates(history, lexicon) & (series.probabilities > 0)
    if known:
        wanted[known.numbers(lexicon)] = False
    ranked = np.argsort(-series.probabilities, kind="stable")
    periods, words = describe(series, ranked[wanted[ranked]][:top].tolist(), glossary)
    return Forecast(
        words,
        tuple(exam.name for exam in history.exams),
        history.next_sitting(),
        periods,
        series.model.folder.manifest.method,
        series.notices + (left_out(only, lexicon) if only else ()),
    )


def describe(
    series: Series, numbers: list[int], glossary: Mapping[str, str]
) -> tuple[tuple[str, ...], tuple[Word, ...]]:
    """The periods of the words' histories, and the words."""
    lexicon, history = series.model.lexicon, series.history
    periods, timelines = history.timeline(numbers)
    examples = _examples(history.exams, lexicon, numbers)
    exams = np.count_nonzero(history.counts[:, numbers], axis=0).tolist()
    own = {lexicon.headword(word): korean for word, korean in glossary.items()}
    own |= {word.lower(): korean for word, korean in glossary.items()}
    words = []
    for number, timeline, used_in in zip(numbers, timelines, exams, strict=True):
        entry = lexicon.entries[number]
        words.append(
            Word(
                word=entry.lemma,
                probability=round(float(series.probabilities[number]), 4),
                level=cast(Level, entry.level or "unlisted"),
                root=entry.root or None,
                korean=own.get(entry.lemma) or entry.korean,
                exams=used_in,
                history=tuple(timeline),
                example=examples.get(number),
            )
        )
    return periods, tuple(words)


def _examples(exams: Sequence[Exam], lexicon: Lexicon, numbers: list[int]) -> dict[int, Example]:
    """For each lemma, a whole sentence of a good length from the latest exam that has one."""
    examples: dict[int, Example] = {}
    wanted = {lexicon.entries[number].lemma for number in numbers}
    for exam in reversed(exams):
        useful = [sentence for sentence in exam.sentences if not wanted.isdisjoint(sentence.lemmas)]
        for sentence in sorted(useful, key=lambda sentence: abs(len(sentence.text) - 80)):
            if (lacking := wanted.intersection(sentence.lemmas)) and sentence.quotable:
                for word in WORD.findall(sentence.text):
                    found = lexicon.look_up(word)
                    if len(found) == 1 and (lemma := lexicon.entries[found[0]].lemma) in lacking:
                        examples.setdefault(found[0], Example(sentence.text, exam.name, word))
                        wanted.discard(lemma)
    return examples
