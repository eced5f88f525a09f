"""From chosen marks to edits at their places in the user's text."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from seogo.punctuation import marks
from seogo.punctuation.choices import Choices
from seogo.punctuation.marks import CLOSE, OPEN, STOPS, Labels, Marked
from seogo.punctuation.model import NEGLIGIBLE
from seogo.punctuation.view import REMOVED, View
from seogo.text.edits import Alternative, Details, Edits
from seogo.text.scripts import HANGUL, SELECTORS, Positions, code_table, to_codes

# What belongs to the character before it: a bracket closes after these, and a stop also after particles.
_MODIFIERS = f"{SELECTORS}\u0300-\u036f\u302a-\u302f\u3190-\u319f"
_TO_BRACKET = re.compile(f"[{_MODIFIERS}]*")
_TO_STOP = re.compile(rf"(?:[{_MODIFIERS}{HANGUL}{REMOVED}》〉』」”’)）\]】〕]|[(（][{HANGUL} ]+[)）]| [{HANGUL}])*")
_NO_SPACE_BEFORE = code_table("\n\r\t \u3000")

# A mark is named by its place in this list. The stops keep their own numbers, with a space or without.
SPACED = len(STOPS)
FORMS = (*STOPS, *(stop + " " * (stop in list(",;:!?")) for stop in STOPS), "《", "》", "“", "‘", "”", "’")
TITLE_OPEN, TITLE_CLOSE, QUOTE_OPEN, QUOTE_CLOSE = (FORMS.index(mark) for mark in "《》“”")
# The order of the marks that meet in one gap.
_CLOSING_TITLE, _EARLY_QUOTE, _STOP, _LATE_QUOTE, _OPENING_QUOTE, _OPENING_TITLE = range(6)


@dataclass(frozen=True)
class _Marks:
    """Marks of one kind. `rows` index the choices."""

    rank: int | NDArray[np.int64]
    rows: Positions
    places: Positions
    forms: NDArray[np.integer]
    confidences: NDArray[np.floating]


def place(view: View, marked: Marked, choices: Choices, unbroken: NDArray[np.float16]) -> Edits:
    ends, rows, forms, confidences = _in_order(
        [*_titles(view, marked, choices), *_quotes(view, marked, choices), _stops(view, marked, choices)]
    )

    # The first new mark at the end of a removed run takes its place. Other runs are just deleted.
    starts, (first, last) = ends.copy(), view.removed()
    at = ends.searchsorted(last)
    taken = np.append(ends, -1)[at] == last
    starts[at[taken]] = first[taken]
    at, first, last = at[~taken], first[~taken], last[~taken]
    sure = unbroken[marked.positions.searchsorted(first) - 1]
    if len(at):
        starts, ends = np.insert(starts, at, first), np.insert(ends, at, last)
        rows, forms, confidences = np.insert(rows, at, -1), np.insert(forms, at, 0), np.insert(confidences, at, sure)
    stop_odds = choices.stop_odds

    def details(number: int) -> Details:
        form, confidence = int(forms[number]), float(confidences[number])
        if form == marks.NONE:
            odds = {"": confidence}
        elif form < TITLE_OPEN:
            odds = dict(zip(FORMS[form - form % SPACED :], stop_odds[rows[number]].tolist(), strict=False))
        else:
            odds = {FORMS[form]: confidence, "": 1 - confidence}
        return alternatives(odds), "model"

    return Edits(starts, ends, [FORMS[form] for form in forms.data], confidences, details)


def _in_order(kinds: list[_Marks]) -> tuple[Positions, Positions, Labels, NDArray[np.float32]]:
    """The places, rows, forms and confidences of all the marks, as they stand in the text."""
    places = np.concatenate([kind.places for kind in kinds])
    ranks = np.concatenate([np.broadcast_to(np.uint8(kind.rank), len(kind.rows)) for kind in kinds])
    order = np.lexsort((ranks, places))
    places = places[order]
    rows = np.concatenate([kind.rows for kind in kinds])[order]
    forms = np.concatenate([kind.forms.astype(np.uint8) for kind in kinds])[order]
    return (
        places,
        rows,
        forms,
        np.concatenate([kind.confidences for kind in kinds])[order].astype(np.float32).clip(0, 1),
    )


def alternatives(odds: dict[str, float]) -> tuple[Alternative, ...]:
    likely = sorted(((p, mark) for mark, p in odds.items() if p >= NEGLIGIBLE), reverse=True)
    return tuple(Alternative(mark, round(min(p, 1.0), 4)) for p, mark in likely)


def after_tokens(view: View, marked: Marked, gaps: Positions, attached: re.Pattern[str] = _TO_STOP) -> Positions:
    """Where each gap's mark goes: after its character, and after whatever is attached to that."""
    places = marked.positions[gaps] + 1
    for number in np.flatnonzero(places != marked.positions[gaps + 1]).tolist():
        match = attached.match(view.text, places[number])
        places[number] = match.end() if match else places[number]
    return places


def _stops(view: View, marked: Marked, choices: Choices) -> _Marks:
    rows = np.flatnonzero(choices.stops)
    stops, places = choices.stops[rows], after_tokens(view, marked, choices.gaps[rows])
    following = to_codes(view.original).take(places, mode="clip")
    quote_follows = (choices.quotes[rows] >= CLOSE) & (stops >= marks.PERIOD)
    spaced = (_NO_SPACE_BEFORE[following] == 0) & (places < len(view.original)) & ~quote_follows
    return _Marks(_STOP, rows, places, stops + np.uint8(SPACED) * spaced, choices.stop_odds[rows, stops])


def _titles(view: View, marked: Marked, choices: Choices) -> list[_Marks]:
    opens, closes = np.flatnonzero(choices.titles & OPEN), np.flatnonzero(choices.titles & CLOSE)
    odds = choices.title_odds
    starts = marked.positions[choices.gaps[opens] + 1]
    ends = after_tokens(view, marked, choices.gaps[closes], _TO_BRACKET)
    return [
        _Marks(_OPENING_TITLE, opens, starts, np.full(len(opens), TITLE_OPEN), odds[opens, OPEN::2].sum(1)),
        _Marks(_CLOSING_TITLE, closes, ends, np.full(len(closes), TITLE_CLOSE), odds[closes, CLOSE:].sum(1)),
    ]


def _quotes(view: View, marked: Marked, choices: Choices) -> list[_Marks]:
    """Double quotes outermost, single within them. They close after a full stop, but before a comma."""
    rows = np.flatnonzero(choices.quotes)
    labels, odds = choices.quotes[rows].astype(np.int64), choices.quote_odds[rows]
    opening, closing = labels & OPEN, labels // CLOSE
    inside = np.cumsum(opening - closing) - opening
    starts, ends = marked.positions[choices.gaps[rows] + 1], after_tokens(view, marked, choices.gaps[rows])
    given = marked.stops[choices.gaps[rows]] >= marks.PERIOD
    ends[given] = [end + (view.text[end : end + 1] in marks.ANY_STOP) for end in ends[given]]
    ranks = np.where(choices.stops[rows] >= marks.PERIOD, _LATE_QUOTE, _EARLY_QUOTE)
    on = opening > 0
    found = [_Marks(_OPENING_QUOTE, rows[on], starts[on], QUOTE_OPEN + inside[on] % 2, odds[on, OPEN::2].sum(1))]
    for count in (1, 2):
        on = closing >= count
        forms = QUOTE_CLOSE + (inside + closing - count)[on] % 2
        found.append(_Marks(ranks[on], rows[on], ends[on], forms, odds[on, CLOSE * count :].sum(1)))
    return found
