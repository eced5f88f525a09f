"""Variant, simplified and compatibility forms of Han characters, folded to the Korean standard."""

from functools import cache
from importlib.resources import files

import numpy as np

from seogo.text.scripts import Codes, from_codes, to_codes


@cache
def _standard_forms() -> Codes:
    pairs = to_codes(files("seogo.text").joinpath("tables/variants.txt").read_text("utf-8"))
    table = np.arange(0x110000, dtype=np.uint32)
    table[pairs[0::3]] = pairs[1::3]
    return table


def fold_codes(codes: Codes) -> Codes:
    return _standard_forms()[codes]


def fold(text: str) -> str:
    """為 and 为 become 爲. Characters of KS X 1001 (余, 后) stay, and so does the text's length."""
    return from_codes(fold_codes(to_codes(text)))
