"""The titles that are explained: usually the English ones, as arrays of terms."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from seogo.linking.dictionary import Dictionary
from seogo.linking.experience import Experience
from seogo.linking.lattice import Spellings
from seogo.linking.network import Floats, Ints
from seogo.linking.words import plain_letters, target_words

# A small catalogue says little about which words are common, so this many titles of experience are added to it.
PRIOR_TITLES = 300
RAREST = 1e-3


class Targets:
    def __init__(
        self,
        texts: Sequence[str],
        dictionary: Dictionary,
        experience: Experience,
        repeats: NDArray[np.bool_] | None = None,
    ) -> None:
        """`repeats` marks the texts that only join others, and so say nothing of how common a word is."""
        self.numbers: dict[str, int] = {}
        self.written: list[str] = []
        """The words of all the texts, end to end, as `terms` has their numbers."""
        terms, sizes = [], []
        for text in texts:
            found = target_words(text)
            terms += [self.numbers.setdefault(word.term, len(self.numbers)) for word in found]
            self.written += [word.written for word in found]
            sizes.append(len(found))
        self.terms: Ints = np.array(terms, np.int64)
        self.sizes: Ints = np.array(sizes, np.int64)
        self.starts: Ints = np.cumsum(self.sizes) - self.sizes
        self.width = max(1, len(self.numbers))

        ranks = np.array([dictionary.ranks.get(term, -1) for term in self.numbers], np.int64)
        self.by_rank: Ints = np.full(len(dictionary.terms), -1)
        self.by_rank[ranks[ranks >= 0]] = np.flatnonzero(ranks >= 0)
        self.obscurity: Floats = np.log(np.where(ranks < 0, 200_000, ranks + 50), dtype=np.float32)
        self.is_number = np.array([term[0] == "#" for term in self.numbers], bool)
        self.is_eastern = np.array([term > "ぁ" for term in self.numbers], bool)
        self.expectation: Floats = np.array([experience.expectation(term) for term in self.numbers], np.float32)
        self.met: Floats = np.array([experience.count(term) for term in self.numbers], np.float32)
        self.met *= 1000 / max(1, experience.count(""))
        counted = np.ones(len(texts), bool) if repeats is None else ~repeats
        counts = (
            np.bincount(self.terms, np.repeat(counted, self.sizes), len(self.numbers)) + self.met * PRIOR_TITLES / 1000
        )
        self.chance: Floats = np.maximum(counts / (counted.sum() + PRIOR_TITLES), RAREST).astype(np.float32)
        """How often a title has each term."""
        self._spellings: dict[int, Spellings] = {}

    @cached_property
    def _latin_words(self) -> list[tuple[str, int]]:
        found = dict(zip(self.written, self.terms.tolist(), strict=True))
        return sorted({(letters, term) for word, term in found.items() if (letters := plain_letters(word))})

    def spellings(self, system: int) -> Spellings:
        if system not in self._spellings:
            self._spellings[system] = Spellings(system, self._latin_words)
        return self._spellings[system]
