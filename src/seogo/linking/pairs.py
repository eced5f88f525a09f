"""Confirmed pairs of records, for training and evaluation."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from seogo.documents import Reading, find_files, read_records, read_table
from seogo.errors import SeogoError
from seogo.linking.records import Record, make_catalogue
from seogo.linking.words import KANA, is_eastern
from seogo.text.scripts import SYLLABLES


@dataclass(frozen=True)
class Pair:
    left: Record
    """The eastern record, if only one is."""
    right: Record
    language: str = ""
    group: str = ""
    """Pairs of one group, such as a series, are held out together."""


def read_pairs(paths: Sequence[Path], reading: Reading | None = None) -> list[Pair]:
    """Tables with `title_src` and `title_en`, or tables from `seogo link -o`, whose matches are the pairs."""
    pairs = [pair for path in find_files(paths) for pair in _pairs(str(path), _rows(path, reading))]
    if not pairs:
        raise SeogoError(
            "There is no pair with both titles. Give rows with title_src and title_en, or rows decided `match`.",
            "제목이 둘 다 있는 짝이 없습니다. title_src와 title_en이 있는 행이나 판정이 match인 행을 넣으세요.",
        )
    return pairs


def _rows(path: Path, reading: Reading | None) -> list[dict[str, str]]:
    if ".jsonl" in path.name.lower():
        return [{key: str(value or "") for key, value in row.items()} for row in read_records(path, reading)]
    table = read_table(path, reading)
    return [dict(zip(table.columns, row, strict=True)) for row in table.rows]


def _pairs(source: str, rows: list[dict[str, str]]) -> Iterator[Pair]:
    rows = [{re.sub(r"\s+", "_", key.strip().lower()): value.strip() for key, value in row.items()} for row in rows]
    for number, row in enumerate(rows, 1):
        left, right = _records(source, str(number), row)
        if is_eastern(right.title) and not is_eastern(left.title):
            left, right = right, left
        if left.title and right.title and row.get("decision", "match").lower() == "match":
            yield Pair(
                left, right, row.get("lang") or _language(left.title), row.get("group") or left.series or left.title
            )


def _records(source: str, number: str, row: Mapping[str, str]) -> Iterable[Record]:
    if "title_src" in row and "title_en" in row:
        return (
            Record(number, *(row.get(f"{part}_{side}", "") for part in ("title", "series", "artist")))
            for side in ("src", "en")
        )
    if "match_title" in row:
        headings = [heading for heading in row if not heading.startswith("match_")]
        own = make_catalogue(source, headings, [[row[heading] for heading in headings]]).records[0]
        return own, Record(number, row["match_title"], row.get("match_series", ""), row.get("match_artist", ""))
    listed = ", ".join(row)
    raise SeogoError(
        f"{source} holds no pairs: it needs the columns title_src and title_en. Its headings are: {listed}",
        f"{source}에 짝이 없습니다. title_src와 title_en 열이 있어야 합니다. 이 표의 열: {listed}",
    )


def _language(title: str) -> str:
    """As far as the script tells."""
    return "ko" if re.search(f"[{SYLLABLES}]", title) else "ja" if re.search(f"[{KANA}]", title) else ""
