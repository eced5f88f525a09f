from dataclasses import replace

import pytest

import seogo
from seogo import SeogoError
from seogo.api.vocabulary import backtest_vocabulary, compare_word_lists, parse_exam


def test_each_exam_is_forecast_from_earlier_ones_only(invented):
    exams = invented[0][:5]
    score = backtest_vocabulary(exams=exams, top=500, since=2004).scores[0]
    listed = {word.word for word in seogo.forecast_vocabulary(exams=exams[:3], top=500, level="all").words}
    hits = len(listed & exams[3].counts.keys())
    assert (score.exam, score.name) == ("2004-03_final", "Seogo")
    assert (score.precision, score.coverage) == (round(hits / 500, 4), round(hits / len(exams[3].counts), 4))


def test_the_other_paper_of_the_same_month_is_not_earlier():
    texts = {"2020-11_a": "comet", "2021-11_a": "glacier volcano", "2021-11_b": "glacier telescope"}
    exams = [parse_exam(f"{name}.txt", text.encode()) for name, text in texts.items()]
    assert {score.precision for score in backtest_vocabulary(exams=exams, top=1).scores} == {0}


def test_mocks_and_bare_word_lists_are_not_scored(invented):
    first, second, third, fourth = invented[0][:4]
    exams = [first, replace(second, mock=True), replace(third, word_list=True), fourth]
    assert backtest_vocabulary(exams=exams).exams == (fourth.name,)
    with pytest.raises(SeogoError, match="No real exam has an earlier exam"):
        backtest_vocabulary(exams=exams[:3])


def test_the_bundled_backtest_has_the_papers_method_and_seogo_beats_it():
    result = backtest_vocabulary(since=2023)
    ours, frequency, paper = result.means
    assert [score.name for score in result.means] == ["Seogo", "past frequency", "paper (LSTM)"]
    assert paper.precision < ours.precision < 0.55
    assert ours.brier < min(frequency.brier, paper.brier)
    assert all(abs(b.forecast - b.observed) < 0.08 for b in result.calibration if b.name == "Seogo")


def test_a_word_book_is_scored_beside_lists_of_its_own_length(folder):
    result = compare_word_lists(["comets", "tiger", "the", "read", "comet"], exams=folder, since=2024)
    book, ours, frequency = result.means
    # The exam uses 8 lemmas, and the book's hits are its first and third words.
    assert (book.precision, book.coverage, book.brier) == (0.6667, 0.25, None)
    assert book.average_precision == round((1 / 1 + 2 / 3) / 8, 4)
    assert book.words == ours.words == frequency.words == 3
    assert frequency.precision == 1
