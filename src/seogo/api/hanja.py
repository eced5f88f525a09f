"""Hangul to mixed script, and back."""

from collections.abc import Mapping
from pathlib import Path

from seogo.errors import require_text
from seogo.hanja.features import Preset
from seogo.hanja.jobs import MIN_CONFIDENCE, ToHangul, ToHanja
from seogo.hanja.styles import Annotate, Presentation, Style
from seogo.hanja.terms import dictionary_of
from seogo.text.revision import Revision

__all__ = ["MIN_CONFIDENCE", "Presentation", "ToHangul", "ToHanja", "dictionary_of", "to_hangul", "to_hanja"]

Terms = str | Path | Mapping[str, str | None] | None


def to_hanja(
    text: str,
    *,
    preset: Preset = "modern",
    min_confidence: float = MIN_CONFIDENCE,
    style: Style = "replace",
    annotate: Annotate = "all",
    dictionary: Terms = None,
    model: str | Path | None = None,
) -> Revision:
    """Write a text's Sino-Korean words in Hanja, as today's prose would or as the press of the 1920s-40s did.

    A word less sure than `min_confidence` stays in Hangul, in an edit that lists its candidates.
    `dictionary` is a file, or a mapping from Hangul to Hanja, or to None for a word never to convert.
    """
    presentation, terms = Presentation(style, annotate), dictionary_of(dictionary)
    return ToHanja(preset, min_confidence, presentation, terms, Path(model) if model else None)(require_text(text))


def to_hangul(
    text: str,
    *,
    north: bool = False,
    style: Style = "replace",
    annotate: Annotate = "all",
    dictionary: Terms = None,
    model: str | Path | None = None,
) -> Revision:
    """Read a text's Hanja as Hangul, word by word. `north` leaves off the initial-sound law."""
    return ToHangul(north, Presentation(style, annotate), dictionary_of(dictionary), Path(model) if model else None)(
        require_text(text)
    )
