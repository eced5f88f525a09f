"""Punctuating Classical Chinese."""

from pathlib import Path

from seogo.errors import require_text
from seogo.punctuation.choices import Style
from seogo.punctuation.punctuator import Punctuation
from seogo.text.revision import Revision

__all__ = ["Punctuation", "check_punctuation", "punctuate"]


def punctuate(
    text: str,
    *,
    marks: Style = "seven",
    redo: bool = False,
    wrapped: bool | None = None,
    model: str | Path | None = None,
) -> Revision:
    """Punctuate a text of any length. A line is a passage, unless the lines are `wrapped`.

    `marks` is "seven" (, 。 · ? ! 《 》), "full" (also colons, semicolons and quotes) or "breaks" (。 alone).
    Marks that the text has are kept, or with `redo` replaced. `wrapped` is detected if it is None.
    """
    return Punctuation(marks, "redo" if redo else "keep", wrapped, Path(model) if model else None)(require_text(text))


def check_punctuation(
    text: str, *, marks: Style = "seven", wrapped: bool | None = None, model: str | Path | None = None
) -> Revision:
    """Proofread an edition: an edit for each stop on which the model confidently disagrees with it."""
    return Punctuation(marks, "check", wrapped, Path(model) if model else None)(require_text(text))
