"""What a chart can draw. Each mark knows its extent and its SVG."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from seogo.charts.html import escape

# Legible on white and on near-black, and told apart by colour-blind readers.
BLUE, ORANGE, GREY = "#2f7fc1", "#d9701a", "#868c98"

Numbers = Sequence[float]
Scale = Callable[[float], float]


@dataclass(frozen=True)
class Line:
    x: Numbers
    y: Numbers
    colour: str = BLUE
    name: str = ""
    dashed: bool = False

    def extent(self) -> tuple[Numbers, Numbers]:
        return self.x, self.y

    def draw(self, across: Scale, up: Scale) -> str:
        points = " ".join(f"{across(x):.1f},{up(y):.1f}" for x, y in zip(self.x, self.y, strict=True))
        stroke = 'stroke-width="1" stroke-dasharray="4 3"' if self.dashed else 'stroke-width="2"'
        return f'<polyline points="{points}" fill="none" stroke="{self.colour}" stroke-linejoin="round" {stroke}/>'


@dataclass(frozen=True)
class Bars:
    """Each bar starts at its `x`, is `width` wide, and rises from zero."""

    x: Numbers
    y: Numbers
    width: float = 1
    colour: str = BLUE
    name: str = ""

    def extent(self) -> tuple[Numbers, Numbers]:
        return [*self.x, *(x + self.width for x in self.x)], [0, *self.y]

    def draw(self, across: Scale, up: Scale) -> str:
        gap = self.width * 0.05
        path = "".join(
            f"M{across(x + gap):.1f} {up(0):.1f}V{up(y):.1f}H{across(x + self.width - gap):.1f}V{up(0):.1f}z"
            for x, y in zip(self.x, self.y, strict=True)
        )
        return f'<path d="{path}" fill="{self.colour}"/>'


@dataclass(frozen=True)
class Points:
    """`notes`, one for each point, show when the pointer rests on it."""

    x: Numbers
    y: Numbers
    colour: str = BLUE
    name: str = ""
    notes: Sequence[str] = ()

    def extent(self) -> tuple[Numbers, Numbers]:
        return self.x, self.y

    def draw(self, across: Scale, up: Scale) -> str:
        titles = [f"<title>{escape(note)}</title>" for note in self.notes] or [""] * len(self.x)
        circles = "".join(
            f'<circle cx="{across(x):.1f}" cy="{up(y):.1f}" r="3.5">{title}</circle>'
            for x, y, title in zip(self.x, self.y, titles, strict=True)
        )
        return f'<g fill="{self.colour}" fill-opacity="0.8">{circles}</g>'


@dataclass(frozen=True)
class Ranges:
    """Intervals from `low` to `high`: level at the heights `at`, or upright at those places."""

    at: Numbers
    low: Numbers
    high: Numbers
    colour: str = BLUE
    name: str = ""
    upright: bool = False

    def extent(self) -> tuple[Numbers, Numbers]:
        ends = [*self.low, *self.high]
        return (self.at, ends) if self.upright else (ends, self.at)

    def draw(self, across: Scale, up: Scale) -> str:
        path = "".join(
            f"M{across(at):.1f} {up(low):.1f}V{up(high):.1f}"
            if self.upright
            else f"M{across(low):.1f} {up(at):.1f}H{across(high):.1f}"
            for at, low, high in zip(self.at, self.low, self.high, strict=True)
        )
        return f'<path d="{path}" stroke="{self.colour}" stroke-width="4" stroke-opacity="0.45"/>'


Mark = Line | Bars | Points | Ranges
