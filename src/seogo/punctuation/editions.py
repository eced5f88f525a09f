"""Punctuated texts to learn from or to score against."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from seogo.documents import Reading, find_files, read_records
from seogo.errors import SeogoError

# The marks that the numbers in the paper's `l` field stand for, and the order that they are written in.
PAPER_MARKS = ",。·?!《》"
WRITING_ORDER = "》,。·?!《"


class Edition(NamedTuple):
    """Texts that follow one editor's conventions, a passage to a line."""

    genre: str
    text: str


def read_editions(paths: Iterable[Path], reading: Reading, by_genre: bool = False) -> Iterator[Edition]:
    """One for each file or, where its records say so, for each of its collections and, if asked, genres."""
    for path in find_files(paths):
        texts = defaultdict(list)
        for number, record in enumerate(read_records(path, reading), 1):
            try:
                text = _text(record, reading.column or "text")
            except (KeyError, IndexError, TypeError, ValueError):
                raise SeogoError(
                    f"{path}, record {number}: there is no `text`, nor `c` with its labels `l`. Use --column.",
                    f"{path}, {number}번째 레코드: `text`도, `c`와 그 표지 `l`도 없습니다. --column을 쓰세요.",
                ) from None
            texts[str(record.get("collection")), str((by_genre and record.get("genre")) or "all")].append(text)
        yield from (Edition(genre, "\n".join(lines)) for (_, genre), lines in texts.items())


def _text(record: dict[str, Any], column: str) -> str:
    if isinstance(text := record.get(column), str):
        return text
    labels = (sorted((PAPER_MARKS[n] for n in numbers), key=WRITING_ORDER.index) for numbers in record["l"])
    return "".join(character + "".join(after) for character, after in zip(record["c"], labels, strict=True))
