"""Recognising text whose lines follow the columns of a woodblock, and joining those lines."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np

from seogo.punctuation.marks import LACUNAE, read_marks
from seogo.punctuation.model import PunctuationModel
from seogo.punctuation.view import JOINED
from seogo.text.scripts import HAN

NARROWEST, WIDEST = 8, 100
FEWEST_LINES = 2
SAMPLE_LINES = 60
# Couplets of four, five and seven characters. A few such lines, none of them short, are a poem.
COUPLETS, LONGEST_POEM = (8, 10, 14), 8

_CELL = re.compile(f"[{HAN}{LACUNAE}々○〇\u3000]")


def detect_width(text: str, model: PunctuationModel) -> int | None:
    """The column's length, if most lines fill one and their ends fall mostly inside clauses.

    Verse and lists have lines of one length too, but those end where the sense does.
    """
    lines = text.split("\n")
    if len(lines) <= FEWEST_LINES or len(text) > 2 * WIDEST * len(lines):
        return None
    lengths = [len(_CELL.findall(line)) for line in lines]
    width = _commonest(lengths)
    full = [n for n, (length, following) in enumerate(pairwise(lengths)) if length == width and following]
    written = sum(map(bool, lengths)) - 1
    longer = sum(length > width + 2 for length in lengths)
    if not NARROWEST <= width <= WIDEST or len(full) < max(FEWEST_LINES, written / 2) or longer > written / 10:
        return None
    if width in COUPLETS and len(full) < LONGEST_POEM and next(filter(None, reversed(lengths))) == width:
        return None
    pairs = [(lines[n], lines[n + 1]) for n in full[:: -(-len(full) // SAMPLE_LINES)]]
    sample = "\n".join(first + JOINED + second for first, second in pairs)
    marked = read_marks(sample)
    joins = marked.positions.searchsorted([match.start() for match in re.finditer(JOINED, sample)]) - 1
    inside = (model.predict(marked).unbroken[joins] > 0.5) & (marked.stops[joins] == 0)
    return width if np.mean(inside) > (0.6 if width in COUPLETS else 0.4) else None


def join_lines(text: str, width: int | None) -> str:
    """A short line ends its paragraph. Without a width, as when the user insists, only an empty line does."""
    lines = text.split("\n")
    lengths = [len(_CELL.findall(line)) for line in lines]
    shortest = 1 if width is None else width - width // 8
    ends = [JOINED if length >= shortest and following else "\n" for length, following in pairwise(lengths)]
    return "".join(line + end for line, end in zip(lines, [*ends, ""], strict=True))


def _commonest(lengths: list[int]) -> int:
    counts = Counter(filter(None, lengths))
    return max(counts, key=lambda length: (counts[length], length), default=0)
