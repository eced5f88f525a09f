"""From the characters on a page and their boxes to lines in reading order, column by column."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seogo.text.scripts import Codes, from_codes

Boxes = NDArray[np.float32]


class Line(NamedTuple):
    """The page is turned so that writing runs to the right, and `y` grows from line to line."""

    text: str
    left: float
    right: float
    y: float
    size: float
    column: int = 0


def read_lines(codes: Codes, boxes: Boxes) -> list[Line]:
    """`boxes` are left, top, right and bottom in the page's own space, in the order of drawing."""
    printed = np.flatnonzero((codes > ord(" ")) & (codes < 0x110000) & (boxes[:, 1] != boxes[:, 3]))
    if not len(printed):
        return []
    left, right, y, size = _turn(boxes[printed])
    gap, em = left[1:] - right[:-1], np.maximum(size[1:], size[:-1])
    apart = (abs(np.diff(y)) > em / 2) | (gap > 0.9 * em) | (np.diff(left) < -em)
    firsts = np.append(0, np.flatnonzero(apart) + 1)
    lasts = np.append(firsts[1:], len(printed)) - 1
    # A piece keeps the space after it, which tells whether a line of Korean ends between words.
    text = from_codes(codes.clip(max=0x10FFFF))
    texts = (
        text[a : b + 1 + text.startswith(" ", b + 1)] for a, b in zip(printed[firsts], printed[lasts], strict=True)
    )
    measures = (np.minimum.reduceat(left, firsts), np.maximum.reduceat(right, firsts))
    means = (np.add.reduceat(values, firsts) / (lasts - firsts + 1) for values in (y, size))
    rows = np.column_stack((*measures, *means)).tolist()
    pieces = [Line(_whole(text), *row) for text, row in zip(texts, rows, strict=True)]
    return [line for number, column in enumerate(_columns(pieces)) for line in _rows(column, number)]


def _whole(text: str) -> str:
    """Without the line breaks that the PDF's reader guessed, and with surrogate halves joined."""
    return text.replace("\r", "").replace("\n", "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _turn(boxes: Boxes) -> tuple[Boxes, Boxes, Boxes, Boxes]:
    """Left, right, y and size along the commonest direction of writing: vertical text becomes horizontal."""
    corners = np.stack((boxes[:, 0] + 1j * boxes[:, 1], boxes[:, 2] + 1j * boxes[:, 3]))
    quarter_turns = np.rint(np.angle(np.diff(corners.sum(axis=0))) / (np.pi / 2)).astype(int) % 4
    corners = corners / 1j ** int(np.bincount(quarter_turns, minlength=1).argmax())
    across, down = corners.real, -corners.imag
    return across.min(axis=0), across.max(axis=0), down.mean(axis=0), abs(down[0] - down[1])


def _columns(pieces: list[Line], depth: int = 0) -> Iterator[list[Line]]:
    """Blocks in reading order. What crosses the gutter, such as a title, parts the columns above from those below."""
    gutter = _gutter(pieces) if depth < 3 else None
    if gutter is None:
        yield pieces
        return
    crossing = [piece for piece in pieces if piece.left < gutter < piece.right]
    levels = np.array([piece.y for piece in crossing])
    bands: list[tuple[list[Line], list[Line], list[Line]]] = [([], [], [])]
    for piece in sorted(pieces, key=lambda piece: piece.y):
        across = bool((abs(levels - piece.y) < piece.size / 2).any())
        if bands[-1][2] and not across:
            bands.append(([], [], []))
        bands[-1][2 if across else piece.left >= gutter].append(piece)
    for first, second, under in bands:
        yield from _columns(first, depth + 1)
        yield from _columns(second, depth + 1)
        yield under


def _gutter(pieces: list[Line]) -> float | None:
    """A place that few pieces cross, with lines of running text side by side on either hand."""
    if len(pieces) < 3:
        return None
    left, right, y, size = np.array([piece[1:5] for piece in pieces]).T
    low, high = left.min(), right.max()
    places = np.linspace(low + (high - low) / 4, high - (high - low) / 4, 201)
    crossed = np.sort(left).searchsorted(places) - np.sort(right).searchsorted(places)
    clearest = places[crossed == crossed.min()]
    gutter = float(clearest[abs(clearest - (low + high) / 2).argmin()])
    long = right - left > 5 * size
    first, second = y[long & (right <= gutter)], y[long & (left >= gutter)]
    if not len(first) or not len(second) or len(first) + len(second) < max(3, crossed.min()):
        return None
    beside = min(first.max(), second.max()) - max(first.min(), second.min())
    return gutter if beside > -size.mean() / 2 else None


def _rows(pieces: list[Line], column: int) -> Iterator[Line]:
    rows: list[list[Line]] = []
    for piece in sorted(pieces, key=lambda piece: piece.y):
        if not rows or piece.y - rows[-1][0].y > max(piece.size, rows[-1][0].size) / 2:
            rows.append([])
        rows[-1].append(piece)
    for row in rows:
        row.sort(key=lambda piece: piece.left)
        text, right = row[0].text, row[0].right
        for piece in row[1:]:
            text = (text.rstrip() + " " if piece.left - right > piece.size / 5 else text) + piece.text
            right = max(right, piece.right)
        main = max(row, key=lambda piece: len(piece.text))
        yield Line(text, row[0].left, right, main.y, main.size, column)
