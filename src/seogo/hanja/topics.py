"""Choosing among homographs by the words around them: beside 患者, 의사 is likelier to be 醫師 than 意思.

The network learns this only from the places where it was wrong. Word vectors learn it from every use.
"""

import numpy as np
from numpy.typing import NDArray

from seogo.hanja.lattice import Scores
from seogo.hanja.lexicon import Arcs
from seogo.text.scripts import Codes

TOPICS = "topics.npz"
# A vector of length 1 is stored as whole numbers, this many times as large.
SCALE = 20
WEIGHT = 6.0
# A neighbour counts half at this distance, in characters.
REACH = 15
DOUBTFUL, LIKELY = 0.998, 0.2

Vectors = NDArray[np.int8]


def lean_to_topic(codes: Codes, arcs: Arcs, odds: Scores, vectors: Vectors) -> Scores:
    """The `odds` of the arcs, shared anew among those of each span. `codes` has a row for each window."""
    width, initials = codes.shape[1], codes.ravel()[arcs.first]
    rivals, others = np.flatnonzero(odds < DOUBTFUL), np.flatnonzero((odds > LIKELY) & vectors.any(1))
    first, other = arcs.first[rivals, None], arcs.first[others]
    apart = (first >= other + arcs.length[others]) | (other >= first + arcs.length[rivals, None])
    # A word that comes twice is no evidence for itself.
    heard = apart & (first // width == other // width) & (initials[rivals, None] != initials[others])
    weights = heard * odds[others] / (1 + abs(first - other) / REACH)
    # A matrix product would start threads of its own, which slow down those that run the other batches.
    topics = np.einsum("ro,ow->rw", weights, vectors[others].astype(np.float64))
    agreement = (topics * vectors[rivals]).sum(1) / SCALE**2
    leaning = odds.copy()
    leaning[rivals] *= np.exp(WEIGHT * agreement / np.sqrt(1 + weights.sum(1)))
    return np.asarray(leaning * (np.bincount(arcs.spans, odds) / np.bincount(arcs.spans, leaning))[arcs.spans])
