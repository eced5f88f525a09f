"""The public call of the dating job."""

from pathlib import Path

from seogo.dating.dater import load_dater
from seogo.dating.result import Dating
from seogo.errors import Language, SeogoError, require_choice


def date(text: str, *, along: bool = False, model: str | Path | None = None, language: Language = "en") -> Dating:
    """Estimate when this copy of an old Hangul text was written down, and show the evidence.

    `along` also dates it section by section. `model` is a folder that `seogo train dating` wrote.
    `language` is that of the result's own words.
    """
    if not isinstance(text, str):
        raise SeogoError(
            f"The text must be a str, not {type(text).__name__}.",
            f"글은 {type(text).__name__}이(가) 아니라 str이어야 합니다.",
        )
    require_choice("language", language, ("en", "ko"))
    return load_dater(model).date(text, language, along)
