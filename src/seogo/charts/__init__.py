"""SVG and HTML pieces that reports, notebooks and the workbench share."""

from seogo.charts.html import Markup, escape, page, table
from seogo.charts.marks import BLUE, GREY, ORANGE, Bars, Line, Points, Ranges
from seogo.charts.svg import Axis, chart
from seogo.charts.terminal import sparkline

__all__ = [
    "BLUE",
    "GREY",
    "ORANGE",
    "Axis",
    "Bars",
    "Line",
    "Markup",
    "Points",
    "Ranges",
    "chart",
    "escape",
    "page",
    "sparkline",
    "table",
]
