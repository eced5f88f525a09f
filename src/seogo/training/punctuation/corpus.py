"""Punctuated texts as one array of tokens, with what each collection's conventions leave open."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace

import numpy as np
from numpy.typing import NDArray

from seogo.errors import SeogoError
from seogo.punctuation import marks
from seogo.punctuation.marks import Labels, Marked, read_marks
from seogo.text.scripts import Codes, Positions
from seogo.text.windows import BOUNDARY

LONGEST_CLAUSE = 30
# An editor who lacks a mark writes one of these in its place.
STAND_INS = {
    marks.DOT: (marks.NONE, marks.COMMA),
    marks.COMMA: (marks.PERIOD,),
    marks.SEMICOLON: (marks.COMMA, marks.PERIOD),
    marks.COLON: (marks.COMMA,),
    marks.PERIOD: (marks.COMMA,),
    marks.EXCLAMATION: (marks.PERIOD,),
    marks.QUESTION: (marks.PERIOD,),
}
RARE_STOPS = (marks.SEMICOLON, marks.COLON, marks.EXCLAMATION, marks.QUESTION)
# Below this share of a collection's inner stops, a mark is no part of its conventions.
RAREST = {marks.COMMA: 0.05, marks.PERIOD: 0.03, marks.COLON: 0.002}


@dataclass(frozen=True)
class MarkedCorpus:
    """`meanings` has a bit for each stop that the editor's mark may stand for."""

    codes: Codes
    stops: Labels
    meanings: Labels
    titles: Labels
    quotes: Labels
    knows_titles: NDArray[np.bool_]
    knows_quotes: NDArray[np.bool_]
    styles: Labels

    @classmethod
    def joined(cls, parts: Sequence["MarkedCorpus"]) -> "MarkedCorpus":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def select(self, tokens: Positions | slice) -> "MarkedCorpus":
        return MarkedCorpus(*(getattr(self, field.name)[tokens] for field in fields(self)))

    @property
    def boundaries(self) -> Positions:
        return np.flatnonzero(self.codes == BOUNDARY)

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.codes.tobytes() + self.stops.tobytes()).hexdigest()


def gather(collections: Iterable[str], going_on: bool = False) -> MarkedCorpus:
    """Join collections: texts that each follow one editor's conventions, a passage to a line.

    A mark is left open only if something teaches it: another collection or, for the rarer marks, the model
    that training is `going_on` from. Otherwise the network would be free to set it anywhere.
    """
    parts = [part for text in collections if (part := _collection(text))]
    if not parts:
        raise SeogoError(
            "There is no punctuated Classical Chinese in these files. Train on texts that have marks.",
            "이 파일들에는 표점이 찍힌 한문이 없습니다. 표점이 있는 글로 학습하세요.",
        )
    corpus = MarkedCorpus.joined(parts)
    inner = np.bincount(corpus.stops[:-1][corpus.codes[1:] != BOUNDARY])
    taught = {*np.flatnonzero(inner).tolist(), *(RARE_STOPS if going_on else ())}
    return replace(
        corpus,
        meanings=corpus.meanings & np.uint8(sum(1 << mark for mark in taught)) | np.uint8(1) << corpus.stops,
        knows_titles=corpus.knows_titles | (not going_on and not corpus.knows_titles[corpus.titles == 0].any()),
        knows_quotes=corpus.knows_quotes | (not going_on and not corpus.knows_quotes.any()),
        # Style 0 is the one that is used, so one collection at least must have it.
        styles=corpus.styles * (corpus.styles != corpus.styles.min()),
    )


def _collection(text: str) -> MarkedCorpus | None:
    marked = read_marks(text, marks.has_corner_titles(text))
    kept = _punctuated(marked)
    codes, stops, titles, quotes = marked.codes[kept], marked.stops[kept], marked.titles[kept], marked.quotes[kept]
    if not stops.any():
        return None
    inner = np.bincount(stops[:-1][codes[1:] != BOUNDARY], minlength=len(marks.STOPS))[1:]
    lacking = [m for m in STAND_INS if inner[m - 1] <= RAREST.get(m, 0.0002) * inner.sum()]
    meanings = np.array([1 << mark for mark in range(len(marks.STOPS))], dtype=np.uint8)
    for mark in lacking:
        for stand_in in STAND_INS[mark]:
            meanings[stand_in] |= 1 << mark
    style = 0
    for number, (unused, used) in enumerate([(marks.PERIOD, marks.COMMA), (marks.COMMA, marks.PERIOD)], 1):
        if unused in lacking:
            meanings[used] |= meanings[unused]
            style = number
    return MarkedCorpus(
        codes,
        stops,
        meanings[stops],
        titles,
        quotes,
        knows_titles=(titles > 0) | (text.count("《") > len(codes) / 10_000),
        knows_quotes=np.full(len(codes), np.count_nonzero(quotes) > len(codes) / 1_000),
        styles=np.full(len(codes), style, dtype=np.uint8),
    )


def _punctuated(marked: Marked) -> NDArray[np.bool_]:
    """The tokens of passages that an editor has been through: a long one with no stops has not."""
    boundaries = marked.boundaries
    lengths = np.diff(boundaries, append=len(marked.codes))
    stops = np.add.reduceat(marked.stops > 0, boundaries, dtype=np.int64)
    return np.repeat(lengths <= LONGEST_CLAUSE * (stops + 1), lengths)
