"""Sound keys: romanisations reduced to what their systems agree on, and the keys of kana and Hangul.

A key never doubles a letter, so long vowels and doubled consonants need no further rules.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import product

JAPANESE, CHINESE, KOREAN, LOAN = SYSTEMS = range(4)
Readings = dict[str, float]
"""Keys, each with the logarithm of its probability."""


def _rewriter(rules: str) -> Callable[[str], str]:
    steps = [(re.compile(old), new) for old, new in (rule.split(">") for rule in rules.split())]

    def rewrite(letters: str) -> str:
        for pattern, new in steps:
            letters = pattern.sub(new, letters)
        return letters

    return rewrite


_SINGLE = r" (.)\1+>\1"
KEYS = (
    _rewriter(r"m(?=[bpm])>n tch>ch (?<=[kg])w> ye>e w(?=[oei])> dz>z oh(?![aiueoy])>o o[ou]+>o" + _SINGLE),
    _rewriter("v>u" + _SINGLE),
    # Revised Romanization, McCune-Reischauer and the spellings of personal names meet here.
    _rewriter("ch>j sh>s g>k d>t b>p r>l e[ou]>u oo>u ee>i o>u wu>u" + _SINGLE),
    # English words borrowed into Korean keep their consonants, more or less.
    _rewriter(
        "ph>p th>s [ts]ion>sn c(?=[eiy])>s ch(?=[rl])>k t?ch>j sh>s gh> x>ks [cq]>k g(?=[eiy])>j z>j f>p v>b"
        " r(?![aeiouy])> r>l ng>n [aeiouyw]> (?<=.)h>" + _SINGLE
    ),
)

_KANA = dict(
    zip(
        "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわゐゑをん"
        "がぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽぁぃぅぇぉゃゅょゎゕゖゔっー",
        """a i u e o ka ki ku ke ko sa shi su se so ta chi tsu te to na ni nu ne no ha hi fu he ho ma mi mu me mo
        ya yu yo ra ri ru re ro wa i e o n ga gi gu ge go za ji zu ze zo da ji zu de do ba bi bu be bo pa pi pu pe po
        a i u e o Ya Yu Yo wa ka ga bu - -""".split(),  # noqa: SIM905
        strict=True,
    )
)
_glides = _rewriter("(?<=sh|ch)iY> (?<=j)iY> iY>y Y>y ->")
# Readings of the old kana spelling that differ from the letters' own.
_OLD_KANA = {
    "は": ["wa"],
    "ひ": ["i"],
    "ふ": ["u"],
    "へ": ["e"],
    "ほ": ["o"],
    "む": ["n"],
    "つ": [""],
    "ゖ": ["ka", ""],
}
_OLD_KANA |= {"け": ["ga"], "の": [""]}
_old_vowels = _rewriter("a(f?u)$>o e(f?u)$>iYo ifu$>iYu iu$>iYu i(?=y[auo]$)y>iY uwa$>a ^ti>chi ^si>shi ^[dz]i>ji")
rendaku = _rewriter("^k>g ^[sc]h>j ^t?s>z ^t>d ^[hf]>b")


def kana_key(kana: str) -> str:
    """The key of modern hiragana. Other characters give nothing."""
    return KEYS[JAPANESE](_glides("".join(_KANA.get(letter, "") for letter in kana)))


def voicings(kana: str) -> list[str]:
    """The other voicings of the first letter: rendaku adds the marks, and Edo printers left them out."""
    base = unicodedata.normalize("NFD", kana[0])[0]
    letters = (unicodedata.normalize("NFC", base + mark) for mark in ("", "\u3099", "\u309a"))
    return [letter + kana[1:] for letter in letters if letter in _KANA and letter != kana[0]]


@cache
def kana_readings(kana: str) -> Readings:
    """The readings of one letter, or of two that are read as one syllable (きょ, てふ)."""
    if not all(letter in _KANA for letter in kana):
        return {}
    readings = dict.fromkeys(_OLD_KANA.get(kana, []), -1.5)
    for cost, form in [*((-2.0, form) for form in voicings(kana)), (0.0, kana)]:
        letters = "".join(_KANA[letter] for letter in form)
        if len(kana) == 1 or kana[1] in "ゃゅょ":
            readings[kana_key(form)] = cost
        elif (old := _old_vowels(letters)) != letters:
            readings[KEYS[JAPANESE](_glides(old))] = cost - 1
    return readings


_INITIALS = "g kk n d tt r m b pp s ss - j jj ch k t p h".split()  # noqa: SIM905
_VOWELS = "a ae ya yae eo e yeo ye o wa wae oe/oi yo u wo we wi yu eu ui/i i".split()  # noqa: SIM905
# A final is spelt as it is released, carried over or assimilated: 백 in Baekje and Baengnyeong.
_FINALS = """- k/ng k k n/l n n t l/n k/l m l/p l l p l m p/m p t/s/n/- t/s ng t/j t/ch k t p -""".split()  # noqa: SIM905
_LOAN_INITIALS = {"j": ["j", "s"], "d": ["d", "s", "t"], "b": ["b", "p"], "g": ["g", "k"], "h": ["h", ""], "r": ["l"]}
_SURNAMES = {
    "이": ["li", "lhi", "yi"],
    "박": ["palk"],
    "임": ["lim"],
    "노": ["luh", "nuh"],
    "오": ["uh"],
    "안": ["ahn"],
}


@cache
def hangul_readings(syllable: str, system: int = KOREAN) -> Readings:
    if not "가" <= syllable <= "힣":
        return {}
    code = ord(syllable) - ord("가")
    initial, vowel, final = _INITIALS[code // 588], _VOWELS[code // 28 % 21], _FINALS[code % 28]
    if system == LOAN:
        # 드 may stand for d or th, 즈 for z or a plural, and an h inside a word is not kept.
        initials = _LOAN_INITIALS.get(initial, [initial])
        final = {"t": "t", "ng": "n"}.get(first := final.split("/")[0], first)
        starts = [{"ch": "j", "-": ""}.get(start, start[:1]) for start in initials]
        return {re.sub(r"(.)\1", r"\1", start + final.strip("-")): -float(n) for n, start in enumerate(starts)}
    readings = dict.fromkeys(_SURNAMES.get(syllable, []), -1.5)
    initials = ["r", "n", "-"] if initial == "r" else [initial]
    spellings = list(product(initials, vowel.split("/"), final.split("/")))
    for n, parts in reversed(list(enumerate(spellings))):
        readings[KEYS[KOREAN]("".join(parts).replace("-", ""))] = -1.5 if n else 0.0
    return readings


def romanised(hangul: str) -> str:
    """Roughly the Revised Romanization, without the filler vowel of loan words."""
    codes = [ord(syllable) - ord("가") for syllable in hangul]
    parts = (p for c in codes for p in (_INITIALS[c // 588], _VOWELS[c // 28 % 21], _FINALS[c % 28]))
    return "".join(part.split("/")[0] for part in parts if part not in ("-", "eu"))


def after(last: str, key: str, system: int) -> str:
    """What a key adds to one that ends in the letter `last`."""
    absorbed = key[:1] == last or (system == JAPANESE and last == "o" and key[:1] == "u")
    return key[1:] if absorbed else key
