"""Which script a character belongs to, for regular expressions and for arrays of code points."""

import re

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint32]
Positions = NDArray[np.int64]

# Bodies of regular-expression character classes.
HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003347f"
SYLLABLES = "가-힣"
JAMO = "\u1100-\u11ff\ua960-\ua97c\ud7b0-\ud7fb"
HANYANG = "\ue0bc-\uf8f7"
HANGUL = SYLLABLES + JAMO + HANYANG
SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"


def to_codes(text: str) -> Codes:
    """One element for each code point, so that an index into the array is an index into the text."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.uint32)


def from_codes(codes: Codes) -> str:
    return codes.astype(np.uint32, copy=False).tobytes().decode("utf-32-le", "surrogatepass")


def code_table(*classes: str) -> NDArray[np.uint8]:
    """A table from code point to the number, from 1, of the last character class that holds it."""
    table = np.zeros(0x110000, dtype=np.uint8)
    for number, members in enumerate(classes, 1):
        for first, last in re.findall("(.)(?:-(.))?", members, re.DOTALL):
            table[ord(first) : ord(last or first) + 1] = number
    return table
