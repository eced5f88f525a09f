"""Word vectors from counts: the main axes of how much oftener than by chance two words share a stretch of text."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds

from seogo.hanja.features import Features
from seogo.hanja.topics import SCALE, Vectors
from seogo.training.hanja.corpus import Corpus, occurrences

WIDTH = 48
STRETCH = 64
FEWEST_USES = 8
MOST_NEIGHBOURS = 15_000


def learn_topics(features: Features, corpus: Corpus) -> Vectors:
    """A row for each embedded word, as in the network. One that is too rare to tell has zeros."""
    uses = _stretches(features, corpus)
    counts = uses.sum(0)
    common = np.flatnonzero(counts >= FEWEST_USES)
    neighbours = common[np.argsort(-counts[common], kind="stable")[:MOST_NEIGHBOURS]]
    vectors = np.zeros((len(counts), WIDTH), dtype=np.int8)
    together = (uses[:, common].T @ uses[:, neighbours]).tocoo()
    together.data[common[together.row] == neighbours[together.col]] = 0
    together.eliminate_zeros()
    # The power keeps rare neighbours from seeming the most telling.
    chances = together.sum(0) ** 0.75
    expected = together.sum(1)[together.row] * chances[together.col] / chances.sum()
    together.data = np.log(together.data / expected).clip(0)
    if len(common) > WIDTH and together.data.any():
        axes, sizes, _ = svds(together.tocsr(), WIDTH, rng=0)
        found = axes * np.sqrt(sizes)
        found /= np.linalg.norm(found, axis=1, keepdims=True).clip(1e-6)
        vectors[common] = np.rint(SCALE * (found - np.average(found, 0, counts[common])))
    return vectors


def _stretches(features: Features, corpus: Corpus) -> sparse.csc_array:
    """1 where a stretch of one document has an embedded word."""
    at, words = map(np.concatenate, zip(*occurrences(features.lexicon.spellings, corpus), strict=True))
    rows = features.word_rows[words]
    at, rows = at[rows > 0], rows[rows > 0]
    stretches = np.cumsum((np.diff(at // STRETCH, prepend=0) != 0) | (np.diff(corpus.documents[at], prepend=0) != 0))
    shape = stretches.max(initial=0) + 1, features.word_rows.max(initial=0) + 1
    return sparse.csc_array((np.ones(len(at), dtype=np.float32), (stretches, rows)), shape).sign()
