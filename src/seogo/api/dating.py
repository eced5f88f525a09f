"""The public call of the dating job."""

from pathlib import Path

from seogo.dating.dater import load
from seogo.dating.result import Dating
from seogo.errors import Language, require_choice, require_text


def date(text: str, *, along: bool = False, model: str | Path | None = None, language: Language = "en") -> Dating:
    """Estimate when this copy of an old Hangul text was written down, and show the evidence.

    `along` also dates it section by section. `model` is a folder that `seogo train dating` wrote.
    `language` is that of the result's own words.
    """
    require_choice("language", language, ("en", "ko"))
    return load(model).date(require_text(text), language, along)
