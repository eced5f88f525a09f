"""A date as a probability for each year."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from seogo.dating.features import Values
from seogo.text.scripts import Positions

COVERAGE = 0.9
# Works out, when asked, by how many years each distinct pair of a text moves its estimate.
# The first row is the part owed to the pair's second unit alone, and the second row is the rest.
Pulls = Callable[[], Values]


class Estimate(NamedTuple):
    """`year` is the one best answer."""

    year: int
    years: Positions
    probabilities: Values

    def interval(self) -> tuple[int, int]:
        low, high = shortest_interval(self.probabilities)
        return min(int(self.years[low]), self.year), max(int(self.years[high]), self.year)

    def leverage(self) -> Values:
        """How far the mean year moves as each year's log-probability rises by one."""
        return self.probabilities * (self.years - self.probabilities @ self.years)


def softmax(scores: Values) -> Values:
    raised = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(raised / raised.sum(-1, keepdims=True))


def median(years: Positions, probabilities: Values) -> int:
    """The year with the least expected error."""
    return int(years[np.searchsorted(np.cumsum(probabilities), 0.5)])


def shortest_interval(probabilities: Values) -> tuple[int, int]:
    """The first and last index of the shortest run that holds `COVERAGE` of the probability."""
    through = np.cumsum(probabilities)
    lasts = np.searchsorted(through, through - probabilities + COVERAGE)
    lasts = lasts[lasts < len(through)]
    firsts = np.arange(len(lasts))
    # Of equally short runs, the fullest wins.
    first = int(np.argmin(lasts - firsts - (through[lasts] - through[firsts] + probabilities[firsts])))
    return first, int(lasts[first])


def at_size(sizes: Values, table: Values, size: float) -> Values:
    """A table has a row for each of some sizes of text. This is the row for any size."""
    return np.array([np.interp(np.log(max(size, 1)), np.log(sizes), column) for column in table.T])
