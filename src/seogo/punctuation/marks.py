"""A text as the model sees it: Han characters, and the marks in the gap after each.

A gap has three independent parts: a stop, title brackets, and quotation marks.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from seogo.text.scripts import HAN, HANGUL, Codes, Positions, code_table, to_codes
from seogo.text.variants import fold_codes
from seogo.text.windows import BOUNDARY

Labels = NDArray[np.uint8]

# Where a gap holds several stops, the later one here stands for it.
STOPS = ("", "·", ",", ";", ":", "。", "!", "?")
NONE, DOT, COMMA, SEMICOLON, COLON, PERIOD, EXCLAMATION, QUESTION = range(len(STOPS))
# The paper's seven marks have a comma for a colon or a semicolon.
SEVEN = np.array([NONE, DOT, COMMA, COMMA, COMMA, PERIOD, EXCLAMATION, QUESTION], dtype=np.uint8)
# A title label is OPEN + CLOSE as they apply; a quote label is OPEN + CLOSE times the closings.
OPEN, CLOSE = 1, 2
TITLE_LABELS, QUOTE_LABELS = 4, 6
# Where the three parts lie in a network's output.
STOP_PART, TITLE_PART, QUOTE_PART = slice(0, 8), slice(8, 12), slice(12, 18)

STOP_FORMS = ("·、ㆍ･・‧∙､", ",，﹐", ";；﹔", ":：︰﹕", "。.．｡/", "!！﹗", "?？﹖")
ANY_STOP = frozenset("".join(STOP_FORMS))
LACUNAE = "□〓■"
_KINDS = code_table(
    *STOP_FORMS, "《", "》", "“‘「", "”’」", "『", "』", '"', "'", " \u3000\t" + HANGUL, HAN + LACUNAE + "々\n"
)
_TITLE_OPEN, _TITLE_CLOSE, _QUOTE_OPEN, _QUOTE_CLOSE, _CORNER_OPEN, _CORNER_CLOSE = range(8, 14)
_DOUBLE, _SINGLE, _PAUSE, _TOKEN = range(14, 18)


@dataclass(frozen=True)
class Marked:
    """One token for each Han character, lacuna and passage boundary, with its gap's labels."""

    positions: Positions
    codes: Codes
    stops: Labels
    titles: Labels
    quotes: Labels
    pauses: NDArray[np.bool_]

    @property
    def boundaries(self) -> Positions:
        return np.flatnonzero(self.codes == BOUNDARY)

    def hints(self, index: Positions) -> Labels:
        """What the network is told of these gaps: the marks that are there, or a space or particle."""
        return hint_rows(self.stops[index], self.titles[index], self.pauses[index])


PAUSE_HINT, TITLE_HINTS, STYLE_HINTS, HINT_ROWS = 8, 9, 13, 16


def hint_rows(stops: Labels, titles: Labels, pauses: NDArray[np.bool_], style: Labels | int = 0) -> Labels:
    """Rows of the hint table. Style 0, which tells commas from full stops, is the house style."""
    stops = np.where(pauses & (stops == NONE), PAUSE_HINT, stops)
    return np.stack([stops, TITLE_HINTS + titles, np.full_like(stops, STYLE_HINTS) + style], -1)


def has_corner_titles(text: str) -> bool:
    """Korean editors put titles in 『』. Chinese editors put quotes in them, within others in 「」."""
    return text.count("『") > text.count("「")


def read_marks(text: str, corner_titles: bool = True) -> Marked:
    """Split a text, one passage to a line, into tokens and marks. 『』 are titles, or else quotes."""
    codes = to_codes(f"\n{text}\n")
    kinds = _KINDS[codes]
    positions = np.flatnonzero(kinds == _TOKEN)
    others = np.flatnonzero((kinds != _TOKEN) & (kinds != 0))
    gaps = np.searchsorted(positions, others) - 1
    found = _resolve_quotes(codes, kinds, others)
    found[found == _CORNER_OPEN] = _TITLE_OPEN if corner_titles else _QUOTE_OPEN
    found[found == _CORNER_CLOSE] = _TITLE_CLOSE if corner_titles else _QUOTE_CLOSE

    def count(kind: int, most: int = 1) -> Labels:
        counts = np.zeros(len(positions), dtype=np.uint8)
        at, times = np.unique(gaps[found == kind], return_counts=True)
        counts[at] = np.minimum(times, most)
        return counts

    stops = np.zeros(len(positions), dtype=np.uint8)
    is_stop = found < len(STOPS)
    np.maximum.at(stops, gaps[is_stop], found[is_stop])
    codes = fold_codes(codes[positions])
    positions -= 1
    return Marked(
        positions=positions,
        codes=codes,
        stops=stops,
        titles=OPEN * count(_TITLE_OPEN) + CLOSE * count(_TITLE_CLOSE),
        quotes=OPEN * count(_QUOTE_OPEN) + CLOSE * count(_QUOTE_CLOSE, 2),
        pauses=count(_PAUSE) > 0,
    )


def _resolve_quotes(codes: Codes, kinds: Labels, others: Positions) -> Labels:
    """The kinds at `others`, with each straight quote opening or closing as its neighbours show."""
    found = kinds[others]
    lines = np.flatnonzero(codes == BOUNDARY)
    for kind in (_DOUBLE, _SINGLE):
        at = others[found == kind]
        before, after = kinds[at - 1], kinds[at + 1]
        line_start = lines[np.searchsorted(lines, at) - 1]
        first_of_pair = (np.arange(len(at)) - np.searchsorted(at, line_start)) % 2 == 0
        opens = np.isin(before, (COLON, _PAUSE)) | (at - 1 == line_start)
        closes = (after == _PAUSE) | (codes[at + 1] == BOUNDARY)
        found[found == kind] = np.where(~closes & (opens | first_of_pair), _QUOTE_OPEN, _QUOTE_CLOSE)
    return found
