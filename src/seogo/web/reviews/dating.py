"""Reviewing dates. A change's key is a document's number, and its value the scholar's own year or range."""

import re
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from seogo.api.dating import date
from seogo.charts import BLUE, GREY, ORANGE, Axis, Line, chart
from seogo.dating import report
from seogo.dating.result import Dating, Spelling
from seogo.dating.wording import wording
from seogo.documents import parse_table, table_bytes
from seogo.documents.table import find_column
from seogo.errors import Language, Message, SeogoError, require_choice
from seogo.web.reviews.review import (
    MOST_FILES,
    Download,
    Options,
    Order,
    Review,
    Reviewed,
    Wish,
    is_index,
    old_syllables,
    training_file,
)
from seogo.web.store import Draft, File

MOST_DOCUMENTS = 2000
_TABLES = (".csv", ".tsv", ".xlsx", ".json", ".jsonl")
_DATING = TypeAdapter(Dating)
_VERDICT = re.compile(r"([1-9][0-9]{2,3})(?:-([1-9][0-9]{2,3}))?")


def _draft(order: Order) -> Draft:
    texts, notices = list[tuple[str, str]](), list[Message]()
    for file in order.files:
        document = order.options.read(file)
        notices += [Message(*(f"{file.name}: {words}" for words in notice)) for notice in document.notices]
        texts += _rows(file, order.options) if document.suffix in _TABLES else [(file.name, document.text)]
    if len(texts) > MOST_DOCUMENTS:
        raise SeogoError(
            f"One timeline takes {MOST_DOCUMENTS:,} documents, not {len(texts):,}. Split them, or use `seogo date`.",
            f"한 연표에는 문서를 {MOST_DOCUMENTS:,}개까지 놓을 수 있습니다. 나누어 넣거나 `seogo date`를 쓰세요.",
        )
    documents = []
    for done, (name, text) in enumerate(texts):
        order.progress(done / len(texts))
        english, korean = date(text, along=True, model=order.model), date(text, model=order.model, language="ko")
        remarks = {"reason": korean.reason, "note": korean.note}
        documents.append({"name": name, "dating": english, "korean": remarks, "shapes": old_syllables(text)})
    return {"documents": documents, "notices": notices}


def _rows(file: File, options: Options) -> list[tuple[str, str]]:
    """Each row of a table is a document of its own."""
    table = parse_table(*file, options.reading)
    column = find_column(file.name, table.columns, options.reading.column)
    return [(f"{file.name}#{number}", row[column]) for number, row in enumerate(table.rows, 1)]


def _allows(draft: Draft, key: str, value: str) -> bool:
    years = _VERDICT.fullmatch(value)
    in_order = bool(years and int(years[1]) <= int(years[2] or years[1]))
    return is_index(key, len(draft["documents"])) and (in_order or not value)


def _dating(document: dict[str, Any], language: Language) -> Dating:
    dating = _DATING.validate_python(document["dating"])
    return replace(dating, language="ko", **document["korean"]) if language == "ko" else dating


def _charts(draft: Draft, row: int, language: Language) -> dict[str, str]:
    """The timeline of all documents, and of one its decades, its sections and each spelling's curve."""
    named = [(document["name"], _dating(document, language)) for document in draft["documents"]]
    charts: dict[str, str] = {}
    if len(named) > 1 and any(dating.year for _, dating in named):
        charts["timeline"] = report.timeline_chart(named)
    for _, dating in named[row : row + 1]:
        if dating.year:
            charts["decades"] = report.decades_chart(dating)
        if sum(section.year is not None for section in dating.sections) > 1:
            charts["sections"] = report.sections_chart(dating)
        charts |= {f"spelling {n}": _curve(dating, each) for n, each in enumerate(dating.earlier + dating.later)}
    return charts


def _curve(dating: Dating, spelling: Spelling) -> str:
    say = wording(dating.language, dating.units)
    years, rates = [use.year for use in spelling.use], [use.per_thousand for use in spelling.use]
    return chart(
        Line([dating.year or 0] * 2, [0, max(rates)], GREY, dashed=True),
        Line(years, rates, ORANGE if spelling.pull > 0 else BLUE, say("use")),
        title=f"{spelling.form}: {say('use')}",
        x=Axis(limits=(years[0], years[-1])),
        y=Axis(),
        width=340,
        height=170,
    )


def _export(reviewed: Reviewed, wish: Wish, language: Language) -> Download:
    require_choice("kind", wish.kind, ("html", "xlsx", "csv", "training"))
    named = [(document["name"], _dating(document, language)) for document in reviewed.draft["documents"]]
    decided = dict(reviewed.changes)
    verdicts = [decided.get(str(row), "") for row in range(len(named))]
    if wish.kind == "training":
        records = (
            {"title": name, "text": dating.text, "year": verdict}
            for (name, dating), verdict in zip(named, verdicts, strict=True)
            if verdict
        )
        return training_file("dating", records, Message("Enter a document's year.", "문서의 연도를 입력하세요."))
    if wish.kind == "html":
        yours = Message("{} (your date: {})", "{} (직접 정한 연대: {})").said_in(language)
        titled = [(yours.format(name, v) if v else name, d) for (name, d), v in zip(named, verdicts, strict=True)]
        return Download("dating.html", report.report(titled).encode())
    rows = [
        (name, dating.year, *(dating.interval or (None, None)), dating.reason, verdict)
        for (name, dating), verdict in zip(named, verdicts, strict=True)
    ]
    columns = ("source", "year", "low", "high", "reason", "reviewed_year")
    return Download(f"dating.{wish.kind}", table_bytes(wish.kind, columns, rows))


REVIEW = Review("dating", range(1, MOST_FILES + 1), _draft, _allows, _export, _charts)
