"""The units that a model counts. Of the features, only this module knows one script from another."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from seogo.errors import Message
from seogo.text.old_hangul import FINAL, INITIAL, Stream, is_old, pack, read_syllables, spell
from seogo.text.scripts import Codes, to_codes
from seogo.text.variants import fold_codes

UnitName = Literal["syllables", "characters"]

# ㆍ left the schoolbooks in 1912. Clusters with ㅅ lasted until 1933, when the final ㅆ, ㄶ and ㅀ came in.
MODERN_FROM, LAST_OLD_YEAR = 1910, 1933
_LATE_CLUSTERS = [pack(initial) for initial in "ᄭᄮᄯᄲᄶ"]
_NEW_FINALS = [pack(final) for final in "ᆻᆭᆶ"]


@dataclass(frozen=True)
class Units:
    """A unit is a number below 2**24. No text in these units is older than `first_year`."""

    read: Callable[[str], Stream]
    spell: Callable[[int], str]
    first_year: int
    plural: Message


def read_characters(text: str) -> Stream:
    """The letters and ideographs, with Han variants folded."""
    codes = to_codes(text)
    starts = np.flatnonzero(np.strings.isalpha(codes.view("<U1")))
    return Stream(fold_codes(codes[starts]), starts, starts + 1)


def looks_modern(syllables: Codes) -> bool:
    """Whether Hangul lacks the old letters, or has the new finals as modern prose does."""
    without_late_clusters = np.where(np.isin(syllables & INITIAL, _LATE_CLUSTERS), syllables & 0xFFFF, syllables)
    _, old = np.unique(syllables[is_old(without_late_clusters)], return_counts=True)
    new = np.count_nonzero(np.isin(syllables & FINAL, _NEW_FINALS))
    # One syllable says little however often it comes: modern prose writes ᄒᆞᆫ글 for the word processor.
    hundredth = len(syllables) / 100
    scarce = len(old) < 2 or np.minimum(old, max(hundredth, 1)).sum() < 2 * hundredth
    return bool(scarce or new > max(0.6 * hundredth, old.sum() / 10))


UNITS: dict[str, Units] = {
    "syllables": Units(read_syllables, spell, 1446, Message("syllables", "음절")),
    "characters": Units(read_characters, chr, 1, Message("characters", "자")),
}
