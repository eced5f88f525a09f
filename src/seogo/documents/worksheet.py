"""Adding a column to the XML of an xlsx worksheet, so that formatting, formulas and pictures stay as they are."""

import html
import posixpath
import re
from functools import cache
from xml.etree import ElementTree

from seogo.documents import refusals
from seogo.documents.packing import Package
from seogo.errors import Message

_ROW = re.compile(r"(<(?:\w+:)?row\b[^>]*?)(?:/>|>(.*?)</(?:\w+:)?row>)", re.DOTALL)
_CELL = re.compile(r"<((?:\w+:)?)c\b([^>]*?)(/>|>.*?</\1c>)", re.DOTALL)
_ADDRESS = re.compile(r"""(?<=\sr=["'])([A-Z]{1,3})(\d+)""")
_RANGES = re.compile(r'\s(?:ref|sqref|activeCell|topLeftCell)="[^"]*"')
_WIDTHS = re.compile(r"<(?:\w+:)?col\s[^>]*/>")
# These name cells by address in ways that are not followed here.
_ANCHORED = re.compile(
    rb"<(?:\w+:)?(?:f|formula\d?|definedName|tablePart|\w*[dD]rawing|filterColumn|brk|pivotCache)[ >/]"
)
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_AT_THE_END = Message(
    "The result is in the last column, as formulas, names or pictures refer to the cells beside the source.",
    "수식, 이름, 그림 등이 셀 주소를 참조하고 있어 결과를 맨 끝 열에 넣었습니다.",
)


def require_bounded(package: Package) -> None:
    """A sheet is loaded as a rectangle, which one far-off cell makes enormous."""
    for name, data in package.parts.items():
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            columns = set(re.findall(rb"""\sr=["']([A-Z]{1,3})\d[^>]*+(?<!/)>""", data))
            rows = re.findall(rb"""\sr=["'][A-Z]{1,3}(\d{1,12})[^>]*+(?<!/)>""", data)
            width = max((_number(column.decode()) + 1 for column in columns), default=0)
            if width * max(map(int, rows), default=0) > refusals.MAX_CELLS:
                raise refusals.too_many_cells(package.source)


def add_columns(
    package: Package, places: dict[str, int], added: dict[str, dict[int, str]]
) -> tuple[bytes, dict[str, int], tuple[Message, ...]]:
    """The workbook with cells added to some sheets by row, and the place that each new column really took."""
    parts = _sheet_parts(package)
    anchored = any(_ANCHORED.search(package.parts.get(name, b"")) for name in ("xl/workbook.xml", *parts.values()))
    rewritten, taken = {}, {}
    for name, place in places.items():
        sheet = package.text(parts.get(name, name))
        taken[name] = max(place, _width(sheet)) if anchored else place
        rewritten[parts[name]] = _add_column(sheet, taken[name], place - 1, added[name], shift=not anchored)
    return package.replacing(rewritten), taken, (_AT_THE_END,) * (taken != places)


def _sheet_parts(package: Package) -> dict[str, str]:
    try:
        book, links = (ElementTree.XML(package.text(n)) for n in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels"))
    except ElementTree.ParseError as error:
        raise refusals.damaged(package.source, error) from error
    targets = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")).lstrip("/") for link in links}
    return {
        sheet.get("name", ""): targets.get(value, "")
        for sheet in book.iterfind("{*}sheets/{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def _width(sheet: str) -> int:
    merged = re.findall(r'mergeCell ref="[A-Z]+\d+:([A-Z]+)', sheet)
    return max(map(_number, {*(column for column, _ in _ADDRESS.findall(sheet)), *merged}), default=0) + 1


def _add_column(sheet: str, place: int, like: int, added: dict[int, str], shift: bool) -> str:
    """The new cells take the style of those in the column `like`."""
    number = -1

    def rewrite_row(row: re.Match[str]) -> str:
        nonlocal number
        stated = re.search(r"""\sr=["'](\d+)""", row[1])
        number = int(stated[1]) - 1 if stated else number + 1
        if not row[2]:
            return row[0]
        before, after, column, style, prefix = [], [], -1, "", ""
        for cell in _CELL.finditer(row[2]):
            prefix, address = cell[1], _ADDRESS.search(cell[2])
            column = _number(address[1]) if address else column + 1
            if column == like:
                style = "".join(re.findall(r'\ss="\d+"', cell[2]))
            if column < place:
                before.append(cell[0])
            else:
                after.append(_ADDRESS.sub(f"{_letters(column + 1)}{number + 1}", cell[0], 1))
        new = f'<{prefix}c r="{_letters(place)}{number + 1}"{style}'
        if number in added:
            text = html.escape(_UNSAFE.sub(lambda match: f"_x{ord(match[0]):04X}_", added[number]), quote=False)
            string = f'<{prefix}is><{prefix}t xml:space="preserve">{text}</{prefix}t></{prefix}is>'
            new += f' t="inlineStr">{string}</{prefix}c>'
        else:
            new += "/>"
        opening = re.sub(r'\sspans="[^"]*"', "", row[1])
        return f"{opening}>{''.join(before)}{new}{''.join(after)}{row[0][row.end(2) - row.start() :]}"

    def moved(match: re.Match[str]) -> str:
        column = _number(match[0])
        return _letters(min(column + (column >= place), _number("XFD")))

    def widened(match: re.Match[str]) -> str:
        """A range of widths that ends at the source takes in the new column too."""
        column = int(match[2]) - 1
        return f'{match[1]}="{min(column + (column >= place - (match[1] == "max")), _number("XFD")) + 1}"'

    head, rows, tail = re.split(r"(?s)(<(?:\w+:)?sheetData\b.*</(?:\w+:)?sheetData>)", sheet, maxsplit=1)
    if shift:
        head, tail = (_RANGES.sub(lambda m: re.sub(r"\b[A-Z]{1,3}(?=\d)", moved, m[0]), part) for part in (head, tail))
        head = _WIDTHS.sub(lambda match: re.sub(r'\b(min|max)="(\d+)"', widened, match[0]), head)
    # The stated size is optional, and readers that trust it would miss the new column.
    head = re.sub(r"<(?:\w+:)?dimension\b[^>]*/>", "", head)
    return head + _ROW.sub(rewrite_row, rows) + tail


@cache
def _number(letters: str) -> int:
    return (_number(letters[:-1]) + 1) * 26 + ord(letters[-1]) - ord("A") if letters else -1


@cache
def _letters(number: int) -> str:
    return _letters(number // 26 - 1) + chr(ord("A") + number % 26) if number >= 0 else ""
