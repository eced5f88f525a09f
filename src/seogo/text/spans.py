"""Many spans of a text at once, each given by its start and its end."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from seogo.text.scripts import Positions

Flags = NDArray[np.bool_]


def covered(size: int, starts: Sequence[int] | Positions, ends: Sequence[int] | Positions) -> Flags:
    """Which of `size` places lie in any of the spans."""
    steps = np.zeros(size + 1, dtype=np.int32)
    # With steps of the array's own type, `at` takes its fast path.
    np.add.at(steps, np.asarray(starts, dtype=np.int64), np.int32(1))
    np.add.at(steps, np.asarray(ends, dtype=np.int64), np.int32(-1))
    return steps.cumsum(dtype=np.int32)[:-1] > 0


def spread(starts: Positions, ends: Positions) -> Positions:
    """Every place in the spans, one span after another."""
    lengths = ends - starts
    places: Positions = np.arange(lengths.sum())
    places += np.repeat(ends - lengths.cumsum(), lengths)
    return places
