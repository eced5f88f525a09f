"""Running a punctuation network over a text."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seogo.models.folder import Model
from seogo.models.loading import Loader
from seogo.models.network import BATCH_TOKENS, map_batches, open_network
from seogo.punctuation.marks import QUOTE_PART, STOP_PART, TITLE_PART, Marked
from seogo.punctuation.metre import follow_metre
from seogo.text.revision import Progress
from seogo.text.scripts import Positions
from seogo.text.windows import cut

Probabilities = NDArray[np.float16]
# A mark less likely than this is never chosen or listed.
NEGLIGIBLE = 0.02


@dataclass(frozen=True)
class Prediction:
    """`marks` has a row for each of the `gaps` that may get one. `unbroken`, the chance of no stop, has every gap."""

    gaps: Positions
    marks: Probabilities
    unbroken: Probabilities


@dataclass(frozen=True)
class PunctuationModel:
    session: Any
    window: int
    overlap: int
    threshold: float
    counts_metre: bool

    def predict(self, marked: Marked, progress: Progress | None = None) -> Prediction:
        windows = cut(marked.boundaries, self.window, self.overlap)
        wanted = [entry.name for entry in self.session.get_inputs()]
        unbroken = np.ones(len(marked.codes), dtype=np.float16)

        def run(group: Positions) -> tuple[Positions, Probabilities]:
            index, real, answers = windows.spread(group)
            given: dict[str, NDArray[Any]] = {
                "codes": marked.codes[index] * real,
                "hints": marked.hints(index) * real[..., None],
            }
            found = self.session.run(None, {name: given[name].astype(np.int64) for name in wanted})[0]
            if self.counts_metre:
                follow_metre(found[..., STOP_PART], given["codes"])
            gaps, found = index[answers], found[answers]
            unbroken[gaps] = found[:, STOP_PART.start]
            paired = found[:, [TITLE_PART.start, QUOTE_PART.start]].min(1) < 1 - NEGLIGIBLE
            kept = paired | (found[:, STOP_PART.start] < 1.01 - self.threshold)
            return gaps[kept], found[kept].astype(np.float16)

        # Pages of an empty array cost no memory until they are written.
        gaps, marks, count = (
            np.empty(len(unbroken), np.int64),
            np.empty((len(unbroken), QUOTE_PART.stop), np.float16),
            0,
        )
        for at, found in map_batches(run, list(windows.groups(BATCH_TOKENS)), progress):
            gaps[count : count + len(at)], marks[count : count + len(at)] = at, found
            count += len(at)
        order = gaps[:count].argsort()
        for column in (gaps, *marks.T):
            column[:count] = column[order]
        return Prediction(gaps[:count], marks[:count], unbroken)


def _build(model: Model) -> PunctuationModel:
    window, overlap, threshold = (model.manifest.settings[name] for name in ("window", "overlap", "threshold"))
    return PunctuationModel(open_network(model), window, overlap, threshold, model.manifest.method == "default")


load = Loader("punctuation", _build)
