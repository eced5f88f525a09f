"""Compiling the public dictionaries into the three files that every default model holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_letters

import marisa_trie
import numpy as np

from seogo.linking.dictionary import HEADWORDS, LEVELS, READINGS, SENSES, Source
from seogo.linking.words import tidy
from seogo.models.folder import pack_arrays
from seogo.training.linking import related, sources
from seogo.training.linking.readings import chinese_readings, japanese_readings, korean_readings, rare_readings
from seogo.training.linking.senses import Senses

TERMS = 2**16
RELATED_TERMS = 14_000
NEIGHBOURS = 12


@dataclass(frozen=True)
class Materials:
    edict: Path
    enamdict: Path
    kanjidic: Path
    unihan: Path
    libhangul: Path
    cedict: Path
    culture: Sequence[tuple[str, str]]
    """Japanese terms of art and history, each with its English."""
    korean: Sequence[tuple[str, str]]
    """Korean words, each with an English equivalent."""
    korean_words: Sequence[str]
    """Common Korean words, whose equivalents the encoder finds."""


def compile_dictionaries(materials: Materials, encode: related.Encode = related.encode) -> dict[str, bytes]:
    japanese, chinese = list(sources.read_edict(materials.edict)), list(sources.read_cedict(materials.cedict))
    kanji = list(sources.read_kanjidic(materials.kanjidic))
    readings = [
        *japanese_readings(kanji, japanese, sources.read_edict(materials.enamdict)),
        *rare_readings(sources.read_unihan(materials.unihan, "kJapanese(?:On|Kun)"), kanji),
        *chinese_readings(sources.read_unihan(materials.unihan, "kMandarin"), chinese),
        *korean_readings(sources.read_unihan(materials.unihan, "kHangul")),
    ]
    senses = _gather(materials, japanese, chinese, kanji)
    uses = Counter(term for table in senses.table.values() for weights in table.values() for term in weights)
    terms = sorted(uses, key=lambda term: (-uses[term], term))[:TERMS]

    spellings = {word.term: word.written for word, _ in reversed(senses.spellings.most_common())}
    english = [spellings.get(term, term).lower() for term in terms[:RELATED_TERMS]]
    vectors = encode([*english, *materials.korean_words])
    english_vectors, korean_vectors = vectors[: len(english)], vectors[len(english) :]
    neighbours, cosines = related.nearest(english_vectors, english_vectors, NEIGHBOURS + 1)
    for word, places, values in zip(
        materials.korean_words, *related.nearest(korean_vectors, english_vectors, 5), strict=True
    ):
        senses.add_korean(Source.ENCODER, word, {terms[p]: float(v) for p, v in zip(places, values, strict=True)})

    read_words = {entry.rstrip(ascii_letters)[:-1] for entry in readings}
    headwords = marisa_trie.Trie(sorted(read_words.union(*senses.table.values())))
    arrays = _sense_arrays(senses, headwords, terms)
    arrays |= {
        "terms": np.frombuffer(" ".join(terms).encode(), np.uint8),
        "related": neighbours.astype(np.uint16),
        "closeness": np.round(cosines.clip(0, 1) * 50).astype(np.uint8) * np.uint8(2),
    }
    return {HEADWORDS: headwords.tobytes(), READINGS: marisa_trie.Trie(readings).tobytes(), SENSES: pack_arrays(arrays)}


def _gather(
    materials: Materials, japanese: list[sources.Entry], chinese: list[sources.Entry], kanji: list[sources.Entry]
) -> Senses:
    senses = Senses()
    senses.add_japanese(japanese)
    for character, _, glosses in kanji:
        senses.add(Source.CHARACTER, character, senses.weigh(glosses))
    for character, definition in sources.read_unihan(materials.unihan, "kDefinition"):
        if character <= "\u9fff":
            senses.add(Source.CHARACTER, character, senses.weigh(definition.replace(";", ",").split(",")))
    for word, _, glosses in chinese:
        if len(word) <= 5:
            senses.add(Source.CHINESE, word, senses.weigh(glosses))
    senses.add_culture(materials.culture)
    for word, english in materials.korean:
        senses.add_korean(Source.KOREAN, tidy(word), senses.weigh([english]))
    senses.add_sino_korean(sources.read_libhangul(materials.libhangul))
    return senses


def _sense_arrays(senses: Senses, headwords: marisa_trie.Trie, terms: list[str]) -> dict[str, np.ndarray]:
    ranks = {term: rank for rank, term in enumerate(terms)}
    rows = np.array(
        [
            (headwords[word], source << 4 | min(LEVELS, max(1, round(weight * LEVELS))), ranks[term])
            for source, table in senses.table.items()
            for word, weights in table.items()
            for term, weight in weights.items()
            if term in ranks
        ]
    )
    rows = rows[np.lexsort((rows[:, 1], rows[:, 0]))]
    return {
        "sense_counts": np.bincount(rows[:, 0], minlength=len(headwords)).astype(np.uint16),
        "senses": rows[:, 1].astype(np.uint8),
        "sense_terms": rows[:, 2].astype(np.uint16),
    }
