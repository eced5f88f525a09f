"""Where a model confidently disagrees with an edition's stops."""

import numpy as np

from seogo.punctuation import marks
from seogo.punctuation.choices import WRITTEN, Choices, Style
from seogo.punctuation.marks import STOPS, Marked
from seogo.punctuation.model import Prediction
from seogo.punctuation.placing import after_tokens, alternatives
from seogo.punctuation.view import View
from seogo.text.edits import Edit, Edits
from seogo.text.windows import BOUNDARY

CONFIDENT = 0.97


def disagreements(view: View, edition: Marked, prediction: Prediction, choices: Choices, style: Style) -> Edits:
    """Edits that would give the edition the model's stops. `view` has the edition's marks removed.

    An edition is not faulted for its conventions: a mark that it never uses within a passage is
    proposed only where it has no stop at all.
    """
    given = WRITTEN[style][edition.stops]
    inner = np.append(edition.codes[1:] != BOUNDARY, False)
    used = set(given[inner].tolist())
    odds = {gap: row for row, gap in enumerate(choices.gaps.tolist())}
    proposed, sure = np.zeros_like(given), prediction.unbroken.copy()
    rows = np.flatnonzero(choices.stops)
    proposed[choices.gaps[rows]] = choices.stops[rows]
    missing = given[choices.gaps[rows]] == marks.NONE
    sure[choices.gaps[rows]] = np.where(
        missing, 1 - choices.stop_odds[rows, 0], choices.stop_odds[rows, choices.stops[rows]]
    )
    comparable = (given == marks.NONE) | np.isin(proposed, [*used, marks.NONE])
    gaps = np.flatnonzero((proposed != given) & (sure >= CONFIDENT) & comparable & inner & (edition.codes != BOUNDARY))
    edits = []
    for gap, place in zip(gaps.tolist(), after_tokens(view, edition, gaps).tolist(), strict=True):
        between = range(edition.positions[gap] + 1, edition.positions[gap + 1])
        stops = [n for n in between if view.original[n] in marks.ANY_STOP and view.text[n] != view.original[n]]
        if given[gap] and not stops:
            continue
        start, end = (stops[0], stops[0] + 1) if stops else (place, place)
        listed = (
            dict(zip(STOPS, choices.stop_odds[odds[gap]].tolist(), strict=True))
            if gap in odds
            else {"": float(sure[gap])}
        )
        edits.append(Edit(start, end, STOPS[proposed[gap]], float(sure[gap]), alternatives(listed)))
    return Edits.of(edits)
