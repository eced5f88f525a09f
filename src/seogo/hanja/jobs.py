"""The two Hanja jobs, from text to edits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from seogo.errors import SeogoError, require_choice
from seogo.hanja.features import PRESETS, Preset
from seogo.hanja.model import HanjaModel, load
from seogo.hanja.precedents import find_precedents, follow_precedents
from seogo.hanja.styles import Presentation
from seogo.hanja.terms import DISTINCTIVE, Dictionary, Gloss, find_glosses, find_terms
from seogo.hanja.words import Words, compose
from seogo.text.addresses import ADDRESS
from seogo.text.revision import Progress, Revision
from seogo.text.scripts import HAN, Codes, code_table, from_codes, to_codes
from seogo.text.spans import covered

MIN_CONFIDENCE = 0.75

_IS_HAN = code_table(HAN)


@dataclass(frozen=True)
class ToHanja:
    preset: Preset = "modern"
    min_confidence: float = MIN_CONFIDENCE
    presentation: Presentation = field(default_factory=Presentation)
    dictionary: Dictionary = field(default_factory=Dictionary)
    model: Path | None = None

    def __post_init__(self) -> None:
        require_choice("preset", self.preset, tuple(PRESETS))
        if not 0 <= self.min_confidence <= 1:
            raise SeogoError("The least confidence must be from 0 to 1.", "최소 신뢰도는 0 이상 1 이하여야 합니다.")
        if self.dictionary.entries:
            self.dictionary.to_hanja(load(self.model).reader)

    def __call__(self, text: str, flowing: bool = True, progress: Progress | None = None) -> Revision:
        model, composed = load(self.model), compose(text)
        codes, plain, lexicon = composed.codes, from_codes(composed.codes), model.lexicon
        glosses = list(find_glosses(plain, lambda: model.reader))
        settled = _untouched(plain, glosses)

        def convert(written: Codes, settled: NDArray[np.bool_]) -> Words:
            is_han, style = _IS_HAN[written] > 0, PRESETS[self.preset]
            if not is_han.any():
                return model.converter.convert(written, np.zeros(len(codes), np.uint16), ~settled, style, progress)
            hangul = _read(model, written, glosses)
            given = lexicon.pairs_of(hangul, model.reader.known_forms(written))
            words = model.converter.convert(hangul, given, ~(settled | is_han), style, progress)
            read = from_codes(hangul)
            precedents = find_precedents(words, read, from_codes(lexicon.hanja[lexicon.standard_pairs[given]]), flowing)
            return follow_precedents(words, read, precedents, partial(_gloss, model))

        spellings = self.dictionary.to_hanja(model.reader) if self.dictionary.entries else {}
        spans = list(find_terms(plain, spellings))
        doubtful = {
            start for start, end in spans if end - start < DISTINCTIVE and "가" <= plain[start - 1 : start] <= "힣"
        }
        if doubtful:
            # Within a word, a short term counts only among syllables that are Sino-Korean anyway.
            draft = convert(codes, settled)
            sino = covered(len(codes), draft.starts, draft.ends)
            spans = [(start, end) for start, end in spans if start not in doubtful or sino[start - 1]]
        terms = _settle(plain, spans, spellings, settled)
        written = codes.copy()
        for start, spelling in terms:
            written[start : start + len(spelling)] = to_codes(spelling)
        words = convert(written, settled).with_terms(
            terms, lambda start, hanja: _gloss(model, plain[start : start + len(hanja)], hanja)
        )
        return Revision(text, self.presentation.edits(text, composed, words, glosses, lexicon, self.min_confidence))


@dataclass(frozen=True)
class ToHangul:
    north: bool = False
    presentation: Presentation = field(default_factory=Presentation)
    dictionary: Dictionary = field(default_factory=Dictionary)
    model: Path | None = None

    def __call__(self, text: str, flowing: bool = True, progress: Progress | None = None) -> Revision:
        model, composed = load(self.model), compose(text)
        plain = from_codes(composed.codes)
        glosses = list(find_glosses(plain, lambda: model.reader))
        settled = _untouched(plain, glosses)
        readings = {
            hanja: hangul for hangul, hanja in self.dictionary.to_hanja(model.reader).items() if hanja != hangul
        }
        terms = _settle(plain, find_terms(plain, readings), readings, settled)
        words = model.reader.read(composed.codes * ~settled, self.north, progress)
        words = words.with_terms(terms, lambda start, hangul: _gloss(model, hangul, plain[start : start + len(hangul)]))
        return Revision(text, self.presentation.edits(text, composed, words, glosses, model.lexicon))


def _untouched(text: str, glosses: Iterable[Gloss]) -> NDArray[np.bool_]:
    spans = [*((gloss.start, gloss.end) for gloss in glosses), *(match.span() for match in ADDRESS.finditer(text))]
    return covered(len(text), [start for start, _ in spans], [end for _, end in spans])


def _read(model: HanjaModel, codes: Codes, glosses: Iterable[Gloss]) -> Codes:
    """The text in Hangul throughout. An author's gloss outranks the reader: 柳 may be 류 at a name's start."""
    readings = model.reader.read(codes).other
    hangul = np.where(readings > 0, readings, codes)
    for gloss in glosses:
        places = gloss.start + np.flatnonzero(_IS_HAN[codes[gloss.start : gloss.end]])
        if len(places) == len(gloss.hangul):
            hangul[places] = to_codes(gloss.hangul)
    return hangul


def _settle(
    text: str, spans: Iterable[tuple[int, int]], spellings: Mapping[str, str], settled: NDArray[np.bool_]
) -> list[tuple[int, str]]:
    """Mark as settled each span that is still free. Returns those that change, with their spellings."""
    terms = []
    for start, end in spans:
        if not settled[start:end].any():
            settled[start:end] = True
            if spellings[text[start:end]] != text[start:end]:
                terms.append((start, spellings[text[start:end]]))
    return terms


def _gloss(model: HanjaModel, hangul: str, hanja: str) -> str:
    return model.lexicon.gloss(model.lexicon.pairs_of(to_codes(hangul), model.reader.known_forms(to_codes(hanja))))
