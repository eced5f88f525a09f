"""Reviewing a forecast. The key "known WORD" strikes a word if its value is "yes"; "korean WORD" gives its gloss."""

from dataclasses import replace

from pydantic import TypeAdapter

from seogo.api.vocabulary import backtest_vocabulary, export_backtest, export_forecast, forecast_vocabulary, parse_exam
from seogo.errors import Language
from seogo.vocabulary.backtest import Backtest
from seogo.vocabulary.forecast import Forecast
from seogo.vocabulary.report import calibration_chart
from seogo.web.reviews.review import MOST_FILES, Download, Order, Review, Reviewed, Wish
from seogo.web.store import Draft

_FORECAST, _BACKTEST = TypeAdapter(Forecast), TypeAdapter(Backtest)


def _draft(order: Order) -> Draft:
    exams, options = [], order.options
    for done, file in enumerate(order.files):
        order.progress(0.5 * done / len(order.files))
        exams.append(parse_exam(*file, order.model))
    forecast = forecast_vocabulary(add=exams, top=options.top, level=options.level, model=order.model)
    order.progress(0.6)
    backtest = backtest_vocabulary(add=exams, top=options.top, level=options.level, model=order.model)
    return {
        "forecast": forecast,
        "backtest": backtest,
        "summaries": {"forecast": forecast.summary, "backtest": backtest.summary},
        "notices": forecast.notices,
    }


def _allows(draft: Draft, key: str, value: str) -> bool:
    """A word may have left the list since new exams came, and may come back."""
    return key.startswith("korean ") or (key.startswith("known ") and value in ("yes", ""))


def _charts(draft: Draft, row: int, language: Language) -> dict[str, str]:
    return {"calibration": calibration_chart(_BACKTEST.validate_python(draft["backtest"]), language)}


def _export(reviewed: Reviewed, wish: Wish, language: Language) -> Download:
    if wish.kind == "backtest":
        backtest = _BACKTEST.validate_python(reviewed.draft["backtest"])
        return Download("backtest.xlsx", export_backtest(backtest, "xlsx", language))
    forecast, decided = _FORECAST.validate_python(reviewed.draft["forecast"]), dict(reviewed.changes)
    listed = {word.word: word for word in forecast.words if not decided.get(f"known {word.word}")}
    words = tuple(
        replace(listed[word], korean=decided.get(f"korean {word}", listed[word].korean))
        for word in dict.fromkeys(listed if wish.words is None else wish.words)
        if word in listed
    )
    data = export_forecast(replace(forecast, words=words), wish.kind, language)
    return Download(f"vocabulary-{forecast.target}.{wish.kind.replace('quiz', 'quiz.html')}", data)


REVIEW = Review("vocabulary", range(MOST_FILES + 1), _draft, _allows, _export, _charts)
