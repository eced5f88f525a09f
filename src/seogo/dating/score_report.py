"""An evaluation as tables, and as a page with the plot of predicted against actual years."""

from dataclasses import astuple
from typing import NamedTuple

from seogo.charts import GREY, Axis, Line, Markup, Points, chart, page, table
from seogo.dating.metrics import LEEWAY, Evaluation, Score

_SCORE = ["works", "MAE", "MAE by document", "RMS", "bias", "Q1", "median", "Q3", "covered", "width", "refused"]


class Sheet(NamedTuple):
    title: str
    headings: list[str]
    rows: list[tuple[object, ...]]


def sheets(evaluation: Evaluation) -> list[Sheet]:
    every = [
        Sheet("Error in years, by size of text", ["size", *_SCORE], [(s.size, *_cells(s)) for s in evaluation.sizes]),
        Sheet("By century", ["century", *_SCORE], [(s.group, *_cells(s)) for s in evaluation.centuries]),
        Sheet(
            "By genre, unscored documents too", ["genre", *_SCORE], [(s.group, *_cells(s)) for s in evaluation.genres]
        ),
        Sheet(
            "Documents known only to a range",
            ["work", "from", "to", "documents", "median year", "inside", f"within {LEEWAY} years"],
            list(map(astuple, evaluation.ranges)),
        ),
        Sheet(
            "Volumes of one novel",
            ["work", "volumes", "median year", "earliest", "latest", "mean deviation"],
            list(map(astuple, evaluation.volumes)),
        ),
    ]
    return [sheet for sheet in every if sheet.rows]


def plot(evaluation: Evaluation) -> Markup:
    actual, predicted = [point[1] for point in evaluation.points], [point[2] for point in evaluation.points]
    ends = [min(actual + predicted, default=0), max(actual + predicted, default=1)]
    return chart(
        Line(ends, ends, GREY, dashed=True),
        Points(actual, predicted, notes=[f"{title}: {year} → {guess}" for title, year, guess in evaluation.points]),
        title="Predicted against actual year",
        x=Axis("Actual year"),
        y=Axis("Predicted year"),
        width=560,
        height=520,
    )


def score_page(evaluation: Evaluation) -> Markup:
    tables = (f"<h2>{sheet.title}</h2>{table(sheet.headings, sheet.rows)}" for sheet in sheets(evaluation))
    return page("Dating: evaluation", "\n".join([plot(evaluation), *tables]))


def _cells(s: Score) -> tuple[object, ...]:
    return s.works, s.mae, s.mae_by_document, s.rms, s.bias, *map(int, s.quartiles), s.covered, s.width, s.refused
