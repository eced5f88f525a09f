"""How well confirmed pairs are found again."""

import random
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from statistics import fmean

from seogo.linking.linker import Linker
from seogo.linking.pairs import Pair
from seogo.linking.records import ROLES, Catalogue, Record, make_catalogue
from seogo.text.revision import Progress, stretch

RANKS = (1, 5, 10, 15)


@dataclass(frozen=True)
class Scores:
    pairs: int
    precision_at: dict[int, float]
    """The share of left records whose counterpart is among the first so many candidates."""
    match_precision: float | None
    """With every other right record removed: the share of `match` decisions that are right."""
    match_recall: float
    """The share of the remaining counterparts that were matched."""
    review_recall: float
    """The share that were matched or came first for review."""
    review_share: float
    """The share of all left records that a person would have to review."""
    calibration_gap: float
    """How far the first candidates' probabilities are from how often they are right, over ten bins."""


def score(pairs: Sequence[Pair], model: Path | None, titles_only: bool, progress: Progress) -> Scores:
    def catalogue(records: Sequence[Record]) -> Catalogue:
        kept = [Record(record.id, record.title) if titles_only else record for record in records]
        return make_catalogue("pairs", ROLES, [astuple(record) for record in kept])

    left = catalogue([pair.left for pair in pairs])
    rights = [replace(pair.right, id=str(n)) for n, pair in enumerate(pairs)]
    rights = [rights[n] for n in random.Random(0).sample(range(len(pairs)), len(pairs))]

    ranked = Linker(catalogue(rights), model).link(left, top=max(RANKS), progress=stretch(progress, 0, 0.5))
    hits = [[candidate.right == str(link.row) for candidate in link.candidates] for link in ranked]
    precision_at = {rank: round(fmean(any(found[:rank]) for found in hits), 4) for rank in RANKS}

    half = rights[::2]
    decided = Linker(catalogue(half), model).link(left, top=1, progress=stretch(progress, 0.5, 1))
    firsts = [(link, link.candidates[0].right == str(link.row)) for link in decided if link.candidates]
    matched = [right for link, right in firsts if link.decision == "match"]
    gaps = [0.0] * 10
    for link, right in firsts:
        probability = link.candidates[0].probability
        gaps[min(9, int(probability * 10))] += probability - right
    return Scores(
        len(pairs),
        precision_at,
        round(fmean(matched), 4) if matched else None,
        round(sum(matched) / len(half), 4),
        round(sum(right for link, right in firsts if link.best) / len(half), 4),
        round(decided.counts()["review"] / len(pairs), 4),
        round(sum(map(abs, gaps)) / len(pairs), 4),
    )
