"""A record taken apart: the series, sheet number, artist and date that catalogues bury in a title."""

import re
from typing import NamedTuple

from seogo.linking.numerals import han_number
from seogo.linking.records import Record
from seogo.linking.words import KANA, LONGEST_TITLE, fold_eastern, is_eastern, tidy
from seogo.text.scripts import HAN

_NUMBER = r"(?:no\.?|number|plate|sheet|#) ?(\d{1,3})"
_FROM_SERIES = re.compile(
    rf"(?:\b{_NUMBER},? )?\bfrom (?:the|an?) (?:untitled |print |illustrated )?"
    r"(?:series|album|book|portfolio|set)\b(?: of| entitled| known as)?[ :,]*(.*)",
    re.IGNORECASE,
)
_SERIES_NUMBER = re.compile(rf",? \(?{_NUMBER}\)?$", re.IGNORECASE)
_QUOTED = re.compile(r"[「『]([^「」『』]*)[」』]")
_SERIES_NAME = (
    r"\S{0,14}?(?:[之ノの]内|のうち|[八六百十二]景|[十拾][三九][次駅驛]|名所|名勝|勝景|[図圖][会會絵繪]|歌仙|百姿)"
)
_LEADING_SERIES = re.compile(rf"(\S\S{_SERIES_NAME})[\s・:]+(.+)")
_FURIGANA = re.compile(rf"(?<=[{HAN}])\([{KANA}ー]+\)")
_SHEET = re.compile(r"第?([一二三四五六七八九十拾百廿卅壱壹弐貳参參]{1,5}|\d{1,3})[番号]?")


class Work(NamedTuple):
    title: str
    series: str
    number: int
    """In the series, or 0."""
    artist: str
    date: str

    @property
    def whole(self) -> str:
        return f"{self.title} {self.series}".strip()


def parse_work(record: Record, eastern: bool = False) -> Work:
    """A column's own value goes before what the title holds. `eastern` is the language of the catalogue."""
    title = _one_language(_FURIGANA.sub("", tidy(record.title)[: 4 * LONGEST_TITLE]), eastern)
    buried = _from_english(title) or _from_quotes(title) or Work(title, "", 0, "", "")
    title, series = buried.title, re.sub(r"(?i)^from\b(?: the series)?", "", tidy(record.series)).strip()
    if series and title.startswith(f"{series} "):
        title = title[len(series) :].strip()
    series, number = series or buried.series, _sheet(tidy(record.number)) or buried.number
    if match := _SERIES_NUMBER.search(series):
        series, number = series[: match.start()], number or int(match[1])
    if not title:
        title, series = series, ""
    if not series and (match := _LEADING_SERIES.fullmatch(title)):
        series, title = match.groups()
    if series and is_eastern(title):
        number = number or max(map(_sheet, title.split()))
    return Work(title, series, number, record.artist.strip() or buried.artist, record.date.strip() or buried.date)


def _one_language(title: str, eastern: bool) -> str:
    """Of a title given in two languages, as `神奈川沖浪裏|Under the Wave`, the part in the catalogue's own."""
    parts = re.split(r"[|\r\n]+", title)
    own = [part for part in parts if is_eastern(part) == eastern and (eastern or re.search("[A-Za-z]{3}", part))]
    return " ".join(" ".join(own or parts).split())


def _from_english(title: str) -> Work | None:
    if not (match := _FROM_SERIES.search(title)):
        return None
    return Work(title[: match.start()].strip(" ,;:("), match[2], int(match[1] or 0), "", "")


def _from_quotes(title: str) -> Work | None:
    """`文久03・05・芳年「東海道」「十五」「大内能上覧図」`: the date and the artist, then series, number and title."""
    lead, *rest = _QUOTED.split(title)
    parts = [part.strip() for part in rest[::2]]
    if not parts or "".join(rest[1::2]).strip("() "):
        return None
    date, dot, artist = lead.strip("( ").rpartition("・")
    if artist and not dot and not artist.endswith(("画", "筆")):
        return None
    numbers = [number for part in parts[1:] if (number := _sheet(part))]
    # A series' name may run over two labels: 「東海道」「四十五」「五拾三次之内」「石薬師」.
    series = [parts[0], *(part for part in parts[1:-1] if re.fullmatch(_SERIES_NAME, part))]
    titles = [part for part in parts[1:] if not _sheet(part) and part not in series[1:]]
    # What stands before the era is a shelf mark, whose digits are no year.
    date = re.sub(r"^[ -~]*|・.*", "", date)
    return Work(" ".join(titles), " ".join(series), numbers[0] if numbers else 0, artist, date)


def _sheet(text: str) -> int:
    if not (match := _SHEET.fullmatch(text)):
        return 0
    return int(match[1]) if match[1].isdigit() else han_number(fold_eastern(match[1]))
