import io
import re
import sqlite3
import zipfile
from contextlib import closing

import pytest

import seogo
from seogo.api.vocabulary import backtest_vocabulary, export_backtest, export_forecast, parse_exam
from seogo.documents import parse_table

HOSTILE = "=1+1 <script>뜻</script>"


@pytest.fixture(scope="module")
def forecast():
    exam = parse_exam("2025-06_mock.txt", b"New theories provide evidence and abandon old beliefs & <habits> too.")
    words = ["provide", "theory", "evidence", "abandon", "belief", "volcano"]
    return seogo.forecast_vocabulary(add=exam, only=words, glossary={"abandon": HOSTILE})


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_table_has_every_word_in_order(forecast, kind):
    data = export_forecast(forecast, kind)
    rows = parse_table(f"words.{kind}", data).rows
    assert [(row[1], float(row[3])) for row in rows] == [(word.word, word.probability) for word in forecast.words]
    assert rows[0][2] == "제공하다"
    assert data.startswith(b"\xef\xbb\xbf") == (kind == "csv")


@pytest.mark.parametrize("kind", ["html", "quiz"])
def test_users_text_stays_text_in_a_page(forecast, kind):
    page = export_forecast(forecast, kind, "ko").decode()
    assert "&lt;script&gt;뜻" in page
    assert "<script>" not in page and "<habits>" not in page


def test_a_quiz_asks_each_word_once_and_its_key_answers_in_order(forecast):
    page = export_forecast(forecast, "quiz").decode()
    sheet, key = page.split('class="key"')
    questions, answers = re.findall("<li><span>(.*?)</span>", sheet), re.findall("<li>(.*?)</li>", key)
    assert len(questions) == len(answers) == 6
    for question, answer in zip(questions, answers, strict=True):
        word = next(w for w in forecast.words if w.word == question or w.korean[:4] in question)
        assert answer not in question
        assert answer.startswith(word.korean[:4] if question == word.word else word.word[:5])
    assert page == export_forecast(forecast, "quiz").decode() != export_forecast(forecast, "quiz", seed=1).decode()


def test_an_anki_deck_has_a_card_for_each_word(forecast):
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(zipfile.ZipFile(io.BytesIO(export_forecast(forecast, "apkg"))).read("collection.anki2"))
        rows = database.execute("select flds from notes join cards on nid = notes.id order by due").fetchall()
    cards = dict(row[0].split("\x1f")[:2] for row in rows)
    assert list(cards) == [word.word for word in forecast.words]
    assert cards["abandon"] == "=1+1 &lt;script&gt;뜻&lt;/script&gt;"


def test_the_backtest_page_has_the_calibration_plot(folder):
    page = export_backtest(backtest_vocabulary(exams=folder, since=2024), "html").decode()
    assert "<title>Calibration</title>" in page and "2024-05_final" in page
