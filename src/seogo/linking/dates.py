"""The years that a catalogue's date allows: ca. 1830–32, 1850s, 19th century, 文久03, 天保末."""

import re
from collections.abc import Iterator
from itertools import pairwise

from seogo.linking.numerals import HAN_NUMERALS, han_number
from seogo.linking.words import fold_eastern, plain_letters, tidy

Years = tuple[int, int]

LATEST = 2100
ABOUT = 4

_STARTS = """文禄 Bunroku 1592 慶長 Keicho 1596 元和 Genna 1615 寛永 Kanei 1624 正保 Shoho 1644 慶安 Keian 1648
承応 Joo 1652 明暦 Meireki 1655 万治 Manji 1658 寛文 Kanbun 1661 延宝 Enpo 1673 天和 Tenna 1681 貞享 Jokyo 1684
元禄 Genroku 1688 宝永 Hoei 1704 正徳 Shotoku 1711 享保 Kyoho 1716 元文 Genbun 1736 寛保 Kanpo 1741 延享 Enkyo 1744
寛延 Kanen 1748 宝暦 Horeki 1751 明和 Meiwa 1764 安永 Anei 1772 天明 Tenmei 1781 寛政 Kansei 1789 享和 Kyowa 1801
文化 Bunka 1804 文政 Bunsei 1818 天保 Tenpo 1830 弘化 Koka 1844 嘉永 Kaei 1848 安政 Ansei 1854 万延 Manen 1860
文久 Bunkyu 1861 元治 Genji 1864 慶応 Keio 1865 明治 Meiji 1868 大正 Taisho 1912 昭和 Showa 1926 平成 Heisei 1989
令和 Reiwa 2019 - - 2100"""
_ERAS = {
    name: (int(era[2]), int(following[2]))
    for era, following in pairwise(re.findall(r"(\S+) (\S+) (\d+)", _STARTS))
    for name in (fold_eastern(era[0]), era[1].lower())
}
_ERA = re.compile(
    rf"(?<![a-z])({'|'.join(_ERAS)})(?![a-z])\s*(?:(\d{{1,2}})(?![\d世]|th)|(元)|([{HAN_NUMERALS}]+)(?!世)|([初前中後末]))?"
)
_PARTS = {"初": (0, 0.35), "前": (0, 0.5), "中": (0.3, 0.7), "後": (0.5, 1), "末": (0.7, 1)}
_YEAR = re.compile(r"(?<!\d)(\d{3,4})(?!\d)(?:(s|年代|년대)|\s*[-–—~〜/]\s*(\d{1,2})(?![\d/.-]|th))?")
_COMPACT = re.compile(r"(?<!\d)(\d{4})(?:0\d|1[0-2])[0-3]\d(?!\d)")
_CENTURY = re.compile(r"(?<!\d)(\d{1,2})(?=(?:st|nd|rd|th)\b.*cent|\s*(?:[-–~〜]\s*\d+\s*)?(?:世紀|세기))")
_ABOUT = re.compile(r"\b(?:ca?\b|circa|about|around|probably)|頃|ころ|ごろ|경|무렵|約|\?")
_BEFORE_CHRIST = re.compile(r"\bb\.?\s?c\b|\bbce\b|紀元前|기원전|前\d")
_PERIOD = re.compile(r"(?:period|dynasty|era|時代|시대)\s*\([^)]*\)")


def years(date: str) -> Years | None:
    """The first and last possible year, or None if the date says nothing that can be true."""
    text = fold_eastern(re.sub("[à-ɏ'’]", lambda letter: plain_letters(letter[0]), tidy(date)[:200].lower()))
    text = _COMPACT.sub(r"\1", text)
    if _BEFORE_CHRIST.search(text):
        return (-10_000, 100)
    narrow = _PERIOD.sub(" ", text)
    spans = list(_years(narrow)) or list(_eras(text, True)) or _centuries(text) or list(_years(text))
    spans = spans or list(_eras(text, False))
    if not spans:
        return None
    slack = ABOUT if _ABOUT.search(text) else 0
    low, high = min(low for low, _ in spans) - slack, max(high for _, high in spans) + slack
    return low - 30 * bool(re.search("before|以前|이전", text)), high + 30 * bool(re.search("after|以後|이후", text))


def _years(text: str) -> Iterator[Years]:
    for digits, decade, end in _YEAR.findall(text):
        if 100 <= (year := int(digits)) <= LATEST:
            last = int(digits[: -len(end)] + end) if end else year + (99 if year % 100 == 0 else 9) * bool(decade)
            yield year, max(year, last)


def _centuries(text: str) -> list[Years]:
    return [(n * 100 - 100, n * 100) for n in map(int, _CENTURY.findall(text)) if 0 < n <= LATEST // 100]


def _eras(text: str, only_years: bool) -> Iterator[Years]:
    found = _ERA.findall(text)
    if only_years and not any(any(era[1:4]) for era in found):
        return
    for name, digits, first, numerals, part in found:
        start, end = _ERAS[name]
        if number := int(digits or 0) or len(first) or han_number(numerals):
            if start + number - 1 <= end:
                yield start + number - 1, start + number - 1
        else:
            low, high = _PARTS.get(part, (0, 1))
            yield round(start + (end - start) * low), round(start + (end - start) * high)
