"""The paper's system: a title is the sum of its word vectors, mapped linearly into English and ranked by cosine."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from seogo.linking.dictionary import LONGEST_WORD
from seogo.linking.network import Floats, Ints, columns, sigmoid
from seogo.linking.ranking import Ranking
from seogo.linking.side import Side
from seogo.linking.words import is_eastern, words
from seogo.models.folder import Model, pack_arrays
from seogo.text.revision import Progress

VECTORS = "vectors.npz"
CELLS_AT_ONCE = 10_000_000


def tokens(text: str, vocabulary: Container[str]) -> list[str]:
    """English stems, or the longest known words of an eastern run, from left to right."""
    found = []
    for word in words(text):
        rest = word.term
        while rest:
            sizes = range(min(LONGEST_WORD, len(rest)), 1, -1) if word.eastern else ()
            size = next((size for size in sizes if rest[:size] in vocabulary), 1 if word.eastern else len(rest))
            found.append(rest[:size])
            rest = rest[size:]
    return found


@dataclass(frozen=True)
class Space:
    """The word vectors of one language."""

    rows: dict[str, int]
    vectors: Floats

    def sums(self, texts: Sequence[str]) -> Floats:
        found = ([self.rows[token] for token in tokens(text, self.rows) if token in self.rows] for text in texts)
        return unit(np.array([self.vectors[rows].sum(axis=0) for rows in found]))


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9), np.float32)


def nearest(lefts: Floats, rights: Floats, count: int, progress: Progress) -> tuple[Ints, Floats]:
    places, cosines = [], []
    step, count = max(1, CELLS_AT_ONCE // len(rights)), min(count, len(rights))
    for start in range(0, len(lefts), step):
        progress(start / len(lefts))
        block = lefts[start : start + step] @ rights.T
        best = np.argpartition(-block, count - 1, axis=1)[:, :count]
        best = np.take_along_axis(best, np.argsort(-np.take_along_axis(block, best, 1), axis=1, kind="stable"), 1)
        places.append(best)
        cosines.append(np.take_along_axis(block, best, 1))
    return np.concatenate(places), np.concatenate(cosines)


def cosine_features(cosines: Floats) -> Floats:
    """The paper only ranks. A probability is fitted on each cosine and its lead over the best other."""
    others = np.repeat(cosines[:, :1], cosines.shape[1], axis=1)
    others[:, 0] = cosines[:, 1] if cosines.shape[1] > 1 else cosines[:, 0]
    return columns(cosines, cosines - others, np.ones_like(cosines))


@dataclass(frozen=True)
class PaperModel:
    eastern: Space
    english: Space
    mapping: Floats
    calibration: Floats

    def embed(self, texts: Sequence[str]) -> Floats:
        mapped = unit(self.eastern.sums(texts) @ self.mapping)
        return np.where(np.array([is_eastern(text) for text in texts])[:, None], mapped, self.english.sums(texts))

    def files(self) -> dict[str, bytes]:
        arrays = {"mapping": self.mapping, "calibration": self.calibration}
        for name, space in (("eastern", self.eastern), ("english", self.english)):
            arrays |= {name: space.vectors, f"{name}_words": np.frombuffer("\n".join(space.rows).encode(), np.uint8)}
        return {VECTORS: pack_arrays(arrays)}

    @classmethod
    def load(cls, model: Model) -> Self:
        arrays = model.arrays(VECTORS)
        eastern, english = (
            Space(
                {word: n for n, word in enumerate(arrays[f"{name}_words"].tobytes().decode().split("\n"))}, arrays[name]
            )
            for name in ("eastern", "english")
        )
        return cls(eastern, english, arrays["mapping"], arrays["calibration"])


@dataclass(frozen=True)
class PaperRanker:
    model: PaperModel
    right: Side

    @cached_property
    def _rights(self) -> Floats:
        return self.model.embed([work.whole for work in self.right.works])

    def rank(self, left: Side, count: int, progress: Progress) -> Ranking:
        lefts = self.model.embed([work.whole for work in left.works])
        candidates, cosines = nearest(lefts, self._rights, max(2, count), progress)
        probabilities = sigmoid(cosine_features(cosines) @ self.model.calibration)
        qualified = left.qualified[:, None] != self.right.qualified[candidates]
        return Ranking(candidates, probabilities, qualified, lambda rows, places: [()] * len(rows))
