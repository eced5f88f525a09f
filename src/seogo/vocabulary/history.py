"""A series of exams in the order they were sat, and how a model stores it: counts of lemmas, never text."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

import numpy as np
from numpy.typing import NDArray

from seogo.errors import Message
from seogo.models.folder import Model, pack_arrays
from seogo.vocabulary.exam import Exam, month_name
from seogo.vocabulary.lexicon import Lexicon

EXAMS = "exams.npz"
# Two exams share about half their lemmas, and two copies of one nearly all.
SAME_PAPER = 0.85
MOST_BARS = 24


@dataclass(frozen=True, eq=False)
class History:
    """`counts` has a row for each exam and a column for each lemma of the lexicon."""

    exams: tuple[Exam, ...]
    counts: NDArray[np.uint16]

    def before(self, exam: Exam) -> "History":
        earlier = sum(other.month < exam.month for other in self.exams)
        return History(self.exams[:earlier], self.counts[:earlier])

    def sittings(self) -> list[int]:
        """The rows of the real exams. In a series of mocks alone, those are the real thing."""
        return [n for n, exam in enumerate(self.exams) if not exam.mock] or list(range(len(self.exams)))

    def whole(self, rows: Iterable[int]) -> list[int]:
        """Those of the rows that show all of an exam's words. A word list may not, unless the series has no better."""
        lists_only = all(exam.word_list for exam in self.exams)
        return [n for n in rows if lists_only or not self.exams[n].word_list]

    def testable(self) -> list[int]:
        """The rows of the real exams that can be forecast from earlier ones and scored."""
        return [n for n in self.whole(self.sittings()) if self.exams[n].month > self.exams[0].month]

    def next_sitting(self) -> str:
        """The month of the first real exam after all that are known, if the series keeps its rhythm.

        A gap of over a year means that exams are missing from the history.
        """
        months = sorted({self.exams[n].month for n in self.sittings()})
        gap = median_low([min(later - earlier, 12) for earlier, later in pairwise(months)] or [12])
        return month_name(months[-1] + gap * ((self.exams[-1].month - months[-1]) // gap + 1))

    def timeline(self, numbers: list[int]) -> tuple[tuple[str, ...], list[list[float]]]:
        """Periods, and each lemma's uses in an exam of each: exam by exam in a short series, else year by year."""
        labels = np.array([exam.name if len(self.exams) <= MOST_BARS else exam.sat[:4] for exam in self.exams])
        periods = tuple(dict.fromkeys(labels.tolist()))
        counts = self.counts[:, numbers]
        return periods, np.round([counts[labels == period].mean(axis=0) for period in periods], 2).T.tolist()


def build_history(exams: Iterable[Exam], lexicon: Lexicon) -> tuple[History, tuple[Message, ...]]:
    """Another copy of an exam, by its name or by its month and words, takes the earlier copy's place."""
    kept: list[Exam] = []
    notices = []
    for exam in exams:
        for other in [other for other in kept if other.sat == exam.sat]:
            if other.name.lower() == exam.name.lower() or same_words(exam, other):
                kept.remove(other)
                notices.append(
                    Message(
                        f"{exam.name} takes the place of another copy of that exam ({other.name}).",
                        f"{exam.name}은(는) 이미 있는 시험({other.name})과 같아 한 번만 셉니다.",
                    )
                )
        kept.append(exam)
    kept.sort(key=lambda exam: (exam.month, exam.name))
    counts = np.zeros((len(kept), len(lexicon.entries)), np.uint16)
    for row, exam in zip(counts, kept, strict=True):
        known = {lexicon.numbers[lemma]: n for lemma, n in exam.counts.items() if lemma in lexicon.numbers}
        row[list(known)] = np.minimum(list(known.values()), 0xFFFF)
    return History(tuple(kept), counts), tuple(notices)


def same_words(one: Exam, other: Exam) -> bool:
    return len(one.counts.keys() & other.counts.keys()) >= SAME_PAPER * max(len(one.counts), len(other.counts))


def pack_history(history: History) -> bytes:
    fields = {name: np.array([getattr(exam, name) for exam in history.exams]) for name in ("name", "mock", "word_list")}
    return pack_arrays(fields | {"counts": history.counts})


def load_history(model: Model, lexicon: Lexicon) -> History:
    if EXAMS not in model.manifest.hashes:
        return build_history([], lexicon)[0]
    arrays, lemmas = model.arrays(EXAMS), np.array(list(lexicon.numbers), object)
    exams = []
    for name, mock, word_list, row in zip(*(arrays[k] for k in ("name", "mock", "word_list", "counts")), strict=True):
        counts = dict(zip(lemmas[row > 0], row[row > 0].tolist(), strict=True))
        exams.append(Exam(str(name), name[:7], bool(mock), bool(word_list), counts))
    return History(tuple(exams), arrays["counts"])
