"""Texts whose Hanja are known, to learn from or to score against."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from seogo.documents import Reading, read_records
from seogo.errors import SeogoError
from seogo.text.scripts import HAN

Span = tuple[int, int, str]

_RUN = re.compile(f"[{HAN}]+")
_GLOSS = re.compile(f"(?<=[가-힣])[(（]([{HAN}]+)[)）]")


@dataclass(frozen=True)
class Example:
    """`text` may be in mixed script; `spans` give the Hanja of words that it has in Hangul, or "" for none.

    In a `complete` example, all other Hangul is meant as Hangul. `rate` is the share of everyday
    Sino-Korean words that it writes in Hanja, if that is known. Examples of one `document` count once.
    """

    text: str
    spans: list[Span]
    complete: bool
    document: str
    year: int | None = None
    rate: float | None = 1.0


def read_examples(path: Path, reading: Reading) -> Iterator[Example]:
    for number, record in enumerate(read_records(path, reading), 1):
        try:
            yield _example(record, reading.column or "text", f"{path}:{number}")
        except (KeyError, TypeError, ValueError):
            raise SeogoError(
                f"{path}, record {number}: it needs `text`, and `spans` must be [start, end, hanja] within it.",
                f"{path}, {number}번째 레코드: `text`가 있어야 하고 `spans`는 그 안의 [시작, 끝, 한자]여야 합니다.",
            ) from None


def _example(record: dict[str, Any], column: str, place: str) -> Example:
    text, document = record[column], str(record.get("id") or place).split("#")[0]
    if "spans" in record:
        spans = [(int(start), int(end), unicodedata.normalize("NFC", hanja)) for start, end, hanja in record["spans"]]
        if not all(start >= 0 and len(text[start:end]) == len(hanja) > 0 for start, end, hanja in spans):
            raise ValueError
        spans += [(int(start), int(end), "") for start, end in record.get("keep", [])]
        complete = bool(record.get("complete"))
    else:
        text, spans = _take_glosses(unicodedata.normalize("NFC", text))
        complete = sum(map(len, _RUN.findall(text))) > sum(end - start for start, end, _ in spans)
    year, rate = record.get("year"), record.get("common_rate", 1.0)
    return Example(text, spans, complete, document, int(year) if year else None, None if rate is None else float(rate))


def _take_glosses(text: str) -> tuple[str, list[Span]]:
    """경제(經濟) becomes 경제 and a span."""
    spans, removed = [], 0

    def take(gloss: re.Match[str]) -> str:
        nonlocal removed
        hanja, end = gloss[1], gloss.start()
        if not re.fullmatch(f"[가-힣]{{{len(hanja)}}}", text[max(0, end - len(hanja)) : end]):
            return gloss[0]
        spans.append((end - removed - len(hanja), end - removed, hanja))
        removed += len(gloss[0])
        return ""

    return _GLOSS.sub(take, text), spans
