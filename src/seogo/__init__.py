"""Seogo (書庫): offline tools for Korean and East Asian texts."""

from importlib import import_module
from typing import TYPE_CHECKING

from seogo.errors import SeogoError

if TYPE_CHECKING:
    from seogo.api.dating import date
    from seogo.api.hanja import to_hangul, to_hanja
    from seogo.api.linking import Linkage, Linker, Record, link, open_catalogue
    from seogo.api.punctuation import check_punctuation, punctuate
    from seogo.api.vocabulary import backtest_vocabulary, compare_word_lists, forecast_vocabulary, look_up_word
    from seogo.dating.result import Dating
    from seogo.text.edits import Alternative, Edit
    from seogo.text.revision import Revision

__all__ = [
    "Alternative",
    "Dating",
    "Edit",
    "Linkage",
    "Linker",
    "Record",
    "Revision",
    "SeogoError",
    "backtest_vocabulary",
    "check_punctuation",
    "compare_word_lists",
    "date",
    "forecast_vocabulary",
    "link",
    "look_up_word",
    "open_catalogue",
    "punctuate",
    "to_hangul",
    "to_hanja",
]

# Loaded on first use, so that one job does not pay for the others' libraries.
_HOMES = {
    "api.dating": ["date"],
    "api.hanja": ["to_hangul", "to_hanja"],
    "api.linking": ["Linkage", "Linker", "Record", "link", "open_catalogue"],
    "api.punctuation": ["check_punctuation", "punctuate"],
    "api.vocabulary": ["backtest_vocabulary", "compare_word_lists", "forecast_vocabulary", "look_up_word"],
    "dating.result": ["Dating"],
    "text.edits": ["Alternative", "Edit"],
    "text.revision": ["Revision"],
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"seogo.{module}"), name)
    raise AttributeError(f"module 'seogo' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
