"""What confirmed pairs have taught about single words. Only counts, so that more pairs can be added."""

import gzip
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

EXPERIENCE = "experience.json.gz"
LONGEST_LEARNT = 4
Tally = dict[str, list[float]]


@dataclass(frozen=True)
class Experience:
    titles: Tally = field(default_factory=dict)
    """The pairs that had an eastern word or an English term; under "", all pairs."""
    translations: dict[str, Tally] = field(default_factory=dict)
    """For an eastern word and a term: how often the word explained the term, and how often they met."""
    explained: Tally = field(default_factory=dict)
    """For a character or a term: how often the other title accounted for it, and how often it was looked at."""
    languages: Tally = field(default_factory=dict)
    """For a character: the Japanese and the Chinese titles that had it."""

    def count(self, word: str) -> float:
        return self.titles.get(word, (0,))[0]

    def expectation(self, word: str) -> float:
        """The chance that a counterpart accounts for this character or term. Many never translate 圖."""
        explained, seen = self.explained.get(word, (0, 0))
        return (explained + 1.2) / (seen + 2)

    def __add__(self, other: "Experience") -> "Experience":
        return Experience(
            total([self.titles, other.titles]),
            {
                word: total([self.translations.get(word, {}), other.translations.get(word, {})])
                for word in self.translations | other.translations
            },
            total([self.explained, other.explained]),
            total([self.languages, other.languages]),
        )

    def to_bytes(self) -> bytes:
        text = json.dumps(vars(self), ensure_ascii=False, separators=(",", ":"), sort_keys=True)
        return gzip.compress(text.encode(), mtime=0)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(**json.loads(gzip.decompress(data)))


def total(tallies: Iterable[Tally]) -> Tally:
    sums: Tally = {}
    for tally in tallies:
        for key, counts in tally.items():
            sums[key] = [round(a + b, 2) for a, b in zip(sums[key], counts, strict=True)] if key in sums else counts
    return sums
