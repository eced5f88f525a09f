"""From the lines of printed pages to paragraphs."""

import re
from collections import Counter
from functools import cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

from seogo.documents.page_layout import Line
from seogo.text.scripts import HAN, HANGUL

_LIST_ITEM = re.compile(r"[①-⑳ⓐ-ⓩ•○◦※*]|\d{1,3}\.\s|\([A-Za-z\d]\)|\[\d")
_SENTENCE_END = re.compile(r"[.!?:。！？][”’\"')」』]*\s*$")
_UNSPACED = re.compile(f"[{HAN}\u3001-\u30ff\uff01-\uff60]")
_KOREAN = re.compile(f"[{HANGUL}]")


class _Placed(NamedTuple):
    line: Line
    page: int
    # The room left after the line, which is endless where it cannot be running text, and before it.
    room: float
    indent: float


def join_lines(pages: list[list[Line]]) -> tuple[str, tuple[int, ...]]:
    """The text with a paragraph on each line, and where each page starts in it."""
    placed = [
        entry
        for number, lines in enumerate(_without_running_lines(pages))
        for _, column in groupby(lines, key=lambda line: line.column)
        for entry in _place(list(column), number)
    ]
    joiner = _Joiner([entry.line.text for entry in placed])
    parts, sizes = [], [0] * len(pages)
    for this, following in zip(placed, [*placed[1:], None], strict=False):
        if following and _runs_on(this, following):
            parts.append(joiner.open_ended(this.line.text, following.line.text))
        else:
            parts.append(this.line.text.rstrip() + "\n")
        sizes[this.page] += len(parts[-1])
    return "".join(parts), tuple(accumulate(sizes[:-1], initial=0))


def _without_running_lines(pages: list[list[Line]]) -> list[list[Line]]:
    """Page numbers, and the short lines that recur at the head or foot of many pages, are not text."""

    def at_edge(lines: list[Line]) -> dict[Line, str]:
        top, bottom = min((line.y for line in lines), default=0), max((line.y for line in lines), default=0)
        return {
            line: re.sub(r"[\d\s/()–-]+", "", line.text)
            for line in lines
            if min(line.y - top, bottom - line.y) < 0.04 * (bottom - top) and _stands_apart(line, lines)
        }

    edges = [at_edge(lines) for lines in pages]
    counts = Counter(words for edge in edges for words in set(edge.values()))
    running = {""} | {words for words, count in counts.items() if count >= max(3, len(pages) / 4)}
    return [[line for line in lines if edge.get(line) not in running] for lines, edge in zip(pages, edges, strict=True)]


def _stands_apart(line: Line, lines: list[Line]) -> bool:
    """Whether no line of running text lies directly over or under it."""
    return not any(
        0.5 * other.size < abs(other.y - line.y) < 1.7 * other.size
        and other.left < line.right
        and line.left < other.right
        and other.right - other.left > 10 * other.size
        for other in lines
    )


def _place(column: list[Line], page: int) -> list[_Placed]:
    """Margins are those of the nearest lines, as a boxed passage is narrower than its column."""
    width = max(line.right for line in column) - min(line.left for line in column)
    placed = []
    for number, line in enumerate(column):
        near = [other for other in column[max(number - 2, 0) : number + 3] if abs(other.y - line.y) < 5 * line.size]
        running = line.right - line.left > max(0.55 * width, 7 * line.size) or _hyphenated(line.text)
        room = max(other.right for other in near) - line.right if running else float("inf")
        placed.append(_Placed(line, page, room, line.left - min(other.left for other in near)))
    return placed


def _hyphenated(text: str) -> bool:
    return re.search(r"[A-Za-z][-\xad]\s*$", text[-4:]) is not None


def _runs_on(this: _Placed, following: _Placed) -> bool:
    line, after = this.line, following.line
    if _hyphenated(line.text) and after.text[0].islower():
        return True
    first_word = len(re.split("[^!-~]", after.text, maxsplit=1)[0])
    if this.room > (1.5 + 0.55 * first_word) * line.size or _LIST_ITEM.match(after.text):
        return False
    if not 0.75 < after.size / line.size < 1.33:
        return False
    ended = _SENTENCE_END.search(line.text[-8:])
    if (this.page, line.column) != (following.page, after.column):
        at_top = this.page != following.page or after.y < line.y
        return at_top and not ended and following.indent < 0.7 * line.size
    indented = after.left - line.left > 0.7 * line.size and not _LIST_ITEM.match(line.text)
    return after.y - line.y < 2.3 * line.size and not (indented and (ended or _UNSPACED.match(after.text)))


class _Joiner:
    """Whether the end of a line parts two words, judged by how the rest of the document writes them."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._spaces_kept = sum(line.endswith(" ") for line in lines) > len(lines) / 20

    @cached_property
    def _words(self) -> set[str]:
        """Without the first and last words of each line, which may be halves."""
        inner = " ".join(line.strip().partition(" ")[2].rpartition(" ")[0] for line in self._lines)
        return set(re.findall(r"[a-z]+(?:-[a-z]+)?", inner.lower()))

    @cached_property
    def _pairs(self) -> Counter[str]:
        return Counter(re.findall(f"(?=([{HANGUL}{HAN}] ?[{HANGUL}]))", "\n".join(self._lines)))

    def open_ended(self, text: str, following: str) -> str:
        """A line, ready for the next to be put straight after it."""
        bare = text.rstrip()
        if _hyphenated(text):
            first, second = re.split("[^a-z]", bare[:-1].lower())[-1], re.split("[^a-z]", following)[0]
            both_words = len(first) > 3 and {first, second} <= self._words
            compound = first + second not in self._words and (f"{first}-{second}" in self._words or both_words)
            return bare if bare.endswith("-") and (compound or not second) else bare[:-1]
        last, next_ = bare[-1:], following[:1]
        if _UNSPACED.match(last) and _UNSPACED.match(next_):
            return bare
        if not (last.isalpha() and _KOREAN.match(next_)):
            return bare + " "
        # Korean is wrapped inside words too, and not every PDF keeps the space that was typed.
        if self._spaces_kept:
            return text
        return bare if self._pairs[last + next_] > self._pairs[f"{last} {next_}"] else bare + " "
