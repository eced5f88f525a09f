"""Reading xlsx and xls workbooks, and writing new ones."""

import datetime
import io
import math
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real

import python_calamine

from seogo.documents import refusals
from seogo.documents.document import Document, Written
from seogo.documents.packing import Package
from seogo.documents.table import (
    Grid,
    Rows,
    Table,
    column_document,
    find_column,
    fold,
    result_column,
    wanted_names,
)
from seogo.documents.worksheet import add_columns, require_bounded
from seogo.errors import Message, SeogoError

MAX_CELL_UNITS, MAX_ROWS = 32_767, 1_048_576  # Excel's own
_FROM_XLS = Message(
    "An xls workbook is written as xlsx, with its values but without its formatting or formulas.",
    "xls 통합 문서는 서식과 수식 없이 값만 xlsx로 저장됩니다.",
)


class Workbook:
    """`package` is None for the old binary format."""

    def __init__(self, source: str, data: bytes, package: Package | None) -> None:
        self.source, self._package = source, package
        if package:
            require_bounded(package)
        self._values, self._hidden = _load(source, data)

    def grids(self, column: str | None) -> dict[str, Grid]:
        sheets = {name: _as_text(rows) for name, rows in self._values.items() if name not in self._hidden}
        filled = {name: cells for name, cells in sheets.items() if any("".join(row).strip() for row in cells)}
        return {name: Grid.of(self.source, cells, column) for name, cells in (filled or {"": []}).items()}

    def table(self, column: str | None) -> Table:
        """The sheet with most in it, together with any that have the same columns."""
        tables = {name: grid.table() for name, grid in self.grids(column).items()}
        main = max(tables.values(), key=lambda table: len(table.columns) * (len(table.rows) + 1))
        read = [name for name, table in tables.items() if table.columns == main.columns]
        rows = [row for name in read for row in tables[name].rows]
        return Table(self.source, main.columns, rows, _left_out([name for name in tables if name not in read]))

    def document(self, column: str | None) -> Document:
        """The column in every sheet that has it."""
        every, wanted = self.grids(column), wanted_names(column)
        grids = {name: grid for name, grid in every.items() if not wanted.isdisjoint(map(fold, grid.columns))}
        places = {name: find_column(self.source, grid.columns, column) for name, grid in (grids or every).items()}
        texts = {name: grid.texts(places[name]) for name, grid in grids.items()}

        def store(results: list[str]) -> Written:
            remaining = map(_fitting, results)
            added = {
                name: {grid.header: result_column(grid.columns)} | dict(zip(texts[name], remaining, strict=False))
                for name, grid in grids.items()
            }
            return self._with_columns({name: place + 1 for name, place in places.items()}, added)

        cells = [cell for sheet in texts.values() for cell in sheet.values()]
        return column_document(self.source, cells, store, ".xlsx", _left_out([n for n in every if n not in grids]))

    def _with_columns(self, places: dict[str, int], added: dict[str, dict[int, str]]) -> Written:
        notices: tuple[Message, ...] = (_FROM_XLS,)
        if self._package:
            data, places, notices = add_columns(self._package, places, added)
        expected = dict(self._values)
        for name, place in places.items():
            expected[name] = [
                [*row[:place], *[""] * (place - len(row)), added[name].get(number, ""), *row[place:]]
                for number, row in enumerate(expected[name])
            ]
        if not self._package:
            data = workbook_bytes(expected)
        if _filled(_load(self.source, data)[0]) != _filled(expected):
            raise refusals.not_written(self.source)
        return Written(data, notices)


def workbook_bytes(sheets: Mapping[str, Iterable[Sequence[object]]]) -> bytes:
    import xlsxwriter

    written = io.BytesIO()
    with xlsxwriter.Workbook(written, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        # A fixed date, so that the same table always gives the same bytes.
        book.set_properties({"created": datetime.datetime(2000, 1, 1)})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                if number == MAX_ROWS:
                    raise SeogoError(
                        f"A worksheet holds at most {MAX_ROWS:,} rows. Write CSV instead.",
                        f"워크시트에는 {MAX_ROWS:,}행까지만 담을 수 있습니다. CSV로 저장하세요.",
                    )
                for place, value in enumerate(row):
                    if isinstance(value, bool | datetime.date | datetime.time | datetime.timedelta):
                        sheet.write(number, place, value)
                    elif isinstance(value, Real) and math.isfinite(value):
                        sheet.write_number(number, place, float(value))
                    elif value is not None and value != "":
                        sheet.write_string(number, place, _fitting(str(value)))
    return written.getvalue()


def _load(source: str, data: bytes) -> tuple[dict[str, list[list[object]]], set[str]]:
    """The values of each sheet from cell A1, and the names of the hidden sheets."""
    try:
        book = python_calamine.load_workbook(io.BytesIO(data))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == python_calamine.SheetTypeEnum.WorkSheet]
        values: dict[str, list[list[object]]] = {
            sheet.name: list(
                map(list, book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(skip_empty_area=False))
            )
            for sheet in sheets
        }
    except python_calamine.PasswordError as error:
        raise refusals.protected(source) from error
    except python_calamine.CalamineError as error:
        raise refusals.damaged(source, error) from error
    return values, {sheet.name for sheet in sheets if sheet.visible != python_calamine.SheetVisibleEnum.Visible}


def _as_text(rows: list[list[object]]) -> Rows:
    """A whole number loses the `.0` that it never showed."""
    return [
        [str(value).removesuffix(".0") if isinstance(value, float) else str(value) for value in row] for row in rows
    ]


def _filled(sheets: dict[str, list[list[object]]]) -> list[tuple[str, int, int, object]]:
    return [
        (name, number, place, value)
        for name, rows in sheets.items()
        for number, row in enumerate(rows)
        for place, value in enumerate(row)
        if value != ""
    ]


def _fitting(cell: str) -> str:
    if len(cell.encode("utf-16-le")) > 2 * MAX_CELL_UNITS:
        raise SeogoError(
            f"A worksheet's cell holds at most {MAX_CELL_UNITS:,} characters, and {cell[:12]}… has more. Use CSV.",
            f"워크시트의 한 칸에는 {MAX_CELL_UNITS:,}자까지만 들어가는데 {cell[:12]}… 칸이 더 깁니다. CSV를 쓰세요.",
        )
    return cell


def _left_out(sheets: list[str]) -> tuple[Message, ...]:
    listed = ", ".join(sheets)
    notice = Message(
        f"Sheets with other columns were not read: {listed}", f"열이 다른 시트는 읽지 않았습니다: {listed}"
    )
    return (notice,) if sheets else ()
