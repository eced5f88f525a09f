"""Marks on a pair of axes, as an SVG that stands alone or sits in a page and takes its text colour."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from seogo.charts.html import Markup, escape
from seogo.charts.marks import Mark, Numbers, Scale

_FONTS = "Helvetica, Arial, 'Malgun Gothic', 'Apple SD Gothic Neo', 'Noto Sans CJK KR', sans-serif"
_FONT_SIZE = 12


@dataclass(frozen=True)
class Axis:
    """Without `limits`, the axis fits the marks. `form` is a format such as ".0%".

    With `names`, the values 0, 1, 2... are categories, and on the y axis the first is at the top.
    """

    label: str = ""
    limits: tuple[float, float] | None = None
    form: str = "g"
    names: Sequence[str] = ()


def chart(*marks: Mark, title: str, x: Axis, y: Axis, width: int = 640, height: int = 300) -> Markup:
    """`title` is for screen readers; the page or the paper gives the caption. Named marks get a legend."""
    (x_low, x_high), x_ticks = _fit(x, [value for mark in marks for value in mark.extent()[0]], width // 80)
    (y_low, y_high), y_ticks = _fit(y, [value for mark in marks for value in mark.extent()[1]], height // 55)
    left = 12 + max((_width(words) for _, words in y_ticks), default=0) + (20 if y.label else 0)
    right, top = width - 20, 30 if any(mark.name for mark in marks) else 10
    bottom = height - (42 if x.label else 24)
    across = _scale(x_low, x_high, left, right)
    up = _scale(y_low, y_high, top, bottom) if y.names else _scale(y_low, y_high, bottom, top)
    grid = "".join(f"M{left} {up(value):.1f}H{right}" for value, _ in y_ticks)
    notches = "".join(f"M{across(value):.1f} {bottom}v4" for value, _ in x_ticks)
    parts = [
        f'<path d="{grid}" stroke="currentColor" stroke-opacity="0.15"/>',
        *(mark.draw(across, up) for mark in marks),
        f'<path d="M{left} {bottom}H{right}{notches}" stroke="currentColor"/>',
        *(_text(words, across(value), bottom + 17, "middle") for value, words in x_ticks),
        *(_text(words, left - 6, up(value) + 4, "end") for value, words in y_ticks),
        _text(x.label, (left + right) / 2, height - 6, "middle"),
        f'<g transform="rotate(-90)">{_text(y.label, -(top + bottom) / 2, 14, "middle")}</g>',
        _legend(marks, left),
    ]
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" '
        f'role="img" font-family="{_FONTS}" font-size="{_FONT_SIZE}" fill="currentColor">'
        f"<title>{escape(title)}</title>{''.join(parts)}</svg>"
    )


def _fit(axis: Axis, values: Numbers, most: int) -> tuple[tuple[float, float], list[tuple[float, str]]]:
    """The limits of an axis, and its ticks at round numbers."""
    if axis.names:
        return (-0.5, len(axis.names) - 0.5), list(enumerate(axis.names))
    low, high = axis.limits or (min(values, default=0), max(values, default=1))
    high = high if high > low else low + 1
    rough = (high - low) / max(most, 2)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.999)
    if not axis.limits:
        low, high = math.floor(low / step) * step, math.ceil(high / step) * step
    steps = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return (low, high), [(n * step, format(n * step, axis.form)) for n in steps]


def _scale(low: float, high: float, start: float, end: float) -> Scale:
    return lambda value: start + (value - low) / (high - low) * (end - start)


def _legend(marks: Sequence[Mark], place: int) -> str:
    entries = []
    for mark in (mark for mark in marks if mark.name):
        entries.append(f'<rect x="{place}" y="7" width="10" height="10" fill="{mark.colour}"/>')
        entries.append(_text(mark.name, place + 14, 16, "start"))
        place += _width(mark.name) + 28
    return "".join(entries)


def _text(words: str, x: float, y: float, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>' if words else ""


def _width(words: str) -> int:
    """An estimate, as the reader's fonts are unknown."""
    return round(sum(1 if unicodedata.east_asian_width(c) in "WF" else 0.6 for c in words) * _FONT_SIZE)
