"""Precision, recall and F1 against an editor's marks, reduced to the paper's seven."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from seogo.errors import SeogoError
from seogo.punctuation import marks
from seogo.punctuation.editions import Edition
from seogo.punctuation.marks import Marked, read_marks
from seogo.punctuation.punctuator import Punctuation
from seogo.text.edits import SURE
from seogo.text.revision import Progress, Revision
from seogo.text.scripts import HAN
from seogo.text.windows import BOUNDARY

_NOT_HAN = re.compile(f"[^{HAN}\n]+")
_NO_TOKEN = re.compile(f"[{marks.LACUNAE}々]|^[^{HAN}\n]*[{HAN}]?[^{HAN}\n]*$", re.MULTILINE)


@dataclass(frozen=True)
class Score:
    """The mark "all" is the micro-average. "breaks" asks only where a passage divides, not at its end.

    "sure" counts only the marks that the model is sure of, so its precision shows how far to trust those.
    """

    genre: str
    mark: str
    expected: int
    precision: float
    recall: float
    f1: float


def score(editions: Sequence[Edition], model: Path | None = None, progress: Progress | None = None) -> list[Score]:
    job = Punctuation(wrapped=False, model=model)
    counts: dict[str, dict[str, NDArray[np.int64]]] = defaultdict(lambda: defaultdict(lambda: np.zeros(3, np.int64)))
    for done, edition in enumerate(editions, 1):
        text = _NO_TOKEN.sub("", edition.text)
        expected = _cells(read_marks(text, marks.has_corner_titles(text)))
        revision = job(_NOT_HAN.sub("", text))
        found = _cells(read_marks(revision.result))
        expected["sure"], found["sure"] = expected["all"], _cells(read_marks(_sure_result(revision)))["all"]
        for mark in expected:
            tally = [expected[mark].sum(), found[mark].sum(), (expected[mark] & found[mark]).sum()]
            for genre in {"all", edition.genre}:
                counts[genre][mark] += tally
        if progress:
            progress(done / len(editions))
    if not counts["all"]["all"][0]:
        raise SeogoError(
            "There is no punctuated Classical Chinese in these files. Score against an edition that has marks.",
            "이 파일들에는 표점이 찍힌 한문이 없습니다. 표점이 있는 글로 평가하세요.",
        )
    return [_score(genre, mark, *tally.tolist()) for genre in sorted(counts) for mark, tally in counts[genre].items()]


def _sure_result(revision: Revision) -> str:
    edits = revision.edits
    kept = [mark * sure for mark, sure in zip(edits.replacements, (edits.confidences >= SURE).tolist(), strict=True)]
    return replace(edits, replacements=kept).apply(revision.text)


def _cells(marked: Marked) -> dict[str, NDArray[np.bool_]]:
    """As in the paper, a mark belongs to the character before it, so a title that opens a line has no 《."""
    real = marked.codes != BOUNDARY
    stops, titles = marks.SEVEN[marked.stops] * real, marked.titles * real
    cells = {mark: stops == marks.STOPS.index(mark) for mark in ",。·?!"}
    cells |= {"《": titles & marks.OPEN > 0, "》": titles & marks.CLOSE > 0}
    return {"all": np.stack(list(cells.values())), "breaks": (stops > 0) & np.append(real[1:], False), **cells}


def _score(genre: str, mark: str, expected: int, found: int, right: int) -> Score:
    ratios = right / max(found, 1), right / max(expected, 1), 2 * right / max(expected + found, 1)
    return Score(genre, mark, expected, *(round(ratio, 4) for ratio in ratios))
