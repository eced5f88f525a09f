"""What the routes of the jobs take, and what those that edit text give."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from seogo.api.hanja import MIN_CONFIDENCE
from seogo.hanja import styles
from seogo.hanja.features import Preset
from seogo.linking.linker import MOST_CANDIDATES
from seogo.punctuation import choices
from seogo.text.edits import Edit
from seogo.vocabulary.lexicon import LevelChoice

MAX_CHARACTERS = 5_000_000

Text = Annotated[str, Field(max_length=MAX_CHARACTERS)]
Rows = list[Annotated[str, Field(description="A title")] | dict[str, str | int | float | None]]
Headings = Annotated[
    dict[str, str | None], Field(description="The heading for id, title, series, artist, date, number")
]


class Shape(BaseModel):
    """A misspelt option is refused, not ignored."""

    model_config = ConfigDict(extra="forbid", str_max_length=MAX_CHARACTERS)


class PunctuateRequest(Shape):
    text: Text = Field(examples=["學而時習之不亦說乎"])
    marks: choices.Style = "seven"
    redo: bool = False
    wrapped: bool | None = None


class _Conversion(Shape):
    style: styles.Style = "replace"
    annotate: styles.Annotate = "all"
    dictionary: dict[str, str | None] = Field({}, description="From Hangul to Hanja, or to null: never convert")


class HanjaRequest(_Conversion):
    text: Text = Field(examples=["대한민국은 민주공화국이다."])
    preset: Preset = "modern"
    min_confidence: float = Field(MIN_CONFIDENCE, ge=0, le=1)


class HangulRequest(_Conversion):
    text: Text = Field(examples=["音樂과 快樂"])
    north: bool = False


class DateRequest(Shape):
    text: Text
    along: bool = False


class LinkRequest(Shape):
    left: Rows = Field(examples=[[{"id": "1", "title": "神奈川沖浪裏", "artist": "葛飾北斎"}]])
    right: Rows = Field(examples=[["Under the Wave off Kanagawa", "Night Snow at Kambara"]])
    top: int = Field(5, ge=1, le=MOST_CANDIDATES)
    one_to_one: bool = False
    left_columns: Headings = Field({}, examples=[{}])
    right_columns: Headings = Field({}, examples=[{}])


class ExamText(Shape):
    name: str = Field(description="It says when the exam was sat", examples=["2025-11_csat"])
    text: Text


class ExamsRequest(Shape):
    exams: list[ExamText] | None = Field(None, description="In place of the model's exams", examples=[None])
    add: list[ExamText] = Field([], examples=[[]])


class ForecastRequest(ExamsRequest):
    top: int | None = Field(None, ge=1, examples=[20])
    level: LevelChoice | None = None
    known: list[str] | None = Field(None, examples=[None])
    only: list[str] | None = Field(None, examples=[None])
    glossary: dict[str, str] = Field({}, examples=[{}])


class BacktestRequest(ExamsRequest):
    top: int = Field(1300, ge=1)
    level: LevelChoice = "all"
    since: int | None = Field(None, ge=1900, le=2100, examples=[2020])


class Revised(BaseModel):
    """`result` is `text` with the edits applied. Spans count code points, not UTF-16 units."""

    text: str
    result: str
    edits: list[Edit]
    notices: list[tuple[str, str]] = Field(description="Each in English and in Korean")
