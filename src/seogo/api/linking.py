"""Linking catalogue records across languages."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from seogo.documents import Reading, Table, read_table
from seogo.errors import SeogoError
from seogo.linking.linker import Linker
from seogo.linking.records import Catalogue, Columns, Record, make_catalogue
from seogo.linking.report import linked_table
from seogo.linking.results import Candidate, Evidence, Link, Linkage
from seogo.text.revision import Progress

__all__ = [
    "Candidate",
    "Catalogue",
    "Columns",
    "Evidence",
    "Link",
    "Linkage",
    "Linker",
    "Record",
    "link",
    "linked_table",
    "open_catalogue",
]

Named = Mapping[str, str | None]


def link(
    left: object,
    right: object,
    *,
    top: int = 5,
    one_to_one: bool = False,
    left_columns: Named | None = None,
    right_columns: Named | None = None,
    model: str | Path | None = None,
    progress: Progress | None = None,
) -> Linkage:
    """For each left record, the `top` likeliest right records and a decision: match, review or none.

    A catalogue is a file's path, a pandas or polars frame, a list of dictionaries, or a list of titles. Its columns are
    recognised by their headings, or named: `left_columns={"title": "작품명", "date": None}`. With `one_to_one`, no
    right record is given to two left ones. `progress` is called with the share done, and may raise to cancel.
    """
    lefts, rights = open_catalogue(left, left_columns, name="left"), open_catalogue(right, right_columns, name="right")
    return Linker(rights, model).link(lefts, top=top, one_to_one=one_to_one, progress=progress)


def open_catalogue(
    data: object, columns: Named | None = None, *, name: str = "The catalogue", encoding: str | None = None
) -> Catalogue:
    """The records of anything that `link` takes, or of a `documents.Table`. Its `columns` say which were used."""
    if isinstance(data, Catalogue) and not columns:
        return data
    if isinstance(data, Catalogue):
        return make_catalogue(data.source, data.headings, data.rows, columns)
    if isinstance(data, str | os.PathLike):
        data = read_table(Path(data), Reading(encoding))
    table = data if isinstance(data, Table) else _table(name, data)
    return replace(make_catalogue(table.source, table.columns, table.rows, columns), notices=table.notices)


def _table(name: str, data: Any) -> Table:
    rows: Iterable[Iterable[object]]
    if hasattr(data, "iter_rows"):  # polars
        headings, rows = data.columns, data.iter_rows()
    elif hasattr(data, "itertuples"):  # pandas
        frame = data.reset_index() if data.index.name and data.index.name not in data.columns else data
        headings, rows = frame.columns, frame.astype(object).where(frame.notna(), None).itertuples(index=False)
    elif isinstance(data, Iterable) and not isinstance(data, Mapping | bytes):
        items = [_as_mapping(name, item) for item in data]
        headings = list(dict.fromkeys(heading for item in items for heading in item)) or ["title"]
        rows = ([item.get(heading) for heading in headings] for item in items)
    else:
        raise _not_a_catalogue(name, data)
    return Table(name, [str(heading) for heading in headings], [[_text(cell) for cell in row] for row in rows])


def _as_mapping(name: str, item: object) -> Mapping[str, object]:
    if isinstance(item, Record):
        return asdict(item)
    if isinstance(item, Mapping):
        return item
    if isinstance(item, str | float | None):
        return {"title": item}
    raise _not_a_catalogue(name, item)


def _text(cell: object) -> str:
    """A frame holds a missing value as NaN, and then its whole numbers as floats."""
    if isinstance(cell, float):
        return "" if math.isnan(cell) else str(int(cell)) if cell.is_integer() else str(cell)
    return "" if cell is None else str(cell)


def _not_a_catalogue(name: str, value: object) -> SeogoError:
    kind = type(value).__name__
    return SeogoError(
        f"{name} cannot be read from {kind}. Give a path, a data frame, a list of dictionaries or a list of titles.",
        f"{name}을(를) {kind}에서 읽을 수 없습니다. 경로, 데이터 프레임, 사전의 목록이나 제목의 목록을 넣으세요.",
    )
