"""Results as the bytes of a file."""

import json
from collections.abc import Iterable
from typing import Literal, get_args

from seogo import documents
from seogo.charts import sparkline
from seogo.errors import Language, require_choice
from seogo.vocabulary import backtest, report
from seogo.vocabulary.anki import anki_deck
from seogo.vocabulary.backtest import Backtest, Score
from seogo.vocabulary.forecast import Forecast, Word

ForecastKind = Literal["csv", "tsv", "xlsx", "apkg", "html", "quiz", "jsonl", "txt"]
BacktestKind = Literal["csv", "tsv", "xlsx", "html", "jsonl"]
COLUMNS = ("rank", "word", "korean", "probability", "level", "exams", "history", "example", "example_exam")


def export_forecast(forecast: Forecast, kind: str, language: Language = "en", seed: int = 0) -> bytes:
    """`kind` is a `ForecastKind`: a file's suffix, or "quiz" for an HTML quiz whose order `seed` decides."""
    require_choice("The output's type", kind, get_args(ForecastKind))
    match kind:
        case "apkg":
            return anki_deck(forecast)
        case "html":
            return report.list_page(forecast, language).encode()
        case "quiz":
            return report.quiz_page(forecast, language, seed).encode()
        case "jsonl":
            return _json_lines(forecast.words)
        case "txt":
            return f"{forecast}\n".encode()
    rows = [
        [
            *(rank, word.word, word.korean, word.probability, word.level, word.exams, sparkline(word.history)),
            *((word.example.sentence, word.example.exam) if word.example else ("", "")),
        ]
        for rank, word in enumerate(forecast.words, 1)
    ]
    return documents.table_bytes(f".{kind}", COLUMNS, rows)


def export_backtest(result: Backtest, kind: str, language: Language = "en") -> bytes:
    """`kind` is a `BacktestKind`. The means come first, with "mean" for their exam."""
    require_choice("The output's type", kind, get_args(BacktestKind))
    scores = [*result.means, *result.scores]
    if kind == "html":
        return report.backtest_page(result, language).encode()
    if kind == "jsonl":
        return _json_lines(scores)
    return documents.table_bytes(f".{kind}", backtest.HEADINGS, [score.row() for score in scores])


def _json_lines(items: Iterable[Word | Score]) -> bytes:
    return "".join(json.dumps(item, default=vars, ensure_ascii=False) + "\n" for item in items).encode()
