"""What eastern words mean, as weighted English stems from several dictionaries."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from seogo.linking.dictionary import LONGEST_WORD, Source
from seogo.linking.words import EASTERN, Word, fold_eastern, tidy, words
from seogo.text.scripts import HAN
from seogo.training.linking.sources import Entry

MOST_TERMS = 14
Weights = dict[str, float]

_HEADWORD = re.compile(f"[{EASTERN}]{{1,{LONGEST_WORD}}}")
_TAGS = re.compile(r"^(?:\([\w,:-]+\) ?|\{\w+\} ?)+")
_ASIDE = re.compile(r"\(.*?\)")
_OKURIGANA = re.compile(f"(?<=[{HAN}])[ぁ-ゖ]{{1,2}}(?=[{HAN}]|$)")
_MODERN_FIELD = re.compile(r"[({](?:comp|math|chem|physics|med|baseb|finc|ling|biol|sl|net-sl|law|bus|econ)[)}]")


class Senses:
    def __init__(self) -> None:
        self.table: dict[Source, dict[str, Weights]] = {source: defaultdict(dict) for source in Source}
        self.spellings: Counter[Word] = Counter()

    def add(self, source: Source, word: str, weights: Weights, scale: float = 1.0) -> None:
        if weights and _HEADWORD.fullmatch(word):
            known = self.table[source][word]
            for term, weight in weights.items():
                known[term] = max(known.get(term, 0), weight * scale)

    def weigh(self, glosses: Iterable[str]) -> Weights:
        """Early glosses count for more than late ones, short ones than long ones, and asides for least."""
        weights: Weights = {}
        for place, gloss in enumerate(glosses):
            main, asides = _gloss_words(gloss)
            self.spellings.update(main)
            for found, share in ((main, 1.0), (asides, 0.3)):
                for word in found:
                    weight = share / len(found) ** 0.5 / (1 + 0.2 * place)
                    weights[word.term] = max(weights.get(word.term, 0), weight)
        return dict(sorted(weights.items(), key=lambda item: -item[1])[:MOST_TERMS])

    def add_japanese(self, entries: Iterable[Entry]) -> None:
        """Each word, and the forms that titles give it: in kana, or without its okurigana."""
        for word, reading, glosses in entries:
            if len(word) > 6 or not glosses or _MODERN_FIELD.search(glosses[0]):
                continue
            weights = self.weigh(_TAGS.sub("", gloss) for gloss in glosses[:16])
            common, tags = "(P)" in glosses, glosses[0]
            scale = 1.0 if common else 0.7
            self.add(Source.JAPANESE, word, weights, scale)
            forms = {_OKURIGANA.sub("", word)}
            if common or "(uk)" in tags:
                forms.add(reading)
            if re.match(r"\((?:v[15]|adj-i)", tags):
                forms |= {form[:-1] for form in (*forms, word) if "ぁ" <= form[-1] <= "ゖ"}
            for form in forms - {word}:
                if len(form) > 1 or form > "ゖ":
                    self.add(Source.JAPANESE_FORM, form, dict(list(weights.items())[:5]), scale)

    def add_culture(self, terms: Iterable[tuple[str, str]]) -> None:
        """A province is also known by one of its characters and 州: 駿河国 is 駿州."""
        for word, english in terms:
            if len(word := fold_eastern(tidy(word))) <= 6:
                self.add(Source.CULTURE, word, weights := self.weigh(english.split(",")))
                if (
                    len(word) == 3
                    and word.endswith("國")
                    and re.fullmatch(r"\w+ Province|the Province of \w+", english)
                ):
                    for character, scale in zip(word, (1.0, 0.7), strict=False):
                        self.add(Source.CULTURE, f"{character}州", weights, scale)

    def add_korean(self, source: Source, word: str, weights: Weights) -> None:
        for form in _korean_forms(word):
            self.add(source, form, weights)

    def add_sino_korean(self, pairs: Iterable[tuple[str, str]]) -> None:
        """A Sino-Korean word mostly means what its characters mean in Japanese or Chinese."""
        homonyms: Counter[str] = Counter()
        for hangul, hanja in pairs:
            found = [self.table[source].get(hanja) for source in (Source.JAPANESE, Source.CHINESE)]
            for weights in found:
                if weights and homonyms[hangul] < 4:
                    first = dict(list(weights.items())[:5])
                    self.add(Source.SINO_KOREAN, hangul, first, 1 / (1 + 0.3 * homonyms[hangul]))
            homonyms[hangul] += any(found)


@lru_cache(maxsize=100_000)
def _gloss_words(gloss: str) -> tuple[list[Word], list[Word]]:
    main, asides = _ASIDE.sub(" ", gloss), " ".join(_ASIDE.findall(gloss))
    return _english(main), _english(asides) if asides else []


def _english(text: str) -> list[Word]:
    return [word for word in words(text) if not word.eastern and len(word.term) > 1]


def _korean_forms(word: str) -> Iterator[str]:
    """A noun as it is; a verb or adjective as its stem and the forms that stand before a noun or end a title."""
    if len(word) < 2 or not word.endswith("다") or not "가" <= word[-2] <= "힣":
        yield word
        return
    stem, final = word[:-1], (ord(word[-2]) - ord("가")) % 28
    bare = ord(stem[-1]) - final
    yield from (word, stem)
    if len(stem) > 2 and stem[-1] in "하되":
        yield stem[:-1]
    if final in (0, 8, 27):  # none, ㄹ or ㅎ, which give way to ㄴ and ㅁ
        yield from (stem[:-1] + chr(bare + ending) for ending in (4, 16))
    if final == 17:  # ㅂ, as in 아름다운
        yield from (stem[:-1] + chr(bare) + ending for ending in "운움")
