"""Transcribers put in spaces and Arabic figures. The old press had few of either, and users bring both kinds."""

import random
import re

from seogo.text.scripts import HAN

UNSPACED, SPELT_OUT = 0.22, 0.4
DIGITS = "〇一二三四五六七八九"
UNITS = {"만": 10_000, "천": 1000, "백": 100, "": 1}
DATES = {"년": "年", "월": "月", "일": "日"}

_DATE = re.compile("(?<=[0-9])[년월일]")
# 1929年, 3,500名 and 2만 5천圓: a whole number before a Hanja.
_NUMBER = re.compile(
    f"(?<![0-9.,만천백])(?:[0-9]{{1,4}}[만천백] ?){{,3}}[0-9]{{1,5}}(?:,[0-9]{{3}})?[만천백]?(?=[{HAN}])"
)


def as_printed(text: str) -> str:
    """The text with numbers in Hanja in some paragraphs, and with spaces left out of some."""
    lines, rng = [], random.Random(len(text))
    for line in text.split("\n"):
        printed = _without_figures(line, rng) if rng.random() < SPELT_OUT else line
        share = rng.uniform(0.5, 1.2) if rng.random() < UNSPACED else 0
        first, *words = printed.split(" ") if share else [printed]
        lines.append(first + "".join(" " * (rng.random() >= share) + word for word in words))
    return "\n".join(lines)


def _without_figures(line: str, rng: random.Random) -> str:
    return _NUMBER.sub(lambda number: _in_hanja(number[0], rng), _DATE.sub(lambda unit: DATES[unit[0]], line))


def _in_hanja(number: str, rng: random.Random) -> str:
    """25 was printed as 二十五, as 廿五 or as 二五."""
    parts = re.findall("([0-9]+)([만천백]?)", number.replace(",", ""))
    value, manner = sum(int(figures) * UNITS[unit] for figures, unit in parts), rng.random()
    if not 0 < value < 10**8 or manner < (0.6 if 1800 < value < 2000 else 0.1):
        return "".join(DIGITS[int(figure)] for figure in str(value))
    spelt = _spelt(value)
    return spelt.replace("二十", "廿").replace("三十", "卅") if value < 40 and manner > 0.65 else spelt


def _spelt(value: int) -> str:
    for size, unit in ((10_000, "萬"), (1000, "千"), (100, "百"), (10, "十")):
        if value >= size:
            return ("" if value // size == 1 and unit != "萬" else _spelt(value // size)) + unit + _spelt(value % size)
    return DIGITS[value] if value else ""
