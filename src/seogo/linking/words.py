"""Titles as words. Latin words are stemmed, numbers become `#53`, and other scripts stay in runs."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from snowballstemmer.english_stemmer import EnglishStemmer

from seogo.linking.numerals import NUMBER_WORDS, ROMAN, joined
from seogo.text.scripts import HAN, SELECTORS, SYLLABLES
from seogo.text.variants import fold

KANA = "ぁ-ゖァ-ヺ"
EASTERN = f"{HAN}{KANA}{SYLLABLES}々〆〇ゝゞヽヾー〳-〵"
LONGEST_TITLE = 300

_LETTER = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ"
_WORD = re.compile(f"([{EASTERN}]+)|([0-9]{{1,9}})(?:(?:st|nd|rd|th)\\b)?|[{_LETTER}]+(?:['’ʼ‘][{_LETTER}]+)*")
_EASTERN = re.compile(f"[{EASTERN}]")
_UNSEEN = re.compile(f"[{SELECTORS}\u00ad\u200b-\u200d\ufeff]")
_REPEAT = re.compile("([^々ゝゞ\n])([々ゝゞ])")
_STOP_WORDS = frozenset(
    """a an the of in on at to and or with by for from as is are be its his her their it that this into no etc esp
    eg ie sb sth something someone ones oneself""".split()  # noqa: SIM905
)
_PLURALS = {"geese": "goose", "children": "child", "leaves": "leaf", "oxen": "ox", "mice": "mouse", "feet": "foot"}
_PLURALS |= {"wives": "wife", "knives": "knife", "wolves": "wolf", "shelves": "shelf", "mt": "mount"}
# Pairs that are distinct characters in Korean, and so survive `fold`, but are one in Japanese titles.
_SPELLINGS = str.maketrans(
    "浜芸弁嶋嶌冨峯余台艸渕万阪鴬廿画岳嵜埼薗龝烟盃舩鬪躰体裡ヽヾ",
    "濱藝辯島島富峰餘臺草淵萬坂鶯卄畵嶽崎崎園秋煙杯船鬪體體裏ゝゞ",
) | {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


class Word(NamedTuple):
    written: str
    term: str
    """The stem, the number or, in an eastern run, the folded text, which is as long as `written`."""
    eastern: bool = False

    @property
    def units(self) -> list[str]:
        """The pieces that are linked: each character of an eastern run, or else the whole word."""
        return list(self.term) if self.eastern else [self.term]


def is_eastern(text: str) -> bool:
    return bool(_EASTERN.search(text))


def tidy(text: str) -> str:
    """One width and one composition. Roman numeral signs are set apart, as in `KantaroⅡas`."""
    text = unicodedata.normalize("NFKC", re.sub("[Ⅰ-Ⅻ]", r" \g<0> ", text))
    return _UNSEEN.sub("", text).strip()


def fold_eastern(run: str) -> str:
    """One form of each character, hiragana for katakana, and iteration marks written out."""
    return _REPEAT.sub(_repeated, fold(run).translate(_SPELLINGS))


def _repeated(match: re.Match[str]) -> str:
    again = unicodedata.normalize("NFC", match[1] + "\u3099")[0] if match[2] == "ゞ" else match[1]
    return match[1] + again


def plain_letters(word: str) -> str:
    """Lower case without macrons, breves, apostrophes or a possessive ending."""
    word = re.sub("['’]s$", "", word.lower())
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", word))


@lru_cache(maxsize=200_000)
def _latin_term(word: str) -> str:
    letters = plain_letters(word)
    if number := NUMBER_WORDS.get(letters) or (word.isupper() and ROMAN.get(letters)):
        return f"#{number}"
    # A stemmer holds its word while it works, so threads cannot share one.
    return "" if letters in _STOP_WORDS else str(EnglishStemmer().stemWord(_singular(letters)))


def _singular(letters: str) -> str:
    """The plurals that a stemmer misses."""
    if re.fullmatch("(?:.*[^aiueo]|wo|gentle|horse|.*[^aiueo]wo)?men", letters):
        return letters[:-2] + "an"
    return _PLURALS.get(letters, letters)


def words(text: str) -> list[Word]:
    """The words that carry meaning, in order."""
    found: list[Word] = []
    text = tidy(text)[:LONGEST_TITLE]
    spelt_until = -2
    for match in _WORD.finditer(text):
        if match[1]:
            found.append(Word(match[0], fold_eastern(match[0]), True))
        elif match[2]:
            found.append(Word(match[0], f"#{int(match[2])}"))
        elif term := _latin_term(match[0]):
            word = Word(match[0], term)
            if match[0].lower() in NUMBER_WORDS:
                if match.start() == spelt_until + 1 and (both := joined(int(found[-1].term[1:]), int(term[1:]))):
                    word = Word(found.pop().written + text[spelt_until : match.end()], f"#{both}")
                spelt_until = match.end()
            found.append(word)
    return found


def target_words(text: str) -> list[Word]:
    """Each term once. Eastern runs count by characters and pairs of them, for catalogues in one language."""
    found: dict[str, Word] = {}
    for word in words(text):
        spans = [(n, n + size) for n in range(len(word.term)) for size in (1, 2)] if word.eastern else []
        for piece in [Word(word.written[a:b], word.term[a:b], True) for a, b in spans] or [word]:
            found.setdefault(piece.term, piece)
    return list(found.values())
