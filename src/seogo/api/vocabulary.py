"""Forecasting exam vocabulary.

Every call takes its history in the same way: the model's exams, or `exams` in their place, and then `add`. Both are
files, folders or what `parse_exam` made. A word list is a file, the words themselves, or what `parse_word_list` made.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path

from seogo import documents
from seogo.documents.packing import read_bytes, suffix_of
from seogo.vocabulary import lists
from seogo.vocabulary.backtest import Backtest, compare_lists, run_backtest
from seogo.vocabulary.companions import WordRecord, make_record
from seogo.vocabulary.exam import Exam, count_exam
from seogo.vocabulary.exports import export_backtest, export_forecast
from seogo.vocabulary.forecast import Forecast, make_forecast
from seogo.vocabulary.lexicon import LevelChoice, Lexicon
from seogo.vocabulary.lists import WordList
from seogo.vocabulary.model import Series, load, open_series

__all__ = [
    "backtest_vocabulary",
    "compare_word_lists",
    "export_backtest",
    "export_forecast",
    "forecast_vocabulary",
    "look_up_word",
    "parse_exam",
    "parse_glossary",
    "parse_word_list",
    "read_exams",
]

File = str | Path
Exams = File | Exam | Iterable[File | Exam]
Words = File | WordList | Iterable[str]
Glossary = File | Mapping[str, str]

_TABLES = (".csv", ".tsv", ".xlsx", ".xls")


def forecast_vocabulary(
    *,
    exams: Exams | None = None,
    add: Exams = (),
    top: int | None = None,
    level: LevelChoice | None = None,
    known: Words | None = None,
    only: Words | None = None,
    glossary: Glossary | None = None,
    model: File | None = None,
) -> Forecast:
    """The words most likely to be in the next real exam: 300 above the elementary level, or all of `only`."""
    known_words, only_words = (None if words is None else _word_list(words) for words in (known, only))
    return make_forecast(_series(exams, add, model), top, level, known_words, only_words, _glossary(glossary))


def backtest_vocabulary(
    *,
    exams: Exams | None = None,
    add: Exams = (),
    top: int = 1300,
    level: LevelChoice = "all",
    since: int | None = None,
    model: File | None = None,
) -> Backtest:
    """Forecast each real exam from the year `since` on, from earlier exams only, and score the first `top` words."""
    return run_backtest(_series(exams, add, model), top, level, since)


def compare_word_lists(
    *books: Words,
    exams: Exams | None = None,
    add: Exams = (),
    top: int | None = None,
    level: LevelChoice = "all",
    since: int | None = None,
    model: File | None = None,
) -> Backtest:
    """Score word books on past exams, each beside forecasts of its own length."""
    return compare_lists(_series(exams, add, model), [_word_list(book) for book in books], top, level, since)


def look_up_word(
    word: str,
    *,
    exams: Exams | None = None,
    add: Exams = (),
    top: int = 15,
    glossary: Glossary | None = None,
    model: File | None = None,
) -> WordRecord:
    """A word's chance and history, and the `top` words that most keep it company."""
    return make_record(_series(exams, add, model), word, top, _glossary(glossary))


def parse_exam(name: str, data: bytes, model: File | None = None) -> Exam:
    """An exam from a file's bytes. `name` says when it was sat, like "2025-11_csat.pdf"."""
    return count_exam(documents.parse_document(name, data), load(model).lexicon)


def parse_word_list(name: str, data: bytes) -> WordList:
    if suffix_of(name) in _TABLES:
        return lists.words_in_table(name, _rows(name, data))
    return lists.words_in_text(name, documents.parse_document(name, data).text)


def parse_glossary(name: str, data: bytes) -> dict[str, str]:
    if suffix_of(name) in _TABLES:
        return lists.glossary_in_table(name, _rows(name, data))
    return lists.glossary_in_text(name, documents.parse_document(name, data).text)


def read_exams(exams: Exams, lexicon: Lexicon) -> list[Exam]:
    found = []
    for exam in [exams] if isinstance(exams, File | Exam) else exams:
        if isinstance(exam, Exam):
            found.append(exam)
            continue
        for path in documents.find_files([Path(exam)]):
            found.append(count_exam(documents.read_document(path), lexicon))
    return found


def _series(exams: Exams | None, add: Exams, model: File | None) -> Series:
    forecaster = load(model)
    instead = None if exams is None else read_exams(exams, forecaster.lexicon)
    return open_series(forecaster, instead, read_exams(add, forecaster.lexicon))


def _rows(name: str, data: bytes) -> lists.Rows:
    table = documents.parse_table(name, data)
    return [table.columns, *table.rows]


def _word_list(words: Words) -> WordList:
    if isinstance(words, File):
        return parse_word_list(Path(words).name, read_bytes(Path(words)))
    return words if isinstance(words, WordList) else WordList("list", tuple(words))


def _glossary(glossary: Glossary | None) -> Mapping[str, str]:
    if isinstance(glossary, File):
        return parse_glossary(Path(glossary).name, read_bytes(Path(glossary)))
    return glossary or {}
