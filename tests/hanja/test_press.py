import pytest

from seogo.training.hanja.press import as_printed


def printings(line):
    return set(as_printed(f"{line}\n" * 400).replace(" ", "").split())


@pytest.mark.parametrize(
    ("line", "others"),
    [
        ("25年", {"二十五年", "廿五年", "二五年"}),
        ("1920년", {"千九百二十年", "一九二〇年"}),
        ("3,005名", {"三千五名", "三〇〇五名"}),
        ("1만 5천圓", {"一萬五千圓", "一五〇〇〇圓"}),
        ("0時", {"〇時"}),
        ("3.5里", set()),
        ("85세", set()),
        ("9" * 30 + "名", set()),
    ],
)
def test_numbers_before_hanja_are_sometimes_printed_in_hanja(line, others):
    assert printings(line) == {line.replace(" ", ""), *others}


def test_spaces_are_left_out_of_some_lines_and_nothing_else_is():
    lines = as_printed("經濟 發展을 보라\n" * 100).splitlines()
    assert {"經濟 發展을 보라", "經濟發展을보라"} < set(lines)
    assert [line.replace(" ", "") for line in lines] == ["經濟發展을보라"] * 100
