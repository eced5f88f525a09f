"""From a network's probabilities to the marks that are set."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from seogo.punctuation import marks
from seogo.punctuation.marks import OPEN, QUOTE_PART, STOP_PART, TITLE_PART, Labels, Marked
from seogo.punctuation.model import Prediction, Probabilities
from seogo.punctuation.pairs import balance
from seogo.text.scripts import Positions
from seogo.text.windows import BOUNDARY

Style = Literal["seven", "full", "breaks"]
# The stop that each style writes for each of the model's.
WRITTEN: dict[Style, Labels] = {
    "full": np.arange(len(marks.STOPS), dtype=np.uint8),
    "seven": marks.SEVEN,
    "breaks": np.array([marks.NONE] + [marks.PERIOD] * (len(marks.STOPS) - 1), dtype=np.uint8),
}
DEEPEST_QUOTE = 3
EAGERNESS = 0.3


@dataclass(frozen=True)
class Choices:
    """For each gap that may hold a mark, the labels chosen and the probabilities behind them."""

    gaps: Positions
    stops: Labels
    titles: Labels
    quotes: Labels
    stop_odds: Probabilities
    title_odds: Probabilities
    quote_odds: Probabilities


def choose(marked: Marked, prediction: Prediction, style: Style, threshold: float) -> Choices:
    """Only what the text lacks: nothing is set where its editor has already decided."""
    gaps, odds = prediction.gaps, prediction.marks
    stop_odds = np.zeros((len(gaps), len(marks.STOPS)), dtype=np.float16)
    for stop, written in enumerate(WRITTEN[style]):
        stop_odds[:, written] += odds[:, STOP_PART.start + stop]
    leading = marked.codes[gaps] == BOUNDARY
    free = (marked.stops[gaps] == marks.NONE) & ~leading
    stops = (stop_odds[:, 1:].argmax(1).astype(np.uint8) + 1) * (free & (1 - stop_odds[:, 0] > threshold))
    titles = quotes = np.zeros(len(gaps), dtype=np.uint8)
    boundaries = marked.boundaries
    unmarked = ~_in_given_title(marked, gaps)
    if style == "full":
        quoted = np.isin(
            boundaries.searchsorted(gaps, "right"), boundaries.searchsorted(marked.quotes.nonzero()[0], "right")
        )
        allowed = _only(odds[:, QUOTE_PART], unmarked & ~quoted, leading)
        quotes = balance(gaps, allowed, boundaries, DEEPEST_QUOTE, EAGERNESS)
    if style != "breaks":
        given = np.flatnonzero((marked.stops >= marks.SEMICOLON) | (marked.titles > 0) | (marked.quotes > 0))
        walls = np.unique(np.concatenate([boundaries, given, gaps[(stops >= marks.SEMICOLON) | (quotes > 0)]]))
        allowed = _only(odds[:, TITLE_PART], unmarked & (marked.titles[gaps] == 0), leading)
        titles = balance(gaps, allowed, walls, 1, EAGERNESS)
    return Choices(gaps, stops, titles, quotes, stop_odds, odds[:, TITLE_PART], odds[:, QUOTE_PART])


def _only(odds: Probabilities, allowed: NDArray[np.bool_], leading: NDArray[np.bool_]) -> Probabilities:
    """No pair marks but where allowed. Before a passage's first character, a pair can only open."""
    possible = allowed[:, None] & (~leading[:, None] | (np.arange(odds.shape[1]) == OPEN))
    possible[:, 0] = True
    return np.where(possible, odds, 0)


def _in_given_title(marked: Marked, gaps: Positions) -> NDArray[np.bool_]:
    events = np.flatnonzero((marked.titles > 0) | (marked.codes == BOUNDARY))
    inside: NDArray[np.bool_] = marked.titles[events[events.searchsorted(gaps, "right") - 1]] & OPEN > 0
    return inside
