"""Rehearsals: pairs that the correspondences have not seen, set up as two small catalogues."""

import random
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from seogo.linking.alignment import Alignment, Comparison
from seogo.linking.dictionary import Dictionary
from seogo.linking.experience import Experience, Tally
from seogo.linking.links import Sources, describe, weigh
from seogo.linking.network import Floats, Ints, Network
from seogo.linking.pairs import Pair
from seogo.linking.proposals import Proposer
from seogo.linking.targets import Targets
from seogo.linking.words import is_eastern

FOLDS = 5
LARGEST = 900
RESPELT, RESPELLINGS = 0.15, 4
SAME_LANGUAGE = 120
SMALL_SIZES = (2, 2, 2, 3, 3, 4, 6, 6, 10, 10, 20, 40)


@dataclass(frozen=True)
class Rehearsal:
    fold: int
    sources: list[str]
    targets: list[str]
    answers: Ints
    """The target of each source, or -1."""
    originals: int
    """The sources after this many are respellings of earlier ones, as a union catalogue has."""
    kind: Literal["translated", "respelt", "small"]
    """Respelt targets rehearse two catalogues in one language. Small ones have a few titles, some with no target."""

    def describe(
        self, dictionary: Dictionary, experience: Experience
    ) -> tuple[Sources, Targets, Iterator[tuple[Ints, Floats]]]:
        sources, targets = Sources(self.sources, experience), Targets(self.targets, dictionary, experience)
        return sources, targets, describe(sources, Proposer(dictionary, experience, targets), targets)

    def compare(self, dictionary: Dictionary, experience: Experience, network: Network) -> Comparison:
        sources, targets, described = self.describe(dictionary, experience)
        return Comparison(sources, targets, weigh(described, network, sources, targets.width))

    def explained(self, comparison: Comparison) -> Tally:
        """How well the true pairs account for each character and term."""
        alignment = Alignment(comparison, np.arange(self.originals), self.answers[: self.originals])
        terms = list(comparison.targets.numbers)
        units = [unit for units in comparison.sources.units[: self.originals] for unit in units]
        tally: Tally = defaultdict(lambda: [0.0, 0])
        for word, belief in zip(
            [*units, *(terms[term] for term in alignment.word_terms)],
            [*alignment.unit_beliefs.tolist(), *alignment.word_beliefs.tolist()],
            strict=True,
        ):
            tally[word] = [round(tally[word][0] + belief, 2), tally[word][1] + 1]
        return dict(tally)


def fold_of(pair: Pair) -> int:
    return zlib.crc32(pair.group.encode()) % FOLDS


def rehearsals(pairs: Sequence[Pair], seed: int) -> Iterator[Rehearsal]:
    chance = random.Random(seed)
    groups: dict[tuple[int, str], list[tuple[str, str]]] = defaultdict(list)
    for pair in pairs:
        groups[fold_of(pair), pair.language].append((pair.left.title, pair.right.title))
    for (fold, _), titles in sorted(groups.items()):
        for start in range(0, len(titles), LARGEST):
            yield from _rehearsals(fold, titles[start : start + LARGEST], "translated", chance)
    for fold in range(FOLDS):
        held_out = [pair for pair in pairs if fold_of(pair) == fold]
        for side in ([pair.left.title for pair in held_out], [pair.right.title for pair in held_out]):
            # Neighbouring rows are the most alike, and so the hardest to tell apart.
            start = chance.randrange(max(1, len(side) - SAME_LANGUAGE))
            if titles := [(_respell(title, chance), _respell(title, chance)) for title in side[start:][:SAME_LANGUAGE]]:
                yield from _rehearsals(fold, titles, "respelt", chance)


def _rehearsals(
    fold: int, titles: list[tuple[str, str]], kind: Literal["translated", "respelt"], chance: random.Random
) -> Iterator[Rehearsal]:
    repeated = [pair for pair in titles if chance.random() < RESPELT]
    again = [(_respell(source, chance, 0), target) for source, target in repeated for _ in range(RESPELLINGS)]
    numbers: dict[str, int] = {}
    answers = np.array([numbers.setdefault(target.lower(), len(numbers)) for _, target in titles + again])
    targets = list({target.lower(): target for _, target in titles}.values())
    yield Rehearsal(fold, [source for source, _ in titles + again], targets, answers, len(titles), kind)
    for size in (size for size in SMALL_SIZES if size <= len(titles)):
        few = chance.sample(titles, size)
        kept = list(dict.fromkeys(target for _, target in few[: chance.randint(1, size)]))
        answers = np.array([kept.index(target) if target in kept else -1 for _, target in few])
        yield Rehearsal(fold, [source for source, _ in few], kept, answers, size, "small")


def _respell(title: str, chance: random.Random, unchanged: float = 0.5) -> str:
    """The title as another cataloguer might have it: a piece lost, changed or moved."""
    glue = "" if is_eastern(title) else " "
    pieces = title.split() if glue else list(title)
    if len(pieces) < 3 or chance.random() < unchanged:
        return title
    for _ in range(chance.randint(1, 1 + len(pieces) // 4)):
        place, change = chance.randrange(len(pieces)), chance.random()
        if change < 0.2:
            pieces = pieces[place:] + pieces[:place]
        elif not pieces[place].isdigit():
            pieces[place] = "" if change < 0.6 else "the" if glue else chance.choice("之乃図景所")
    return glue.join(pieces)
