"""One stream of syllables from any encoding of Hangul, old or modern.

A syllable is one number, with a byte each for its initial, vowel and final. Precomposed syllables, conjoining jamo
and Hanyang private-use code points all give the same numbers.
"""

import unicodedata
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seogo.text.scripts import Codes, Positions, to_codes

INITIAL, VOWEL, FINAL = 0xFF0000, 0x00FF00, 0x0000FF

# Modern letters come first in each part. The fillers U+115F and U+1160 are no letters.
_INITIALS = [*range(0x1100, 0x115F), *range(0xA960, 0xA97D)]
_VOWELS = [*range(0x1161, 0x11A8), *range(0xD7B0, 0xD7C7)]
_FINALS = [*range(0x11A8, 0x1200), *range(0xD7CB, 0xD7FC)]
_MODERN_INITIALS, _MODERN_VOWELS, _MODERN_FINALS = 19, 21, 27
_LETTERS = {
    chr(code): number << shift
    for letters, shift in ((_INITIALS, 16), (_VOWELS, 8), (_FINALS, 0))
    for number, code in enumerate(letters, 1)
}
_JAMO = {value: letter for letter, value in _LETTERS.items()}
# Tone marks and white space are the editor's, and may even fall inside a syllable.
_UNSEEN = "\u302e\u302f \t\r\n\u00a0\u3000\u200b\u200c\u200d\u2060\ufeff"
_SKIP = 1 << 24


class Stream(NamedTuple):
    """Units of writing, and the span of each in the text, in code points."""

    units: Codes
    starts: Positions
    ends: Positions


def read_syllables(text: str) -> Stream:
    """The whole syllables. A lone letter, such as ㆍ used as a dot, is none."""
    parts = _parts()[to_codes(text)]
    places = np.flatnonzero(parts != _SKIP)
    parts = np.concatenate([parts[places], np.zeros(2, np.uint32)])
    heads = np.flatnonzero(parts & INITIAL)
    units, last = parts[heads], heads.copy()
    for part, above in ((VOWEL, INITIAL), (FINAL, INITIAL | VOWEL)):
        following = parts[last + 1]
        joins = (units & (part | FINAL) == 0) & (following & part > 0) & (following & above == 0)
        units |= following * joins
        last += joins
    whole = units & VOWEL > 0
    return Stream(units[whole], places[heads[whole]], places[last[whole]] + 1)


def is_old(syllables: Codes) -> NDArray[np.bool_]:
    """Whether each syllable has a letter that is no longer used."""
    return (
        (syllables >> 16 > _MODERN_INITIALS)
        | ((syllables & VOWEL) >> 8 > _MODERN_VOWELS)
        | (syllables & FINAL > _MODERN_FINALS)
    )


def pack(jamo: str) -> int:
    """The number of one syllable, or of some of its parts."""
    return sum(_LETTERS.get(letter, 0) for letter in unicodedata.normalize("NFD", jamo))


def spell(syllable: int) -> str:
    """A modern syllable precomposed, and an old one wholly in jamo, as fonts need it (KS X 1026-1)."""
    jamo = "".join(_JAMO.get(syllable & part, "") for part in (INITIAL, VOWEL, FINAL))
    composed = unicodedata.normalize("NFC", jamo)
    return composed if len(composed) == 1 else jamo


def readable(text: str) -> str:
    """Hanyang private-use code points, which only a few fonts draw, become conjoining jamo."""
    return text.translate(_hanyang())


@cache
def _hanyang() -> dict[int, str]:
    lines = files("seogo.text").joinpath("tables/hanyang.txt").read_text("utf-8").splitlines()
    return {code: jamo for code, jamo in enumerate(lines, 0xE0BC) if jamo}


@cache
def _parts() -> Codes:
    """From a code point to the parts of a syllable that it writes."""
    table = np.zeros(0x110000, np.uint32)
    table[to_codes("".join(_LETTERS))] = list(_LETTERS.values())
    initial, vowel, final = np.indices((_MODERN_INITIALS, _MODERN_VOWELS, _MODERN_FINALS + 1)).reshape(3, -1)
    table[0xAC00 : 0xAC00 + len(final)] = (initial + 1) << 16 | (vowel + 1) << 8 | final
    table[list(_hanyang())] = [pack(jamo) for jamo in _hanyang().values()]
    table[to_codes(_UNSEEN)] = _SKIP
    return table
