"""The sound rules of Sino-Korean readings."""

_FIRST, _VOWELS, _FINALS = ord("가"), 21, 28
_NIEUN, _DIGEUT, _RIEUL, _IEUNG, _JIEUT = 2, 3, 5, 11, 12
# ㅑ ㅒ ㅕ ㅖ ㅛ ㅠ ㅣ
_PALATAL = {2, 3, 6, 7, 12, 17, 20}
_FINAL_NIEUN = 4


def _parts(syllable: str) -> tuple[int, int, int]:
    rest, final = divmod(ord(syllable) - _FIRST, _FINALS)
    return *divmod(rest, _VOWELS), final


def word_initial(syllable: str) -> str:
    """The initial-sound law (두음 법칙): at the start of a word 녀 and 려 become 여, and 로 becomes 노."""
    first, vowel, _ = _parts(syllable)
    if first not in (_NIEUN, _RIEUL):
        return syllable
    changed = _IEUNG if vowel in _PALATAL else _NIEUN
    return chr(ord(syllable) + (changed - first) * _VOWELS * _FINALS)


def word_medial(syllable: str, before: str) -> str:
    """렬 and 률 become 열 and 율 after a vowel or ㄴ."""
    return word_initial(syllable) if syllable in "렬률" and _parts(before)[2] in (0, _FINAL_NIEUN) else syllable


def negation(following: str) -> str:
    """不 is 부 before ㄷ and ㅈ, and 불 elsewhere."""
    return "부" if following and _parts(following)[0] in (_DIGEUT, _JIEUT) else "불"
