"""A rough index of eastern titles under English terms and sounds, for a few English queries at a time.

Links are found from the eastern side, so a new English word would otherwise mean reading the whole catalogue again.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from scipy import sparse

from seogo.linking.dictionary import LEVELS
from seogo.linking.lattice import paths, systems_of
from seogo.linking.model import Knowledge
from seogo.linking.network import Ints
from seogo.linking.retrieval import retrieve
from seogo.linking.side import Side
from seogo.linking.spelling import KEYS, LOAN, SYSTEMS
from seogo.linking.words import Word, plain_letters, words

LENGTH = 50
LIKELY_READING = -3.0
Weights = dict[str, float]


class _Short:
    """Any key of a name's length."""

    def __contains__(self, key: object) -> bool:
        return len(str(key)) < 13


class Shortlister:
    def __init__(self, side: Side, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._numbers: dict[str, int] = {}
        read = lru_cache(maxsize=10_000)(lambda word: _strongest(self._eastern(word)))
        texts = self._matrix(({k: v for w in words(text) for k, v in read(w).items()} for text in side.texts), True)
        self._index = side.by_work(texts).T.tocsr()
        self._rarity = np.log1p(len(side.works) / (1 + self._index.sum(axis=1))).astype(np.float32)

    def shortlist(self, left: Side, count: int) -> Ints:
        """The works that are worth aligning with any of these."""
        texts = self._matrix((dict.fromkeys(_english(text), 1.0) for text in left.texts), False)
        queries = (left.by_work(texts) * self._rarity).tocsr()
        count = min(max(LENGTH, count), self._index.shape[1])
        return np.unique(np.concatenate([found for _, found in retrieve(queries, self._index, count)]))

    def _matrix(self, rows: Iterable[Weights], grow: bool) -> sparse.csr_array:
        keys, values, bounds = [], [], [0]
        for row in rows:
            known = [key for key in row if grow or key in self._numbers]
            keys += [self._numbers.setdefault(key, len(self._numbers)) for key in known]
            values += [row[key] for key in known]
            bounds.append(len(keys))
        return sparse.csr_array((values, keys, bounds), (len(bounds) - 1, len(self._numbers)), np.float32)

    def _eastern(self, word: Word) -> Iterator[tuple[str, float]]:
        dictionary, experience, run = self._knowledge.dictionary, self._knowledge.experience, word.term
        if not word.eastern:
            yield run, 1.0
            return
        for piece in (piece for start in range(len(run)) for piece in dictionary.words_at(run[start:])):
            ranks, senses = dictionary.senses(piece)
            for rank, level in zip(ranks.tolist(), (senses & LEVELS).tolist(), strict=True):
                if level > LEVELS / 3:
                    yield dictionary.terms[rank], level / LEVELS * (0.6 if len(piece) == 1 else 1)
            for term, (aligned, _) in experience.translations.get(piece, {}).items():
                yield term, (aligned / (experience.count(piece) + 1)) ** 0.5
        for system in set(systems_of(run)) - {LOAN}:
            for path in paths(dictionary, run, system, _Short(), LIKELY_READING):
                if len(path.key) > 2 and path.end - path.start < 6:
                    yield f"{system}{path.key}", 1 + path.log_probability / 8


def _english(text: str) -> Iterator[str]:
    for word in words(text):
        yield word.term
        yield from (f"{system}{KEYS[system](plain_letters(word.written))}" for system in SYSTEMS)


def _strongest(weighted: Iterable[tuple[str, float]]) -> Weights:
    return dict(sorted(weighted, key=lambda item: item[1]))
