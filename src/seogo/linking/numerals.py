"""Numbers as titles write them: 五拾三, 廿八, fifty-three, eighth, XIV."""

_DIGITS = dict(zip("〇一二三四五六七八九", range(10), strict=True)) | {"壹": 1, "貳": 2, "參": 3}
_SCORES = {"卄": 20, "廿": 20, "卅": 30, "丗": 30}
_POWERS = {"十": 10, "拾": 10, "百": 100, "千": 1000}
HAN_NUMERALS = "".join([*_DIGITS, *_SCORES, *_POWERS])

_CARDINALS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand"""
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth sixtieth seventieth
eightieth ninetieth hundredth thousandth"""
_VALUES = [*range(1, 20), *range(20, 101, 10), 1000]
NUMBER_WORDS = {w: n for words in (_CARDINALS, _ORDINALS) for w, n in zip(words.split(), _VALUES, strict=True)}

_ROMAN_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
ROMAN = {"x" * (n // 10) + _ROMAN_UNITS[n % 10]: n for n in range(1, 40)}


def han_number(numerals: str) -> int:
    """The value of folded Han numerals, by powers (五十三) or by place (五三)."""
    total = pending = 0
    for numeral in numerals:
        if numeral in _DIGITS:
            pending = pending * 10 + _DIGITS[numeral]
        else:
            total += _SCORES.get(numeral) or (pending or 1) * _POWERS[numeral]
            pending = 0
    return total + pending


def joined(before: int, after: int) -> int | None:
    """The value of two number words that make one number: fifty three, one hundred."""
    if before < 10 and after >= 100:
        return before * after
    if before >= 20 and before % 10 == 0 and after < 10:
        return before + after
    return None
