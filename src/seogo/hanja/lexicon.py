"""The compiled lexicon: which Hanja each syllable can be, and the words that they spell."""

from dataclasses import dataclass, fields
from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray

from seogo.models.folder import Model, pack_arrays
from seogo.text.scripts import Codes, Positions, from_codes, to_codes
from seogo.text.spans import spread
from seogo.text.variants import fold_codes

LEXICON = "lexicon.npz"
LONGEST = 8
# Chinese writes these for 闢 and 砲, but in Korean words they are characters in their own right.
NO_VARIANTS = "辟炮"
Pairs = NDArray[np.uint16]
Hashes = NDArray[np.uint64]

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Arcs:
    """Words of the lexicon, each over a span of a text."""

    first: Positions
    length: Positions
    word: Positions

    def __len__(self) -> int:
        return len(self.word)

    def select(self, chosen: NDArray[np.bool_] | Positions) -> "Arcs":
        return Arcs(self.first[chosen], self.length[chosen], self.word[chosen])

    @cached_property
    def cells(self) -> Positions:
        """The positions that each covers, the last repeated up to the longest word's length."""
        return self.first[:, None] + np.minimum(np.arange(LONGEST), self.length[:, None] - 1)

    @cached_property
    def inside(self) -> NDArray[np.bool_]:
        return np.arange(LONGEST) < self.length[:, None]

    @cached_property
    def spans(self) -> Positions:
        """A number that homographs over one span share. The arcs must be in the order of `Index.match`."""
        return np.cumsum(np.diff(self.first * (LONGEST + 1) + self.length, prepend=-1) != 0, dtype=np.int64) - 1


def spell_hashes(symbols: NDArray[np.integer], spellings: Pairs, words: Positions) -> Hashes:
    """A hash of each word, spelt with the `symbols` of its pairs."""
    hashes, going = np.zeros(len(words), dtype=np.uint64), np.arange(len(words))
    for place in range(LONGEST):
        pairs = spellings[words[going], place]
        going, pairs = going[pairs > 0], pairs[pairs > 0]
        hashes[going] = hashes[going] * _MULTIPLIER + symbols[pairs].astype(np.uint64)
    return hashes


class Index:
    """Finds every substring that spells a word, for a whole array at once. No word holds a 0."""

    def __init__(self, symbols: NDArray[np.integer], spellings: Pairs, words: Positions) -> None:
        hashes = spell_hashes(symbols, spellings, words)
        order = hashes.argsort()
        self._hashes, self._words = hashes[order], words[order]

    def find(self, symbols: list[int]) -> Positions:
        """The words that are spelt just so."""
        key = np.uint64(reduce(lambda total, symbol: (total * int(_MULTIPLIER) + symbol) % 2**64, symbols))
        return np.sort(self._words[self._hashes.searchsorted(key) : self._hashes.searchsorted(key, "right")])

    def look_up(self, hashes: Hashes) -> tuple[Positions, Positions]:
        """Every word with one of `hashes`: the place of its hash among them, and the word."""
        low = self._hashes.searchsorted(hashes)
        hit = np.flatnonzero(self._hashes.take(low, mode="clip") == hashes) if len(self._hashes) else low[:0]
        high = self._hashes.searchsorted(hashes[hit], "right")
        return np.repeat(hit, high - low[hit]), self._words[spread(low[hit], high)]

    def match(self, symbols: NDArray[np.integer]) -> Arcs:
        padded = np.append(symbols, [0] * LONGEST).astype(np.uint64)
        first = np.flatnonzero(padded)
        hashes, found = padded[first], []
        for length in range(2, LONGEST + 1):
            following = padded[first + length - 1]
            going = following > 0
            first, hashes = first[going], hashes[going] * _MULTIPLIER + following[going]
            hits, words = self.look_up(hashes)
            found.append((first[hits], np.full(len(hits), length), words))
        first, lengths, words = map(np.concatenate, zip(*found, strict=True))
        # In one order whatever the processor's sorting routine, so that ties fall the same way.
        return Arcs(first, lengths, words).select(np.lexsort((words, lengths, first)))


