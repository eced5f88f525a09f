import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seogo.text.old_hangul import is_old, read_syllables, readable, spell


def syllables(text):
    return [spell(unit) for unit in read_syllables(text).units.tolist()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\uf53a", ["\u1112\u119e\u11ab"]),
        ("\u1112\u119e\u11ab", ["\u1112\u119e\u11ab"]),
        ("\u1100\u1161\u11eb", ["\u1100\u1161\u11eb"]),
        ("\uac00\u11eb", ["\u1100\u1161\u11eb"]),
        ("\u1112\u119e\u302e\n\u11ab", ["\u1112\u119e\u11ab"]),
        ("\u1100\u1161\u11a8\u11a8", ["각"]),
        ("정치ㆍ경제\u119e사회", [*"정치경제사회"]),
        ("\u1100 孔子\u115f\u1175 \u11ab", []),
        ("", []),
    ],
)
def test_syllables(text, expected):
    assert syllables(text) == expected


def test_spans_are_in_the_given_text():
    stream = read_syllables("𠀀 \u1112\u119e\u11ab\u302e\uf53a가")
    assert list(zip(stream.starts, stream.ends, strict=True)) == [(2, 5), (6, 7), (7, 8)]


def test_old_syllables_have_a_lost_letter():
    assert is_old(read_syllables("힣ᄒᆞᄯᅡ스ᇰ가").units).tolist() == [False, True, True, True, False]


HANGUL = st.one_of(
    *(
        st.characters(min_codepoint=a, max_codepoint=b)
        for a, b in [(0x1100, 0x11FF), (0xAC00, 0xD7A3), (0xE0BC, 0xF8F7)]
    )
)


@given(st.text(HANGUL | st.sampled_from(" \n漢\u302e")))
def test_every_form_of_a_text_gives_one_stream(text):
    forms = [unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text), "".join(text.split())]
    assert all(syllables(form) == syllables(text) for form in forms)


def test_every_hanyang_syllable_equals_its_jamo():
    hanyang = "".join(map(chr, range(0xE0BC, 0xF780)))
    assert len(syllables(hanyang)) > 5000
    assert syllables(hanyang) == syllables(readable(hanyang))
