"""Rows as people save them: finding the header and the wanted column, and treating a column as a document."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from statistics import median_low

from seogo.documents import refusals
from seogo.documents.document import Document, Written
from seogo.documents.text import with_newlines
from seogo.errors import Message, SeogoError
from seogo.text.edits import Edits

TEXT_COLUMNS = ("text", "원문", "본문")
HEAD_ROWS = 50
Rows = list[list[str]]


@dataclass(frozen=True)
class Table:
    """All cells are text, and every row is as long as `columns`."""

    source: str
    columns: list[str]
    rows: Rows
    notices: tuple[Message, ...] = ()


@dataclass(frozen=True)
class Grid:
    """Every row of a file or a sheet, with its titles and empty rows."""

    source: str
    cells: Rows
    header: int

    @classmethod
    def of(cls, source: str, cells: Rows, column: str | None) -> "Grid":
        return cls(source, cells, _find_header(source, cells, column))

    @property
    def columns(self) -> list[str]:
        return [name.strip() for name in self.cells[self.header]]

    def table(self, notices: tuple[Message, ...] = ()) -> Table:
        rows = [row for row in self.cells[self.header + 1 :] if "".join(row).strip()]
        columns = self.columns
        if len(rows) * len(columns) > refusals.MAX_CELLS:
            raise refusals.too_many_cells(self.source)
        rows = [(row + [""] * (len(columns) - len(row)))[: len(columns)] for row in rows]
        used = [number for number, name in enumerate(columns) if name or any(row[number].strip() for row in rows)]
        if len(used) < len(columns):
            columns, rows = [columns[number] for number in used], [[row[number] for number in used] for row in rows]
        return Table(self.source, columns, rows, notices)

    def texts(self, column: int) -> dict[int, str]:
        """The cells under the header that hold anything, by row."""
        rows = enumerate(self.cells[self.header + 1 :], self.header + 1)
        return {number: row[column] for number, row in rows if column < len(row) and row[column].strip()}


def wanted_names(column: str | None) -> set[str]:
    return {fold(name) for name in ([column] if column else TEXT_COLUMNS) if not name.isdecimal()}


def fold(name: str) -> str:
    return name.strip().casefold()


def find_column(source: str, columns: Sequence[str], column: str | None) -> int:
    found = [number for number, name in enumerate(columns) if name == column]
    found = found or [number for number, name in enumerate(columns) if fold(name) in wanted_names(column)]
    if len(found) == 1:
        return found[0]
    if not found and column and column.isdecimal() and 0 < int(column) <= len(columns):
        return int(column) - 1
    listed = ", ".join(name[:30] for name in columns[:40] if name)
    if found:
        listed = ", ".join(f"{number + 1} ({columns[number]})" for number in found)
        raise SeogoError(
            f"{source}: several columns could hold the text. Give the number of one with --column: {listed}",
            f"{source}: 본문일 수 있는 열이 여러 개입니다. --column으로 열 번호를 지정하세요: {listed}",
        )
    raise SeogoError(
        f"{source} has no column {column or 'text'!r}. Name one of these with --column: {listed}",
        f"{source}: {column or 'text'!r} 열이 없습니다. 다음 가운데 하나를 --column으로 지정하세요: {listed}",
    )


def result_column(columns: Sequence[str]) -> str:
    taken = set(map(fold, columns))
    return next(name for n in count(1) if (name := "result" if n == 1 else f"result_{n}") not in taken)


def column_document(
    source: str,
    cells: Sequence[str],
    store: Callable[[list[str]], Written],
    suffix: str,
    notices: tuple[Message, ...] = (),
) -> Document:
    """Cells one after another, each on lines of its own. `store` writes the file with a result for each."""

    def write(edits: Edits) -> Written:
        if edits.markup:
            raise refusals.no_ruby(source)
        results = edits.apply("".join(cell + "\0" for cell in cells)).split("\0")[:-1]
        if len(results) != len(cells):
            raise refusals.not_written(source)
        return store(results)

    text = with_newlines("".join(cell + "\n" for cell in cells))
    if "\0" in text:
        raise refusals.damaged(source, "NUL")
    return Document(source, text, write, flowing=False, suffix=suffix, notices=notices)


def _find_header(source: str, cells: Rows, column: str | None) -> int:
    """The first row that is about as full as the rows of data, and reaches as far to the right."""
    filled: dict[int, list[int]] = {}
    for number, row in enumerate(cells):
        if places := [place for place, cell in enumerate(row, 1) if cell.strip()]:
            filled[number] = places
        if len(filled) == HEAD_ROWS:
            break
    if not filled:
        raise SeogoError(f"{source} is an empty table. Check the file.", f"{source}: 빈 표입니다. 파일을 확인하세요.")
    width = max(map(len, filled.values()))
    start = min(places[0] for places in filled.values())
    reach = max(median_low(places[-1] for places in filled.values()), start + (width > 1))
    header = next((n for n, places in filled.items() if 2 * len(places) >= width and places[-1] >= reach), min(filled))
    # The row that names the wanted column settles it, unless it is only a row of data.
    wanted = wanted_names(column)
    named = [number for number in filled if not wanted.isdisjoint(map(fold, cells[number]))]
    if header in named:
        return header
    return next((n for n in named if n < header or width == 1 or len(filled[n]) > len(filled[header])), header)
