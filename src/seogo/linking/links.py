"""Links from the spans of titles to the targets' terms, each with the chance that a true counterpart has the term."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seogo.linking.experience import Experience
from seogo.linking.network import Floats, Ints, Network, columns, members, sigmoid
from seogo.linking.proposals import WIDTH, Column, Proposer
from seogo.linking.targets import Targets
from seogo.linking.words import Word, words

WEAKEST = 0.004
BLOCK = 64


class Kind(IntEnum):
    MEANING = 0
    SOUND = 1
    NUMBER = 2
    SPELLING = 3


class Sources:
    """The titles that do the explaining: usually the eastern ones, as arrays of units."""

    def __init__(self, texts: Sequence[str], experience: Experience) -> None:
        self.words: list[list[Word]] = [words(text) for text in texts]
        self.units = [[unit for word in found for unit in word.units] for found in self.words]
        self.sizes: Ints = np.array([len(units) for units in self.units], np.int64)
        self.starts: Ints = np.cumsum(self.sizes) - self.sizes
        everything = [unit for units in self.units for unit in units]
        self.expectation: Floats = np.array([experience.expectation(unit) for unit in everything], np.float32)
        self.is_number = np.array([unit[0] == "#" for unit in everything], bool)
        self.scripts: Floats = np.array([_scripts(units, experience) for units in self.units], np.float32).reshape(
            -1, 3
        )
        """How far each title is Chinese, Korean and Latin."""

    def written(self, text: int, start: int, end: int) -> str:
        units = [u for word in self.words[text] for u in (word.written if word.eastern else [word.written])]
        return "".join(units[start:end])


def _scripts(units: list[str], experience: Experience) -> tuple[float, float, float]:
    counts = [experience.languages.get(unit, (0, 0)) for unit in units]
    odds = sum(math.log((chinese + 0.4) / (japanese + 0.6)) + 0.4 for japanese, chinese in counts)
    korean, latin = sum("가" <= unit <= "힣" for unit in units), sum("a" <= unit < "ぁ" for unit in units)
    size = max(1, len(units))
    return (math.tanh(odds / 4) + 1) / 2 * (1 - (korean + latin) / size), korean / size, latin / size


@dataclass(frozen=True)
class Links:
    """The best link of each title and term, in the order of `keys`."""

    width: int
    keys: Ints
    """The title's number times `width`, plus the term's."""
    chances: Floats
    starts: NDArray[np.int16]
    ends: NDArray[np.int16]
    kinds: NDArray[np.int8]
    promise: Floats
    """For each unit of the titles, the chance of its best link."""

    def find(self, texts: Ints, terms: Ints) -> tuple[NDArray[np.bool_], Ints]:
        """Whether each title has a link to each term, and the places of those links."""
        wanted = texts * self.width + terms
        places = np.searchsorted(self.keys, wanted)
        found = places < len(self.keys)
        found[found] = self.keys[places[found]] == wanted[found]
        return found, places[found]


def describe(
    sources: Sources, proposer: Proposer, targets: Targets, progress: Callable[[float], None] | None = None
) -> Iterator[tuple[Ints, Floats]]:
    """The proposals of some titles at a time: each one's title, and its row with the features of its setting added."""
    for first in range(0, len(sources.words), BLOCK):
        if progress:
            progress(first / len(sources.words))
        parts, settings = [np.zeros((0, WIDTH), np.float32)], [(0, 0, 0)]
        for text, found in enumerate(sources.words[first : first + BLOCK], first):
            offset = 0
            for place, word in enumerate(found):
                parts.append(proposer.propose(word))
                settings.append((text, offset, min(place, 2)))
                offset += len(word.units)
        rows = np.concatenate(parts)
        texts, offsets, places = np.repeat(settings, [len(part) for part in parts], axis=0).T
        rows[:, :2] += offsets[:, None]
        starts, ends, terms = rows[:, :3].T.astype(np.int64)
        sizes = sources.sizes[texts]
        setting = columns(
            np.log(ends - starts),
            ends - starts == 1,
            np.log(sizes),
            (ends - starts) / sizes,
            ends / sizes,
            places,
            targets.obscurity[terms],
            np.log(targets.met[terms] + 0.2),
        )
        yield texts, np.hstack([rows, setting, sources.scripts[texts]])


def weigh(described: Iterator[tuple[Ints, Floats]], network: Network, sources: Sources, width: int) -> Links:
    blocks, promise = [], np.zeros(sources.sizes.sum(), np.float32)
    for texts, rows in described:
        blocks.append(_best(texts, rows, sigmoid(network(rows[:, Column.SENSE :])), width))
        keys, chances, starts, ends, _ = blocks[-1]
        units, links = members(sources.starts[keys // width] + starts, (ends - starts).astype(np.int64))
        np.maximum.at(promise, units, chances[links])
    keys, chances, starts, ends, kinds = map(np.concatenate, zip(*blocks, strict=True))
    return Links(width, keys, chances, starts, ends, kinds, promise)


def _best(texts: Ints, rows: Floats, chances: Floats, width: int) -> tuple[NDArray[Any], ...]:
    kept = np.flatnonzero(chances > WEAKEST)
    keys = texts[kept] * width + rows[kept, Column.TERM].astype(np.int64)
    # One sort puts the keys in order, and within a key the likeliest link first.
    order = np.argsort(keys * 2**16 - (chances[kept] * (2**16 - 1)).astype(np.int64))
    firsts = order[np.diff(keys[order], prepend=-1) > 0]
    keys, rows = keys[firsts], rows[kept[firsts], : Column.AS_WORD]
    kinds = np.select(
        [rows[:, Column.NUMBER] > 0, rows[:, Column.LITERAL] > 0, rows[:, Column.KEY_LENGTH] > 0],
        [Kind.NUMBER, Kind.SPELLING, Kind.SOUND],
        Kind.MEANING,
    )
    starts, ends = rows[:, :2].T.astype(np.int16)
    return keys, chances[kept[firsts]], starts, ends, kinds.astype(np.int8)
