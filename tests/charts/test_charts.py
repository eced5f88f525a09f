from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seogo.charts import Axis, Bars, Line, Markup, Points, Ranges, chart, page, sparkline, table

SVG = "{http://www.w3.org/2000/svg}"


def drawn(*marks, x=None, y=None, title="chart"):
    return ElementTree.fromstring(chart(*marks, title=title, x=x or Axis(), y=y or Axis()))


def labels(svg):
    return {text.text: text for text in svg.iter(f"{SVG}text")}


def test_a_point_lies_at_the_ticks_of_its_values():
    svg = drawn(Points([1600], [0.5]), x=Axis(limits=(1450, 1900)), y=Axis(limits=(0, 1), form=".0%"))
    point, ticks = svg.find(f".//{SVG}circle"), labels(svg)
    assert point.get("cx") == ticks["1600"].get("x")
    middle = (float(ticks["0%"].get("y")) + float(ticks["100%"].get("y"))) / 2
    assert float(point.get("cy")) == pytest.approx(middle, abs=5)
    assert float(ticks["100%"].get("y")) < float(ticks["0%"].get("y"))


def test_categories_run_from_the_top():
    ticks = labels(drawn(Ranges([0, 1], [1, 2], [3, 4]), y=Axis(names=["상권", "하권"])))
    assert float(ticks["상권"].get("y")) < float(ticks["하권"].get("y"))


@given(st.lists(st.tuples(st.integers(-(10**6), 10**6), st.integers(-1000, 1000)), max_size=5))
def test_fitted_axes_hold_every_point(points):
    x, y = [p[0] for p in points], [p[1] / 1000 for p in points]
    circles = list(drawn(Points(x, y), Line(x, y), Bars(x, y)).iter(f"{SVG}circle"))
    assert len(circles) == len(points)
    assert all(0 < float(c.get("cx")) < 640 and 0 < float(c.get("cy")) < 300 for c in circles)


def test_text_stays_text():
    words = '<b>&"\x01'
    svg = drawn(Points([0], [0], name=words, notes=[words]), x=Axis(words), y=Axis(names=[words]), title=words)
    assert [e.text for e in svg.iter() if "<b>" in (e.text or "")] == ['<b>&"\ufffd'] * 5
    made = page(words, table([words], [[words], [Markup("<i>kept</i>")]]))
    assert "<b>" not in made
    assert "<td><i>kept</i></td>" in made


def test_sparkline():
    assert sparkline([0, 1, 7, 4]) == "▁▂█▅"
    assert sparkline([0, 0]) == "▁▁"
