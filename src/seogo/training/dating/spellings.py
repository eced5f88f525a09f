"""The views that each script is seen through, and which spellings are rivals: ways to write the same thing.

A choice among rivals tells the date whatever the subject. For Hangul, rivals are the forms that the known sound
changes bring together.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from seogo.dating.features import PAIR, UNIT, UNIT_BITS, Keys
from seogo.text.old_hangul import FINAL, INITIAL, VOWEL, pack


class View(NamedTuple):
    """Each of `rivalries` maps rivals to one number, and has a weight in the score."""

    mask: int
    rivalries: dict[Callable[[Keys], Keys], float]


def _has(parts: Keys, letters: str) -> np.ndarray:
    return np.isin(parts, [pack(letter) for letter in letters])


def _change(parts: Keys, old: str, new: str, where: np.ndarray | bool = True) -> Keys:
    changed = parts.copy()
    for before, after in zip(old, new, strict=True):
        changed[(parts == pack(before)) & where] = pack(after)
    return changed


def _merge_sounds(syllables: Keys, loosely: bool) -> Keys:
    initial, vowel, final = syllables & INITIAL, syllables & VOWEL, syllables & FINAL
    # Clusters and tense consonants, then the lost letters.
    initial = _change(initial, "ᄭᄮᄯᄲᄶᄞᄠᄡᄧᄩᄢᄣᄁᄄᄈᄊᄍᅘ", "ᄀᄂᄃᄇᄌᄀᄃᄉᄌᄐᄀᄃᄀᄃᄇᄉᄌᄒ")
    initial = _change(initial, "ᄫᅀᅌᅙᅇ", "ᄋᄋᄋᄋᄋ")
    # Palatalisation, and the glide lost after it.
    initial = _change(initial, "ᄃᄐ", "ᄌᄎ", _has(vowel, "ᅵᅣᅧᅭᅲᅨᅤᆔᆈ"))
    vowel = _change(vowel, "ᅣᅧᅭᅲᅨᆔᆈ", "ᅡᅥᅩᅮᅦᅱᅬ", _has(initial, "ᄉᄌᄎ"))
    # ㆍ becomes ㅏ. Taken loosely it may be any plain vowel, which also covers vowel harmony.
    vowel = _change(vowel, "ᆞᆡᅡᅢᅩᅮᅥᅦᅴᅵᅣᅨᅭ", "ᅳ" * 10 + "ᅧᅧᅲ") if loosely else _change(vowel, "ᆞᆡ", "ᅡᅢ")
    # ㅡ is rounded after the lips.
    vowel = _change(vowel, "ᅳ", "ᅮ", _has(initial, "ᄆᄇᄑ"))
    return initial | vowel | _change(final, "ᆮᇫᆻᇰᇙ", "ᆺᆺᆺᆼᆯ")


def _same_sound(pairs: Keys, loosely: bool) -> Keys:
    """Separated (사ᄅᆞᆷ이) and doubled (사ᄅᆞᆷ미) spellings become the linked one (사ᄅᆞ미)."""
    before, after = _merge_sounds(pairs >> UNIT_BITS, loosely), _merge_sounds(pairs & UNIT, loosely)
    final, initial = before & FINAL, after & INITIAL
    moved = _change(final, "ᆨᆫᆯᆷᆸᆺᆽᆾᇀᇁᆰᆱᆲᆹ", "ᄀᄂᄅᄆᄇᄉᄌᄎᄐᄑᄀᄆᄇᄉ") & INITIAL
    left = _change(final, "ᆰᆱᆲᆹ", "ᆯᆯᆯᆸ") * _has(final, "ᆰᆱᆲᆹ")
    links = (moved > 0) & (_has(initial, "ᄋ") | (initial == moved) | (_has(final, "ᆯ") & _has(initial, "ᄂ")))
    linked = (before - final + left) << UNIT_BITS | (after - initial + moved)
    return np.where(links, linked, before << UNIT_BITS | after)


def _sharing(pairs: Keys, mask: int) -> Keys:
    return pairs & mask


_closely, _loosely = partial(_same_sound, loosely=False), partial(_same_sound, loosely=True)
_same_first, _same_second = partial(_sharing, mask=PAIR - UNIT), partial(_sharing, mask=UNIT)
_all = partial(_sharing, mask=0)

VIEWS = {
    "syllables": (
        View(UNIT, {_closely: 1}),
        View(INITIAL | VOWEL, {}),
        View(PAIR, {_closely: 1.5, _loosely: 0.75}),
        View(UNIT << UNIT_BITS | INITIAL, {_closely: 0.75}),
        View(FINAL << UNIT_BITS | UNIT, {_closely: 0.5}),
        View(FINAL << UNIT_BITS | INITIAL | VOWEL, {_loosely: 0.75}),
        View(FINAL << UNIT_BITS | INITIAL, {_closely: 1}),
    ),
    "characters": (View(UNIT, {_all: 1}), View(PAIR, {_same_first: 1, _same_second: 1})),
}
