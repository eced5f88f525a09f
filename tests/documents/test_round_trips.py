"""What holds for every format that is written back."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seogo.documents import Reading, parse_document, parse_table
from seogo.errors import SeogoError
from seogo.text.edits import Edit, Edits

TABLES = (".csv", ".tsv", ".xlsx", ".json", ".jsonl")
LETTERS = "學而時習경제𠀀\uf9c4\uf53aa<>&\"',;。《》"
words = st.text(LETTERS, min_size=1, max_size=4)
paragraphs = st.lists(st.lists(words, min_size=1, max_size=3).map(lambda runs: ["曰", *runs]), min_size=1, max_size=3)


@st.composite
def edits_on(draw, text):
    """Insertions, replacements and deletions that leave each line's first character."""
    edits = []
    for line in re.finditer(".+", text):
        places = sorted(draw(st.lists(st.integers(line.start() + 1, line.end()), max_size=6)))
        edits += [Edit(a, b, draw(st.just("") | words), 0.5) for a, b in zip(places[::2], places[1::2], strict=False)]
    return Edits.of(edits)


def undoing(edits, text):
    undone, shift = [], 0
    for edit in edits:
        start = edit.start + shift
        undone.append(Edit(start, start + len(edit.replacement), text[edit.start : edit.end]))
        shift += len(edit.replacement) - (edit.end - edit.start)
    return Edits.of(undone)


def reopened(name, data, column):
    encoding = None if name in ("utf16.txt", "sejong.txt") else "utf-8"
    return parse_document(name, data, Reading(encoding, column if name.endswith(TABLES) else None))


@settings(max_examples=8)
@given(paragraphs)
def test_no_edits_keep_the_text_and_the_structure(writable, make, runs):
    name, build = writable
    data = build(runs)
    document = reopened(name, data, None)
    assert document.text == "".join("".join(paragraph) + "\n" for paragraph in runs)
    only_alternatives = Edits.of([Edit(0, 2, document.text[:2], 0.5)])
    for edits in (Edits.of([]), only_alternatives):
        written = document.write(edits).data
        if name.endswith(TABLES):
            before, after = parse_table(name, data, Reading("utf-8")), parse_table(name, written, Reading("utf-8"))
            assert after.columns == [*before.columns[:2], "result", *before.columns[2:]]
            assert after.rows == [[*row[:2], *row[1:]] for row in before.rows]
        elif name.endswith((".docx", ".hwpx")):
            assert make.parts_of(written) == make.parts_of(data)
        else:
            assert written == data


@settings(max_examples=15)
@given(paragraphs, st.data())
def test_undoing_the_edits_gives_the_original_text(writable, runs, data):
    name, build = writable
    original = reopened(name, build(runs), None)
    edits = data.draw(edits_on(original.text))
    revised = reopened(name, original.write(edits).data, "result")
    assert revised.text == edits.apply(original.text)
    restored = reopened(name, revised.write(undoing(edits, original.text)).data, "result_2")
    assert restored.text == original.text


def test_ruby_is_markup_in_text_and_html_and_refused_elsewhere(writable):
    name, build = writable
    document = parse_document(name, build([["경", "제", "<"]]))
    ruby = Edits.of([Edit(0, 2, "<ruby>經濟<rt>경제</rt></ruby>")], markup=True)
    if name in ("a.txt", "utf16.txt", "a.html"):
        written = document.write(ruby).data.decode("utf-16" if "16" in name else "utf-8")
        assert "<ruby>經濟<rt>경제</rt></ruby>" in written
        assert "&lt;" in written
    else:
        with pytest.raises(SeogoError, match="ruby can be written only"):
            document.write(ruby)
