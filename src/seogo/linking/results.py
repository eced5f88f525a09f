"""What linking answers."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from seogo.charts.html import escape, table
from seogo.linking.records import Columns

Decision = Literal["match", "review", "none"]
Field = Literal["title", "series", "number", "artist", "date"]
Ground = Literal["meaning", "sound", "number", "spelling", "agrees", "unsure", "differs", "qualified"]

HEADINGS = ("id", "title", "decision", "probability", "match", "match's title", "evidence")
SHOWN = 20
_SIGNS = {"unsure": "?", "differs": "≠", "qualified": "≠"}


@dataclass(frozen=True)
class Evidence:
    """Words of two titles and what links them, or the values of another field and how they compare."""

    field: Field
    left: str
    right: str
    kind: Ground

    def __str__(self) -> str:
        label = "" if self.field == "title" else f"{self.field}: "
        return f'{label}{self.left} {_SIGNS.get(self.kind, "~")} "{self.right}"'


@dataclass(frozen=True)
class Candidate:
    right: str
    """The record's identifier."""
    row: int
    """Its place in the right catalogue, from 0."""
    title: str
    probability: float
    """This record's own chance of being the same design. Several impressions can all be near 1."""
    evidence: tuple[Evidence, ...]

    @property
    def reasons(self) -> str:
        return "; ".join(map(str, self.evidence))


@dataclass(frozen=True)
class Link:
    left: str
    row: int
    title: str
    decision: Decision
    """About the first candidate."""
    candidates: tuple[Candidate, ...]

    @property
    def best(self) -> Candidate | None:
        """The candidate that is matched or to be reviewed."""
        return None if self.decision == "none" else self.candidates[0]

    def cells(self) -> tuple[str | float | None, ...]:
        """A row under `HEADINGS`."""
        best = self.best
        found = (best.probability, best.right, best.title, best.reasons) if best else (None,) * 4
        return (self.left, self.title, self.decision, *found)

    def json(self) -> str:
        """What `dataclasses.asdict` gives, many times faster."""
        return json.dumps(self, default=vars, ensure_ascii=False)

    def __str__(self) -> str:
        best = self.best
        found = f" {best.probability:.3f} {best.right} {best.title} ({best.reasons})" if best else ""
        return f"{self.left} {self.title}: {self.decision}{found}"


@dataclass(frozen=True)
class Linkage:
    """A link for each left record, in the catalogue's order."""

    links: tuple[Link, ...]
    left_columns: Columns
    right_columns: Columns

    def __len__(self) -> int:
        return len(self.links)

    def __iter__(self) -> Iterator[Link]:
        return iter(self.links)

    def __getitem__(self, row: int) -> Link:
        return self.links[row]

    def counts(self) -> dict[Decision, int]:
        found = Counter(link.decision for link in self.links)
        decisions: tuple[Decision, ...] = ("match", "review", "none")
        return {decision: found[decision] for decision in decisions}

    def _summary(self) -> str:
        counts = ", ".join(f"{count:,} {decision}" for decision, count in self.counts().items())
        return f"{len(self):,} records: {counts}" + (f". The first {SHOWN}:" if len(self) > SHOWN else "")

    def __repr__(self) -> str:
        return "\n".join([self._summary(), *map(str, self.links[:SHOWN])])

    def _repr_html_(self) -> str:
        return f"<p>{escape(self._summary())}</p>{table(HEADINGS, (link.cells() for link in self.links[:SHOWN]))}"
