"""How characters and words are read. A kanji's readings are weighed by how many words and names use them."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from seogo.linking.dictionary import reading_entry
from seogo.linking.spelling import CHINESE, JAPANESE, KEYS, KOREAN, hangul_readings, kana_key, voicings
from seogo.linking.words import plain_letters
from seogo.text.scripts import HAN
from seogo.training.linking.sources import Entry

_JAPANESE_WORD = re.compile(f"(?=.*[{HAN}])[{HAN}ぁ-ゖ]{{1,4}}")
_STEM_ENDINGS = str.maketrans("うくぐすつぬぶむる", "いきぎしちにびみり")
# Given names are read too freely to say much, and most are of our own time.
_GIVEN_NAME = re.compile(r"\((?:[fmgu],?)+\)")
_UNWANTED = re.compile(r"\((?:st|c|o|pr|wk)\)")


def japanese_readings(kanji: Iterable[Entry], words: Iterable[Entry], names: Iterable[Entry]) -> Iterator[str]:
    counts: dict[str, dict[str, float]] = defaultdict(dict)
    for character, readings, _ in kanji:
        for form, weight in _forms(readings):
            counts[character][form] = max(weight, counts[character].get(form, 0))
    whole: dict[str, dict[str, float]] = defaultdict(dict)
    for entries, are_names in ((words, False), (names, True)):
        for word, reading, glosses in entries:
            if not glosses or not _JAPANESE_WORD.fullmatch(word) or _UNWANTED.match(glosses[0]):
                continue
            given = are_names and len(glosses) == 1 and bool(_GIVEN_NAME.match(glosses[0]))
            weight = 0.3 if given else 4 if "(P)" in glosses else 1
            parts = _split(word, reading, counts)
            for character, part in zip(word, parts or (), strict=False):
                if character in counts:
                    counts[character][part] += weight
            if len(word) == 1 and not parts:
                counts[word][reading] = weight
            elif len(word) > 1 and not given and (len(word) < 4 or not parts):
                whole[word][reading] = whole[word].get(reading, 0) + weight
    for word, weights in (counts | whole).items():
        keys: dict[str, float] = defaultdict(float)
        for reading, weight in weights.items():
            keys[kana_key(reading)] += weight**0.75
        total = sum(keys.values())
        yield from (reading_entry(word, JAPANESE, key, math.log(n / total)) for key, n in keys.items() if key)


def _forms(readings: str) -> Iterator[tuple[str, float]]:
    """KANJIDIC's readings as compounds have them: okurigana left unwritten, rendaku, a clipped ending."""
    for reading in readings.split():
        stem, _, ending = reading.partition(".")
        forms = {stem, stem + ending, stem + ending[:-1], stem + ending[:-1] + ending[-1:].translate(_STEM_ENDINGS)}
        for form in sorted(forms):
            yield form, 0.5
            yield from ((voiced, 0.1) for voiced in voicings(form))
            if len(form) > 1 and form[-1] in "つちくき":
                yield form[:-1] + "っ", 0.1


def _split(word: str, reading: str, known: dict[str, dict[str, float]]) -> list[str] | None:
    """The part of `reading` that each character has, if their own readings make it up."""
    forms = known.get(word[0]) or (word[0],)
    if len(word) == 1:
        return [reading] if reading in forms else None
    for size in range(min(5, len(reading) - 1), 0, -1):
        if reading[:size] in forms and (rest := _split(word[1:], reading[size:], known)):
            return [reading[:size], *rest]
    return None


def rare_readings(unihan: Iterable[tuple[str, str]], kanji: Iterable[Entry]) -> Iterator[str]:
    """Unihan's Japanese readings of the characters that KANJIDIC lacks."""
    known = {entry.word for entry in kanji}
    for character, readings in unihan:
        if character not in known and character <= "\u9fff":
            yield from (reading_entry(character, JAPANESE, KEYS[JAPANESE](r), -1) for r in readings.lower().split())


def chinese_readings(mandarin: Iterable[tuple[str, str]], words: Iterable[Entry]) -> Iterator[str]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    pairs = [(character, value.split()[0]) for character, value in mandarin]
    for word, pinyin, _ in words:
        if len(syllables := pinyin.split()) == len(word):
            pairs += zip(word, syllables, strict=True)
    keys = {syllable: KEYS[CHINESE](plain_letters(syllable)) for syllable in {syllable for _, syllable in pairs}}
    for character, syllable in pairs:
        if "\u3400" <= character <= "\u9fff":
            counts[character][keys[syllable]] += 1
    for character, found in counts.items():
        yield from (reading_entry(character, CHINESE, key, math.log(n / found.total()) / 2) for key, n in found.items())


def korean_readings(hangul: Iterable[tuple[str, str]]) -> Iterator[str]:
    for character, value in hangul:
        for syllable in re.findall("[가-힣]", value):
            yield from (reading_entry(character, KOREAN, *reading) for reading in hangul_readings(syllable).items())
