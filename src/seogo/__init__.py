"""Seogo (書庫): offline tools for Korean and East Asian texts."""

from importlib import import_module
from typing import TYPE_CHECKING

from seogo.errors import SeogoError

if TYPE_CHECKING:
    from seogo.api.dating import date
    from seogo.api.hanja import to_hangul, to_hanja
    from seogo.api.linking import link
    from seogo.api.punctuation import check_punctuation, punctuate
    from seogo.api.vocabulary import forecast_vocabulary
    from seogo.text.edits import Alternative, Edit
    from seogo.text.revision import Revision

__all__ = [
    "Alternative",
    "Edit",
    "Revision",
    "SeogoError",
    "check_punctuation",
    "date",
    "forecast_vocabulary",
    "link",
    "punctuate",
    "to_hangul",
    "to_hanja",
]

# Loaded on first use, so that one job does not pay for the others' libraries.
_HOMES = {
    "Alternative": "text.edits",
    "Edit": "text.edits",
    "Revision": "text.revision",
    "check_punctuation": "api.punctuation",
    "date": "api.dating",
    "forecast_vocabulary": "api.vocabulary",
    "link": "api.linking",
    "punctuate": "api.punctuation",
    "to_hangul": "api.hanja",
    "to_hanja": "api.hanja",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'seogo' has no attribute {name!r}")
    return getattr(import_module(f"seogo.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
