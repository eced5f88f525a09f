"""Users' own lists: the words a class knows, a teacher's screening, a word book, a glossary."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from seogo.errors import Message, SeogoError
from seogo.vocabulary.lexicon import WORD, Lexicon, plain

Rows = Sequence[Sequence[str]]

_WORD_HEADINGS = {"word", "words", "english", "lemma", "headword", "단어", "영단어", "영어", "어휘", "표제어"}
_MEANING_HEADINGS = {"korean", "meaning", "gloss", "translation", "뜻", "의미", "한국어", "우리말", "우리말 뜻", "해석"}
_HANGUL = re.compile("[가-힣]")
# The English of an entry stops at its pronunciation, part of speech or meaning: "12. abandon [əbǽndən] v. 버리다".
_ENTRY = re.compile(rf"[\W\d_]*({WORD.pattern}(?: (?!(?:n|v|vt|vi|a|ad|adj|adv)\.){WORD.pattern})*)")
_MEANING = re.compile(r"[(~]*[가-힣].*")


@dataclass(frozen=True)
class WordList:
    """The entries in the order and spelling of their source."""

    source: str
    words: tuple[str, ...]

    def numbers(self, lexicon: Lexicon) -> list[int]:
        found = (lexicon.numbers.get(lexicon.headword(word)) for word in self.words)
        return list(dict.fromkeys(number for number in found if number is not None))


def left_out(words: WordList, lexicon: Lexicon) -> tuple[Message, ...]:
    """A notice of the entries that Seogo does not count, if there are any."""
    others = list(dict.fromkeys(word for word in words.words if lexicon.headword(word) not in lexicon.numbers))
    named = ", ".join(others[:8]) + (", …" if len(others) > 8 else "")
    notice = Message(
        f"{words.source}: left out {len(others)} that are function words, phrases or unknown ({named}).",
        f"{words.source}: 기능어, 구 또는 모르는 단어 {len(others)}개는 뺐습니다({named}).",
    )
    return (notice,) if others else ()


def words_in_table(source: str, rows: Rows) -> WordList:
    """From the column headed as the words or, without such a heading, from every column of single English words."""
    body, column, _ = _headed(rows)
    columns = _word_columns(body) if column is None else [column]
    return _word_list(source, (cell for row in body for n, cell in enumerate(row) if n in columns))


def words_in_text(source: str, text: str) -> WordList:
    """From lines that each start with a word, or that list several between commas."""
    rows = [re.split("[,;\t]", line) for line in text.splitlines()]
    body, column, _ = _headed(rows)
    if body and column is not None:
        return words_in_table(source, rows)
    return _word_list(source, (cell for row in rows for cell in row))


def glossary_in_table(source: str, rows: Rows) -> dict[str, str]:
    body, words, meanings = _headed(rows)
    if words is None:
        words = next(iter(_word_columns(body)), 0)
    if meanings is None:
        columns = [_column(body, n) for n in range(max(map(len, body), default=0))]
        variety = [len({cell for cell in cells if _HANGUL.search(plain(cell))}) for cells in columns]
        meanings = variety.index(max(variety)) if any(variety) else None
    if meanings is None or meanings == words:
        return _glossary(source, ())
    return _glossary(source, zip(_column(body, words), _column(body, meanings), strict=True))


def glossary_in_text(source: str, text: str) -> dict[str, str]:
    """From lines such as "abandon: 버리다, 포기하다"."""
    found = ((line, _MEANING.search(line)) for line in plain(text).splitlines())
    return _glossary(source, ((line, meaning[0]) for line, meaning in found if meaning))


def _headed(rows: Rows) -> tuple[Rows, int | None, int | None]:
    """The rows under the header, and the columns that it heads as words and as meanings."""
    for n, row in enumerate(rows[:10]):
        cells = [plain(cell).strip().lower() for cell in row]
        words, meanings = (
            next((column for column, cell in enumerate(cells) if cell in headings), None)
            for headings in (_WORD_HEADINGS, _MEANING_HEADINGS)
        )
        # Further down, "word" is an entry like any other.
        if words is not None and (meanings is not None or not _word_columns(rows[:n])):
            return rows[n + 1 :], words, meanings
    return rows, None, None


def _column(rows: Rows, column: int) -> list[str]:
    return [row[column] if column < len(row) else "" for row in rows]


def _word_columns(rows: Rows) -> list[int]:
    """A column of parts of speech or levels repeats itself, and one of example sentences has no single words."""
    columns = [_column(rows, n) for n in range(max(map(len, rows), default=0))]
    variety = [len({word for word in map(_entry, cells) if len(word) > 1 and " " not in word}) for cells in columns]
    return [n for n, distinct in enumerate(variety) if distinct > max(variety) / 2]


def _entry(cell: str) -> str:
    match = _ENTRY.match(" ".join(plain(cell).split()))
    return match[1] if match else ""


def _word_list(source: str, cells: Iterable[str]) -> WordList:
    if words := tuple(filter(None, map(_entry, cells))):
        return WordList(source, words)
    raise SeogoError(
        f"{source} has no English words. Put one on each line, or in a column headed `word`.",
        f"{source}에 영어 단어가 없습니다. 한 줄에 하나씩 적거나 `단어` 열에 넣으세요.",
    )


def _glossary(source: str, pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    meanings: dict[str, dict[str, None]] = {}
    for cell, meaning in pairs:
        if (word := _entry(cell)) and meaning.strip():
            meanings.setdefault(word.lower(), {})[" ".join(unicodedata.normalize("NFC", meaning).split())] = None
    if not meanings:
        raise SeogoError(
            f"{source} pairs no English word with a meaning. Give it two columns, like `abandon,버리다`.",
            f"{source}에 영어 단어와 뜻의 짝이 없습니다. `abandon,버리다`처럼 두 열로 적으세요.",
        )
    return {word: "; ".join(found) for word, found in meanings.items()}
