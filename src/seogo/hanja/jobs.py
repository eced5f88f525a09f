"""The two Hanja jobs, from text to edits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from seogo.errors import SeogoError, require_choice
from seogo.hanja.features import PRESETS, Preset
from seogo.hanja.model import HanjaModel, load
from seogo.hanja.styles import Presentation
from seogo.hanja.terms import Dictionary, find_glosses, find_terms
from seogo.hanja.words import Words, compose
from seogo.text.revision import Progress, Revision
from seogo.text.scripts import HAN, code_table, from_codes, to_codes
from seogo.text.spans import covered

MIN_CONFIDENCE = 0.75
# A term this long is the user's wherever it stands. A shorter one may be a chance part of another word.
DISTINCTIVE = 3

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
        codes, lexicon = composed.codes, model.lexicon
        glosses = list(find_glosses(from_codes(codes), lambda: model.reader))
        settled = covered(len(codes), [gloss.start for gloss in glosses], [gloss.end for gloss in glosses])

        def convert(written: NDArray[np.uint32], settled: NDArray[np.bool_]) -> Words:
            hangul, given, is_han = written, np.zeros(len(codes), dtype=np.uint16), _IS_HAN[written] > 0
            if is_han.any():
                readings = model.reader.read(written).other
                hangul = np.where(readings > 0, readings, written)
                given = lexicon.pairs_of(hangul, model.reader.known_forms(written))
            return model.converter.convert(hangul, given, ~(settled | is_han), PRESETS[self.preset], progress)

        spellings = self.dictionary.to_hanja(model.reader) if self.dictionary.entries else {}
        plain = from_codes(codes)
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
        settled = covered(len(plain), [gloss.start for gloss in glosses], [gloss.end for gloss in glosses])
        readings = {
            hanja: hangul for hangul, hanja in self.dictionary.to_hanja(model.reader).items() if hanja != hangul
        }
        terms = _settle(plain, find_terms(plain, readings), readings, settled)
        words = model.reader.read(composed.codes * ~settled, self.north, progress)
        words = words.with_terms(terms, lambda start, hangul: _gloss(model, hangul, plain[start : start + len(hangul)]))
        return Revision(text, self.presentation.edits(text, composed, words, glosses, model.lexicon))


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
