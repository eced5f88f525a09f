"""CSV and TSV. The result column is spliced in, so that every other byte stays."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, islice
from typing import Literal

from seogo.documents import refusals
from seogo.documents.document import Document, Written
from seogo.documents.packing import suffix_of
from seogo.documents.table import HEAD_ROWS, Grid, Rows, column_document, find_column, fold, result_column, wanted_names
from seogo.documents.text import Decoded
from seogo.errors import SeogoError

SEPARATORS = ",\t;|"
_HINT = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?\d*\.?\d+")
csv.field_size_limit(refusals.MAX_BYTES)


@dataclass(frozen=True)
class Delimited:
    decoded: Decoded
    separator: str
    quoted: bool
    grid: Grid
    # Where each row begins in the text, and where the last ends.
    bounds: list[int]

    @classmethod
    def read(cls, decoded: Decoded, column: str | None) -> "Delimited":
        hint = _HINT.match(decoded.text)
        separator = hint[1] if hint else _separator(decoded, column)
        start, quoted = hint.end() if hint else 0, True
        try:
            cells, bounds = _rows(decoded.source, decoded.text, start, separator, quoted)
        except SeogoError:
            # Many programs write TSV without quoting, and there a quotation mark is only text.
            if separator != "\t":
                raise
            quoted = False
            cells, bounds = _rows(decoded.source, decoded.text, start, separator, quoted)
        grid = Grid.of(decoded.source, cells, column)
        width = len(grid.columns)
        for number in range(grid.header, len(cells)):
            if "".join(cells[number][width:]).strip():
                raise SeogoError(
                    f"{decoded.source}, row {number + 1} has more cells than the header. "
                    f"Put quotation marks around any cell that holds {separator!r}, or name every column.",
                    f"{decoded.source}, {number + 1}행: 머리글보다 칸이 많습니다. "
                    f"{separator!r} 문자가 든 칸은 큰따옴표로 묶고, 모든 열에 이름을 붙이세요.",
                )
        return cls(decoded, separator, quoted, grid, bounds)

    def document(self, column: str | None) -> Document:
        source = self.decoded.source
        number = find_column(source, self.grid.columns, column)
        texts = self.grid.texts(number)

        def store(results: list[str]) -> Written:
            added = dict(zip(texts, map(as_text, results), strict=True))
            return self._with_column(number + 1, added | {self.grid.header: result_column(self.grid.columns)})

        return column_document(source, list(texts.values()), store, ".tsv" if self.separator == "\t" else ".csv")

    def _with_column(self, place: int, added: dict[int, str]) -> Written:
        text, separator, cells = self.decoded.text, self.separator, self.grid.cells
        field = r' *+(?:"(?:[^"]++|"")*+")?+' * self.quoted + rf"[^{re.escape(separator)}\r\n]*+"
        leading = re.compile(rf"(?:{field}{re.escape(separator)}){{{place - 1}}}{field}")
        special = re.compile(rf'^ |["\r\n{re.escape(separator)}]')
        pieces, expected, position = [], cells.copy(), 0
        for number in range(self.grid.header, len(cells)):
            if cells[number] and (match := leading.match(text, *self.bounds[number : number + 2])):
                cell = added.get(number, "")
                expected[number] = [*cells[number][:place], cell, *cells[number][place:]]
                if self.quoted and special.search(cell):
                    cell = '"' + cell.replace('"', '""') + '"'
                pieces += [text[position : match.end()], separator, cell]
                position = match.end()
        result = "".join(pieces) + text[position:]
        if _rows(self.decoded.source, result, self.bounds[0], separator, self.quoted)[0] != expected:
            raise refusals.not_written(self.decoded.source)
        return self.decoded.encode(result)


def as_text(cell: str) -> str:
    """With an apostrophe before what a spreadsheet would run as a formula."""
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(cell) else cell


def delimited_bytes(separator: str, rows: Iterable[Sequence[object]]) -> bytes:
    """With a BOM, without which Korean Excel garbles UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf_8_sig")


def _rows(source: str, text: str, start: int, separator: str, quoted: bool) -> tuple[Rows, list[int]]:
    lines = re.findall(r"[^\r\n]++(?:\r\n?|\n|\Z)|\r\n?|\n", text[start:])
    offsets = list(accumulate(map(len, lines), initial=start))
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=quoted, strict=True)
    cells, bounds = [], [start]
    try:
        for row in reader:
            # A table that was copied from Markdown keeps its closing fence.
            cells.append([] if row == ["```"] else row)
            bounds.append(offsets[reader.line_num])
    except csv.Error as error:
        raise SeogoError(
            f"{source}, row {len(cells) + 1}: a quoted cell does not end as it should. "
            "The file may be cut short; otherwise double each quotation mark inside the cell.",
            f"{source}, {len(cells) + 1}행: 따옴표로 묶은 칸이 제대로 닫히지 않았습니다. "
            "파일이 잘리지 않았는지 확인하고, 칸 안의 큰따옴표는 두 번 적으세요.",
        ) from error
    return cells, bounds


def _separator(decoded: Decoded, column: str | None) -> str:
    """The one that sets the wanted column's name apart or, failing that, gives most rows one width."""
    usual = "\t" if suffix_of(decoded.source) in (".tsv", ".tab") else ","
    head, wanted = decoded.text[: 2**20], wanted_names(column)

    def fit(separator: str) -> tuple[bool, int, bool]:
        rows = []
        with suppress(csv.Error):
            rows = list(islice(filter(any, csv.reader(io.StringIO(head, newline=""), delimiter=separator)), HEAD_ROWS))
        named = [len(row) for row in rows if not wanted.isdisjoint(map(fold, row))]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return bool(named), widths[named[0]] if named else max(widths.values(), default=0), separator == usual

    return max(SEPARATORS, key=fit)
