"""Readers of the public dictionaries that the linker's own are compiled from."""

import bz2
import gzip
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from seogo.linking.words import fold_eastern, tidy


class Entry(NamedTuple):
    word: str
    """Folded."""
    reading: str
    glosses: list[str]


def read_edict(path: Path) -> Iterator[Entry]:
    """EDICT or ENAMDICT. Glosses keep their tags, such as `(n)` and `(P)`."""
    lines = path.read_text("euc_jp", errors="replace").splitlines()[1:]
    heads = fold_eastern("\n".join(line.partition(" /")[0] for line in lines)).split("\n")
    for head, line in zip(heads, lines, strict=True):
        word, _, reading = head.partition(" [")
        yield Entry(word, reading.rstrip("]") or word, line.partition(" /")[2].split("/")[:-1])


def read_kanjidic(path: Path) -> Iterator[Entry]:
    """The reading is all of a character's readings, with spaces between."""
    for line in path.read_text("euc_jp", errors="replace").splitlines()[1:]:
        readings = " ".join(re.findall("[ぁ-ヺ][ぁ-ヺ.ー]*", line))
        yield Entry(fold_eastern(line[0]), fold_eastern(readings), re.findall(r"\{(.*?)\}", line))


def read_cedict(path: Path) -> Iterator[Entry]:
    text = gzip.decompress(path.read_bytes()).decode()
    for traditional, simplified, pinyin, glosses in re.findall(r"^(\S+) (\S+) \[(.*?)\] /(.*)/", text, re.MULTILINE):
        kept = [
            re.sub(r"\[.*?\]", "", gloss)
            for gloss in re.split("[/;]", glosses)
            if not re.match(r"CL:|see |used in|surname |(\w+ )?variant of|(Taiwan|also) pr\.|abbr\. for", gloss)
        ]
        for word in {fold_eastern(traditional), fold_eastern(simplified)}:
            yield Entry(word, pinyin.lower(), kept)


def read_unihan(path: Path, field: str) -> Iterator[tuple[str, str]]:
    text = bz2.decompress(path.read_bytes()).decode()
    for code, value in re.findall(rf"^U\+(\w+)\t{field}\t(.*)", text, re.MULTILINE):
        yield fold_eastern(tidy(chr(int(code, 16)))), value


def read_libhangul(path: Path) -> Iterator[tuple[str, str]]:
    """Hangul and folded Hanja, the commoner Hanja of a word first."""
    for hangul, hanja in re.findall("^([가-힣]+):([^:]+):", path.read_text("utf-8"), re.MULTILINE):
        if 1 < len(hangul) < 5:
            yield hangul, fold_eastern(tidy(hanja))
