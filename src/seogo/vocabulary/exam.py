"""From an exam paper's name and text to its sentences and counts of lemmas."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, filterfalse, pairwise
from pathlib import PurePath
from typing import NamedTuple

from seogo.documents import Document
from seogo.errors import Message, SeogoError
from seogo.vocabulary.lexicon import WORD, Lexicon, plain

_NAME = re.compile(r"((?:19|20)\d\d)[-_. ](1[0-2]|0?[1-9])(?!\d)[-_. ]*(.*)")
_MOCK = re.compile("(?<![a-z])mock|모의|모평|학평|학력평가")

_HANGUL = re.compile("[가-힣]")
# The few English words inside a Korean question or option, or right before its particle, are names or quotations.
_KOREAN = re.compile(r"(?:(?<![A-Za-z])(?:[A-Z][a-z']* ){0,6}[A-Za-z]+)?[가-힣]+(?:[^가-힣.?!]{1,70}[가-힣]+)*")
_SPEAKER = re.compile(r"[A-Z][a-z]+ ?:[ _]*")
_CIRCLED = re.compile("[①-⑳ⓐ-ⓩ]")
_LABEL = re.compile(r"\([A-Ea-e\d]\)|\s(?:[A-Ea-e]|\d\d?)\) |\n(?:[A-Ea-e]|\d\d?)\. ")
_ADDRESS = re.compile(r"\s(?:[\w.-]+@|\(?https?://|\(?www\.)\S+")
_BROKEN = re.compile(r"(?<![A-Za-z])([A-Za-z]+)[-\u00ad]\n([a-z]+)")
_SENTENCE_END = re.compile(r"""[.!?](?<!Mr\.)(?<!Ms\.)(?<!Dr\.)(?<!Mrs\.)["”']?(?=\s+["“']?[A-Z])""")
_DIRECTION = re.compile(
    r"Directions ?:|Questions? \d|Which of the following|"
    r"(?:Read|Choose|Select|Mark|Answer|Complete|Listen to|Fill in) (?:the|each|your)\b.{0,80}"
    r"\b(?:following|below|best answer|correct answer|questions?|blanks?|answer sheet)\b"
)
_QUOTABLE = re.compile(r"""["“]?[A-Z][^_/\[\]]{10,240}[A-Za-z0-9%)][.!?]["”]?""")
_INNER_CAPITAL = re.compile(r" (?<=[A-Za-z,.] )([A-Z][a-z]+)\b")
_NOT_NAMES = {"Internet", "Earth", "Mom", "Dad"}
# A shorter line ends where it does by choice, as a heading or a row of a table does.
_FULL_LINE = 36
_MOST_SPELLINGS = 200_000


class Sentence(NamedTuple):
    text: str
    lemmas: tuple[str, ...]

    @property
    def quotable(self) -> bool:
        """Whole, and with no blank or choice in it. A label inside a sentence has already cut it in two."""
        return bool(_QUOTABLE.fullmatch(self.text)) and self.text.count("“") == self.text.count("”")


@dataclass(frozen=True)
class Exam:
    """`sat` is a month such as "2024-11". A `word_list` has no running text, so it may lack some of the exam's words.

    An exam stored in a model has no `sentences`.
    """

    name: str
    sat: str
    mock: bool
    word_list: bool
    counts: dict[str, int] = field(repr=False)
    sentences: tuple[Sentence, ...] = field(default=(), repr=False)
    notices: tuple[Message, ...] = ()

    @property
    def month(self) -> int:
        return int(self.sat[:4]) * 12 + int(self.sat[5:]) - 1


def month_name(month: int) -> str:
    return f"{month // 12}-{month % 12 + 1:02}"


def exam_name(source: str) -> str:
    """A file's name in its standard form, such as "2024-11_csat"."""
    match = _NAME.fullmatch(plain(PurePath(source).stem).strip())
    if not match:
        raise SeogoError(
            f"{source} does not say when the exam was sat. "
            "Name it after that month, like 2025-11_csat.pdf or 2026-06_mock.pdf.",
            f"{source}의 이름에 시험 시행 연월이 없습니다. "
            "학년도가 아닌 시행 연월을 넣어 2025-11_csat.pdf, 2026-06_mock.pdf처럼 이름을 바꾸세요.",
        )
    return f"{match[1]}-{int(match[2]):02}_{match[3] or 'exam'}"


def count_exam(document: Document, lexicon: Lexicon) -> Exam:
    """Each distinct sentence or option counts once, and so do a second booklet and a header on every page."""
    source = document.source
    name = exam_name(source)
    pieces = {piece: WORD.findall(piece) for piece in _pieces(document.text, lexicon)}
    names = {word for piece, words in pieces.items() for word in _names(piece, words)} - _NOT_NAMES
    names |= {f"{name}'s" for name in names}
    read = _spellings(lexicon).__getitem__
    found = [tuple(chain.from_iterable(map(read, filterfalse(names.__contains__, words)))) for words in pieces.values()]
    counts = dict(Counter(chain.from_iterable(found)))
    sentences = [Sentence(piece, lemmas) for piece, lemmas in zip(pieces, found, strict=True) if len(pieces[piece]) > 3]
    if not counts:
        raise SeogoError(
            f"{source} has no English words to count. Check that it is the English section of the exam.",
            f"{source}에 셀 수 있는 영어 단어가 없습니다. 영어 영역 문제지가 맞는지 확인하세요.",
        )
    mock = bool(_MOCK.search(name.lower()))
    notices = tuple(Message(f"{source}: {english}", f"{source}: {korean}") for english, korean in document.notices)
    return Exam(name, name[:7], mock, not sentences, counts, tuple(sentences), notices)


class _Spellings(dict[str, tuple[str, ...]]):
    """The lemmas of each spelling, worked out once."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    def __missing__(self, word: str) -> tuple[str, ...]:
        entries = (self.lexicon.entries[number] for number in self.lexicon.look_up(word))
        lemmas = tuple(entry.lemma for entry in entries if word.islower() or not entry.name_like)
        if len(self) < _MOST_SPELLINGS:
            self[word] = lemmas
        return lemmas


_spellings = lru_cache(maxsize=4)(_Spellings)


def _pieces(text: str, lexicon: Lexicon) -> Iterator[str]:
    """The sentences, options and headings in English, without labels. ¶ marks each cut on the way."""

    def mend(broken: re.Match[str]) -> str:
        first, second = broken[1].lower(), broken[2]
        number = lexicon.forms.get(first + second)
        compound = number is None or (lexicon.entries[number].name_like and {first, second} <= lexicon.forms.keys())
        return broken[1] + "-" * bool(compound) + second

    # The circles go first, as `plain` would leave bare digits of them.
    lines = [" ".join(line.split()) for line in plain(_CIRCLED.sub(" ¶ ", text)).splitlines()]
    lines = [_without_directions(line) for line in lines if line]
    words_only = all(line.count(" ") < 2 for line in lines)
    for n, (line, after) in enumerate(pairwise(lines)):
        if words_only or (len(line) < _FULL_LINE and not after[0].islower()):
            lines[n] += "¶"
    text = "\n".join(["", *lines])
    if "-\n" in text or "\u00ad\n" in text:
        text = _BROKEN.sub(mend, text)
    text = _ADDRESS.sub("¶", _LABEL.sub("¶", text.replace("\u00ad", "")))
    for piece in _SENTENCE_END.sub(r"\g<0>¶", text).replace("\n", " ").replace("*", "¶").split("¶"):
        if (piece := piece.strip()) and not _DIRECTION.match(piece):
            yield piece


def _without_directions(line: str) -> str:
    if _HANGUL.search(line):
        return _KOREAN.sub("¶", line)
    return "¶" if _SPEAKER.fullmatch(line) else line


def _names(piece: str, words: list[str]) -> list[str]:
    """The words that have a capital in the middle of a sentence. In a title, a capital says nothing."""
    capitals = _INNER_CAPITAL.findall(piece)
    is_prose = capitals and sum(len(word) > 4 and word.islower() for word in words) * 4 > len(capitals)
    return capitals if is_prose else []