@dataclass(frozen=True)
class Lexicon:
    """A *pair* is a syllable with one Hanja. Pairs go by syllable, the most used first; pair 0 is none.

    An irregular pair (숫 for 數) serves only to read the words that have it, and is never offered.
    A word is spelt in pairs. `listed` counts the dictionaries that have it, `preferred` says that one
    ranks it first, and `historical` and `modern` count the training documents that use it.
    """

    syllables: Codes
    hanja: Codes
    usage: NDArray[np.float32]
    regular: NDArray[np.bool_]
    gloss_lines: NDArray[np.uint8]

    spellings: Pairs
    listed: NDArray[np.uint8]
    preferred: NDArray[np.bool_]
    frequency: NDArray[np.uint16]
    historical: NDArray[np.uint16]
    modern: NDArray[np.uint16]
    embedded: NDArray[np.bool_]

    @classmethod
    def of(cls, model: Model) -> "Lexicon":
        return cls(**model.arrays(LEXICON))

    def pack(self) -> bytes:
        # Column by column, the sorted spellings compress far better.
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        return pack_arrays(arrays | {"spellings": np.asfortranarray(self.spellings)})

    @cached_property
    def by_hangul(self) -> Index:
        irregular = np.zeros(len(self.spellings), dtype=np.bool_)
        for column in self.spellings.T:
            irregular |= ~self.regular[column]
        return Index(self.syllables, self.spellings, np.flatnonzero(~irregular))

    @cached_property
    def by_hanja(self) -> Index:
        """Without the words seen only in historical texts, whose readings no person has vouched for."""
        return Index(fold_codes(self.hanja), self.spellings, np.flatnonzero((self.listed > 0) | (self.modern > 0)))

    @cached_property
    def first_pairs(self) -> Pairs:
        """For each code point, the first pair of that syllable, or 0."""
        table = np.zeros(0x110000, dtype=np.uint16)
        offered = np.flatnonzero(self.regular)
        syllables, first = np.unique(self.syllables[offered], return_index=True)
        table[syllables] = offered[first]
        return table

    @cached_property
    def standard_pairs(self) -> Pairs:
        """Each pair in its standard form. Dictionaries differ over such as 強 and 强, but one text should not."""
        folded = self.pairs_of(self.syllables, fold_codes(self.hanja))
        kept = (folded == 0) | ~self.regular[folded] | np.isin(self.hanja, to_codes(NO_VARIANTS))
        return np.where(kept, np.arange(len(folded)), folded).astype(np.uint16)

    @cached_property
    def ranks(self) -> Positions:
        """Each pair's place among those of its syllable."""
        return np.arange(len(self.syllables)) - self.syllables.searchsorted(self.syllables)

    @cached_property
    def glosses(self) -> list[str]:
        """Each pair's 훈음, such as 지날 경."""
        return self.gloss_lines.tobytes().decode().split("\n")

    def pairs_of(self, syllables: Codes, hanja: Codes) -> Pairs:
        """0 where a Hanja cannot be read as its syllable."""
        keys, pairs = self._pair_keys
        wanted = syllables.astype(np.uint64) << np.uint64(32) | hanja
        at = keys.searchsorted(wanted).clip(max=len(keys) - 1)
        return np.where(keys[at] == wanted, pairs[at], 0).astype(np.uint16)

    @cached_property
    def _pair_keys(self) -> tuple[Hashes, Positions]:
        keys = self.syllables.astype(np.uint64) << np.uint64(32) | self.hanja
        order = keys.argsort()
        return keys[order], order

    def homographs(self, hangul: str) -> Positions:
        return self.by_hangul.find(list(map(ord, hangul)))

    def are_compounds(self, heads: Positions, tails: Positions) -> NDArray[np.bool_]:
        """Whether each head and its tail, written together, are a word too."""
        both = np.hstack([self.spellings[heads], self.spellings[tails]])
        joined = np.take_along_axis(both, (both == 0).argsort(1, kind="stable"), 1)
        rows, words = self.by_hangul.look_up(spell_hashes(self.syllables, joined, np.arange(len(joined))))
        same = (self.spellings[words] == joined[rows, :LONGEST]).all(1) & (joined[rows, LONGEST] == 0)
        return np.bincount(rows[same], minlength=len(joined)) > 0

    def in_hanja(self, pairs: Pairs) -> str:
        return from_codes(self.hanja[pairs[pairs > 0]])

    def in_hangul(self, pairs: Pairs) -> str:
        return from_codes(self.syllables[pairs[pairs > 0]])

    def gloss(self, pairs: Pairs) -> str:
        return " · ".join(self.glosses[pair] or chr(self.syllables[pair]) for pair in pairs.tolist() if pair)
