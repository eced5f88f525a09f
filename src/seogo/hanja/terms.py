"""Spellings that are settled before the model sees a text: the author's glosses and the user's dictionary."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from seogo.errors import SeogoError
from seogo.hanja.reader import Reader
from seogo.text.scripts import HAN, to_codes

# A term this long is the same wherever it stands. A shorter one may be a chance part of another word.
DISTINCTIVE = 3

_HANJA_GLOSS = re.compile(rf"(?<=[가-힣]) ?[(（\[]([{HAN}][{HAN} ]*)[)）\],，]")
_HANGUL_GLOSS = re.compile(rf"(?<=[{HAN}]) ?[(（\[]([가-힣][가-힣 ]*)[)）\]]")
_FIELD = re.compile(f"[가-힣{HAN}]+(?: [가-힣{HAN}]+)*")
_HAN = re.compile(f"[{HAN}]")
_HEADINGS = {"한글", "한자", "단어", "표제어", "독음", "한자어"}


class Gloss(NamedTuple):
    """A word that its author wrote in both scripts, over `start:end`."""

    start: int
    end: int
    hangul: str
    hanja: str


def find_glosses(text: str, reader: Callable[[], Reader]) -> Iterator[Gloss]:
    """경제(經濟) and 經濟(경제), but not 나라(國): the Hangul must be a reading of the Hanja."""
    for pattern in (_HANJA_GLOSS, _HANGUL_GLOSS):
        for match in pattern.finditer(text):
            inner = match[1].replace(" ", "")
            nearby = range(match.start() - 1, max(-1, match.start() - 1 - 2 * len(inner)), -1)
            places = [place for place in nearby if text[place] != " "][: len(inner)]
            outer = "".join(text[place] for place in reversed(places))
            hangul, hanja = (outer, inner) if pattern is _HANJA_GLOSS else (inner, outer)
            if can_be_read(reader(), hangul, hanja):
                yield Gloss(places[-1], match.end(), hangul, hanja)


def can_be_read(reader: Reader, hangul: str, hanja: str) -> bool:
    """Where the two have the same character, as the 하다 of 爲하다, it needs no reading."""
    if len(hangul) != len(hanja):
        return False
    syllables, characters = to_codes(hangul), to_codes(hanja)
    return bool(
        ((reader.lexicon.pairs_of(syllables, reader.known_forms(characters)) > 0) | (syllables == characters)).all()
    )


@dataclass(frozen=True)
class Entry:
    """A word never to convert has its Hangul for `hanja`. Hanja alone have "" for `hangul`."""

    hangul: str
    hanja: str
    place: str


@dataclass(frozen=True)
class Dictionary:
    entries: tuple[Entry, ...] = ()

    def to_hanja(self, reader: Reader) -> dict[str, str]:
        spellings: dict[str, str] = {}
        for entry in self.entries:
            hangul = entry.hangul or reader.read_text(entry.hanja)
            if not can_be_read(reader, hangul, entry.hanja):
                raise SeogoError(
                    f"{entry.place}: {entry.hanja} cannot be read as {hangul}. Correct or remove the entry.",
                    f"{entry.place}: {entry.hanja}은(는) {hangul}(으)로 읽을 수 없습니다. 그 항목을 고치거나 지우세요.",
                )
            if spellings.setdefault(hangul, entry.hanja) != entry.hanja:
                raise SeogoError(
                    f"{entry.place}: {hangul} is already entered as {spellings[hangul]}. Keep one of the two.",
                    f"{entry.place}: {hangul}은(는) 이미 {spellings[hangul]}(으)로 올라 있습니다. 하나만 남기세요.",
                )
        return spellings


def dictionary_of(source: str | Path | Mapping[str, str | None] | None) -> Dictionary:
    """From a file, or from a mapping of Hangul to Hanja, or to None for a word never to convert."""
    if source is None:
        return Dictionary()
    if isinstance(source, Mapping):
        return _parse((f"{hangul}\t{hanja or ''}", f"dictionary[{hangul!r}]") for hangul, hanja in source.items())
    from seogo.documents.lines import read_lines

    return _parse((line, f"{source}, line {number}") for number, line in enumerate(read_lines(Path(source)), 1))


def _parse(lines: Iterable[tuple[str, str]]) -> Dictionary:
    entries: list[Entry] = []
    for line, place in lines:
        fields = [] if line.lstrip().startswith("#") else _FIELD.findall(unicodedata.normalize("NFC", line))
        if len(fields) == 1 and _HAN.search(fields[0]) and len(words := fields[0].split()) % 2 == 0:
            halves = [" ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])]
            fields = halves if not all(map(_HAN.search, halves)) else fields
        if len(fields) > 1 and set(fields[:2]) <= _HEADINGS and all(e.hangul == e.hanja for e in entries):
            # What stands above a table's header is its title.
            entries.clear()
            continue
        hanja = next(filter(_HAN.search, fields[:2]), "")
        hangul = next((field for field in fields[:2] if not _HAN.search(field)), "")
        if len(set(fields)) > 1 and not hanja:
            raise SeogoError(
                f"{place}: there are several words and no Hanja. Give each word a line of its own.",
                f"{place}: 한자 없이 단어가 여러 개입니다. 한 줄에 한 단어씩 적으세요.",
            )
        if fields:
            entries.append(Entry(hangul, hanja or hangul, place))
    return Dictionary(tuple(entries))


def find_terms(text: str, terms: Collection[str]) -> Iterator[tuple[int, int]]:
    """The span of the longest term that starts at each place. Spans may overlap."""
    if not terms:
        return
    lengths = sorted(set(map(len, terms)), reverse=True)
    for match in re.finditer(f"[{''.join({term[0] for term in terms})}]", text):
        start = match.start()
        for length in lengths:
            if start + length <= len(text) and text[start : start + length] in terms:
                yield start, start + length
                break
