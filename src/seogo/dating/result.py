"""What `seogo.date` returns. Spans count code points of the user's own text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from seogo.errors import Language

Refusal = Literal["empty", "short", "modern", "unfamiliar"]


@dataclass(frozen=True)
class Decade:
    start: int
    probability: float


@dataclass(frozen=True)
class Use:
    """How often dated texts of about `year` have a spelling, in 1,000 syllables."""

    year: int
    per_thousand: float


@dataclass(frozen=True)
class Spelling:
    """`pull` is roughly the years by which it moves the date: below zero is earlier."""

    form: str
    pull: float
    spans: tuple[tuple[int, int], ...]
    use: tuple[Use, ...] = field(repr=False)


@dataclass(frozen=True)
class Work:
    """A dated work that the model learnt from. `similarity` runs from 0 to 1."""

    title: str
    year: int
    similarity: float


@dataclass(frozen=True)
class Section:
    start: int
    end: int
    year: int | None
    interval: tuple[int, int] | None
    reason: str | None


@dataclass(frozen=True, repr=False)
class Dating:
    """When one copy of a text was written down, with a 90% interval and the evidence.

    Text that cannot be dated has no `year`, but a `reason` in words and its kind as `refusal`.
    `size` counts the `units` that were read: syllables, or characters.
    """

    text: str
    size: int
    units: str
    language: Language
    year: int | None = None
    interval: tuple[int, int] | None = None
    reason: str | None = None
    refusal: Refusal | None = None
    note: str | None = None
    decades: tuple[Decade, ...] = ()
    earlier: tuple[Spelling, ...] = ()
    later: tuple[Spelling, ...] = ()
    nearest: tuple[Work, ...] = ()
    sections: tuple[Section, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        """For JSON: everything but the text. `dataclasses.asdict` also serves, but is slow on many spans."""
        lists = {name: [vars(item) for item in getattr(self, name)] for name in ("decades", "nearest", "sections")}
        for name in ("earlier", "later"):
            lists[name] = [vars(s) | {"use": [vars(use) for use in s.use]} for s in getattr(self, name)]
        return {name: lists.get(name, value) for name, value in vars(self).items() if name != "text"}

    def __repr__(self) -> str:
        if self.year is None:
            return f"Dating(year=None, reason={self.reason!r})"
        return f"Dating(year={self.year}, interval={self.interval})"

    def __str__(self) -> str:
        from seogo.dating.plain import describe

        return describe(self)

    def _repr_html_(self) -> str:
        from seogo.dating.report import fragment

        return fragment(self)


# Datings with the names of their documents.
Named = Sequence[tuple[str, Dating]]
