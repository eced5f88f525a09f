"""Documents whose dates are known, exactly or as a range, for training and evaluation."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np

from seogo.dating.units import UNITS
from seogo.documents import Reading, find_files, read_records
from seogo.errors import SeogoError
from seogo.text.scripts import HAN, Codes, code_table, to_codes

_IN_NAME = re.compile(r"(?<!\d)1\d{3}(?!\d)")
_YEAR = re.compile(r"(?:c\.|ca\.)?\s*([12]?\d{3})(?:\.0|[-./]\s*\d\d?[-./]\s*\d\d?\b.*|\s*년(?:경|\s*\d.*)?)?")
_RANGE = re.compile(r"([12]?\d{3})\s*년?\s*[-–~∼]\s*([12]?\d{3}|\d\d)\s*년?")
_DECADE = re.compile(r"([12]?\d\d0)(?:s|\s*년대)")
_CENTURY = re.compile(r"(\d\d?)\s*(?:세기|世紀|c|(?:st|nd|rd|th)[ -]c(?:entury|\.)?)", re.IGNORECASE)
_UNKNOWN = ("", "?", "-", "unknown", "n.d.", "미상", "연대 미상")


@dataclass(frozen=True)
class Dated:
    """`first` and `last` are equal for an exact year, and None where they are unknown.

    Volumes and reprints share a `work`. Where not `scored`, a document stays out of the headline figures.
    """

    title: str
    work: str
    first: int | None
    last: int | None
    units: Codes
    han: int = 0
    genre: str = ""
    fold: str = ""
    scored: bool = True

    @property
    def year(self) -> int | None:
        return self.first if self.first == self.last else None

    @property
    def dates_the_copy(self) -> bool:
        """The year given for a gasa is usually when it was composed."""
        return self.year is not None and self.genre.lower() not in ("gasa", "가사")


class Entry(NamedTuple):
    """One document of a file, and its other fields. In a file of several, `source` ends in its number."""

    source: str
    text: str
    fields: dict[str, Any]


def read_entries(path: Path, reading: Reading | None = None) -> list[Entry]:
    """Each record or table row is a document, and so is any other file."""
    records, entries = read_records(path, reading), []
    for number, record in enumerate(records, 1):
        fields = {_field_name(name): value for name, value in record.items()}
        source = f"{path}#{number}" if len(records) > 1 else str(path)
        if "text" not in fields or not isinstance(fields["text"], str | None):
            raise SeogoError(
                f"{source} has no text in a field named `text`. Name the field with --column.",
                f"{source}의 `text` 필드에 글이 없습니다. --column으로 필드를 지정하세요.",
            )
        entries.append(Entry(source, fields["text"] or "", fields))
    return entries


def read_corpus(paths: Iterable[Path], units: str, reading: Reading | None = None) -> list[Dated]:
    """A document with no field for its date takes the year in its `group`, or else in its file's name."""
    is_han, corpus = code_table(HAN), []
    for path in find_files(paths):
        entries = read_entries(path, reading)
        for place, text, record in entries:
            name = normalize("NFC", path.stem if len(entries) == 1 else Path(place).name)
            title = _first(record, "title", "id") or name
            corpus.append(
                Dated(
                    title,
                    _first(record, "work", "group") or title,
                    *_dates(record, path, place),
                    UNITS[units].read(text).units,
                    int(np.count_nonzero(is_han[to_codes(text)])),
                    _first(record, "genre"),
                    _first(record, "fold"),
                    _first(record, "scored").lower() not in ("false", "0"),
                )
            )
    if not any(document.first and document.last for document in corpus):
        raise SeogoError(
            "No document has a date. Give records a `year`, or `year_min` and `year_max`, "
            "or name files like 1447_title.txt.",
            "연대가 있는 문서가 없습니다. 레코드에 `year`나 `year_min`과 `year_max`를 넣거나, "
            "파일 이름을 1447_제목.txt처럼 지으세요.",
        )
    return corpus


def _field_name(name: str) -> str:
    return re.sub(r"[ -]", "_", name.strip().lower())


def _first(record: dict[str, Any], *names: str) -> str:
    values = (str(record[name]).strip() for name in names if record.get(name) is not None)
    return normalize("NFC", next(filter(None, values), ""))


def _dates(record: dict[str, Any], path: Path, place: str) -> tuple[int | None, int | None]:
    if not record.keys() & {"year", "year_min", "year_max"}:
        named = [int(year) for year in _IN_NAME.findall(_first(record, "group") or path.name)]
        return min(named, default=None), max(named, default=None)
    year, low, high = (_stated(record, name, place) for name in ("year", "year_min", "year_max"))
    first, last = year or (low and low[0], high and high[1])
    if first and last and first > last:
        raise SeogoError(
            f"{place}: the range {first} to {last} runs backwards. Swap its ends.",
            f"{place}: 연대 범위 {first}~{last}의 앞뒤가 바뀌었습니다. 순서를 고치세요.",
        )
    return first, last


def _stated(record: dict[str, Any], name: str, place: str) -> tuple[int, int] | None:
    words = _first(record, name)
    found = _range(words.replace(",", ""))
    if not found and words.lower() not in _UNKNOWN:
        raise SeogoError(
            f"{place}: {name} is {words[:40]!r}. Write it like 1447, 1601-1650 or 17C, or leave it empty.",
            f"{place}: {name} 값 {words[:40]!r}을(를) 읽을 수 없습니다. "
            "1447, 1601-1650, 17세기처럼 쓰거나 비워 두세요.",
        )
    return found


def _range(words: str) -> tuple[int, int] | None:
    if year := _YEAR.fullmatch(words):
        return int(year[1]), int(year[1])
    if ends := _RANGE.fullmatch(words):
        return int(ends[1]), int(ends[1][:-2] + ends[2] if len(ends[2]) == 2 else ends[2])
    if decade := _DECADE.fullmatch(words):
        return int(decade[1]), int(decade[1]) + 9
    if century := _CENTURY.fullmatch(words):
        return 100 * int(century[1]) - 99, 100 * int(century[1])
    return None
