import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import seogo

ANALECTS, PREFACE = (Path(__file__).parents[2] / "examples/punctuation.txt").read_text("utf-8").split()
AUDIENCE = "上御經筵講大學衍義謂侍臣曰孔子云爲政以德此言何如對曰誠然矣"
PIECES = [
    AUDIENCE,
    "論語曰",
    "傳曰知道",
    "春秋",
    "𠀀",
    "乭",
    "□",
    "○",
    " ",
    "\n",
    "\r\n",
    "12",
    "하니",
    "葛\U000e0100",
    "\x00",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
STYLES = st.sampled_from(["seven", "full", "breaks"])


def marked(text, **options):
    return seogo.punctuate(text, **options).result


def test_the_house_style():
    assert marked("子曰學而時習之不亦說乎") == "子曰, 學而時習之, 不亦說乎?"


def test_a_title_can_open_a_line():
    assert marked("論語曰學而時習之").startswith("《論語》曰")


def test_full_marks_have_colons_and_quotes_and_breaks_only_divide():
    assert marked("傳曰知道", marks="full") == "傳曰: “知道。”"
    assert marked("傳曰知道", marks="breaks") == "傳曰。知道。"


@given(TEXTS, STYLES)
def test_marks_are_only_inserted_and_pairs_balance(text, style):
    revision = seogo.punctuate(text, marks=style, wrapped=False)
    assert all(edit.start == edit.end and 0 < edit.confidence <= 1 for edit in revision.edits)
    assert re.sub("[,;:!?] ?|[。·《》“”‘’]| ", "", revision.result) == text.replace(" ", "")
    assert not re.search("[^葛]\U000e0100", revision.result)
    for line in revision.result.split("\n"):
        pairs = re.sub("[^《》“”‘’]", "", line)
        while (fewer := re.sub("《》|“”|‘’", "", pairs)) != pairs:
            pairs = fewer
        assert pairs == ""


@given(TEXTS, STYLES)
def test_marks_are_kept_and_never_doubled(text, style):
    again = seogo.punctuate(marked(text, marks=style, wrapped=False), marks=style, wrapped=False)
    assert all(edit.start == edit.end for edit in again.edits)
    assert not re.search("[,;:!?。·] ?[”’]*[,;:!?。·]|《《|》》", again.result)


def test_a_long_line_is_marked_to_its_end():
    result = marked("上曰可傳曰知道" * 300)
    assert re.sub("[,。 ]", "", result) == "上曰可傳曰知道" * 300
    assert max(map(len, re.split("[,。] ?", result))) <= 7


def test_a_passage_does_not_depend_on_its_neighbours():
    assert marked(f"{AUDIENCE * 30}\n{PREFACE}\n{ANALECTS}").split("\n")[1] == marked(PREFACE)


def test_a_text_of_several_blocks_has_the_same_edits(monkeypatch):
    text = f"{AUDIENCE}\n\n論語曰, 學而時習之\n{PREFACE}\n"
    whole = list(seogo.punctuate(text, redo=True).edits)
    monkeypatch.setattr("seogo.punctuation.punctuator.BLOCK", 1)
    assert list(seogo.punctuate(text, redo=True).edits) == whole


def test_variants_are_understood_and_left_as_typed():
    variants = str.maketrans("爲國與", "為国与")
    assert marked(PREFACE.translate(variants)) == marked(PREFACE).translate(variants)


@pytest.mark.parametrize(
    "prose",
    [
        "政府는 經濟 發展을 위해 工事를 始作했다.",
        "大韓民國臨時政府는 獨立運動을 展開했다",
        "大韓民國은 民主共和國이다",
        "吾等은 玆에 我 朝鮮의 獨立國임과 朝鮮人의 自主民임을 宣言하노라",
        "The 論語 is read with the 四書集註",
        "東京は日本の首都です",
    ],
)
def test_prose_is_left_alone(prose):
    assert marked(prose) == marked(prose, redo=True) == prose


def test_marks_follow_korean_particles():
    assert marked("學而時習之면 不亦說乎아").startswith("學而時習之면, 不亦說乎아")
    assert marked("父生我身(부생아신)하시고    아버지는 내 몸을 낳으시고").count("하시고    아버지는") == 1


def test_a_quotation_in_prose_is_divided_but_not_closed():
    assert marked('공자는 "學而時習之不亦說乎"라고 했다.') == '공자는 "學而時習之, 不亦說乎"라고 했다.'


def test_redo_replaces_marks_but_not_the_point_in_a_number():
    assert marked("傳。曰知, 道", redo=True) == marked("傳曰知道")
    assert marked("1. 傳曰、「知道」", redo=True) == "1. " + marked("傳曰知道")


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_column_end_is_no_full_stop(end):
    text = PREFACE + AUDIENCE
    columns = end.join(text[n : n + 17] for n in range(0, len(text), 17))
    revision = seogo.punctuate(columns)
    assert re.sub(r"\s", "", revision.result) == marked(text).replace(" ", "")
    assert "17 characters" in str(revision.notices[0])
    assert marked(columns, wrapped=False) == end.join(map(marked, columns.split(end)))


def test_verse_is_not_taken_for_wrapped_text():
    poem = "國破山河在城春草木深\n感時花濺淚恨別鳥驚心\n烽火連三月家書抵萬金\n白頭搔更短渾欲不勝簪"
    assert seogo.punctuate(poem).notices == ()


def test_the_user_can_insist_that_lines_are_wrapped():
    assert marked("傳曰知\n道", wrapped=True) == "傳曰, 知\n道。"


def test_alternatives_are_ranked_and_hold_the_choice():
    for edit in seogo.punctuate(AUDIENCE, marks="full").edits:
        odds = [alternative.probability for alternative in edit.alternatives]
        assert odds == sorted(odds, reverse=True)
        assert sum(odds) <= 1.01
        assert (edit.replacement, edit.confidence) in [(a.replacement, a.probability) for a in edit.alternatives]


def test_check_finds_a_stray_mark_and_a_missing_one():
    edits = seogo.check_punctuation("上御經, 筵。傳曰知道。").edits
    assert [(edit.start, edit.end, edit.replacement) for edit in edits] == [(3, 4, ""), (9, 9, ",")]


def test_check_respects_an_edition_of_stops_alone():
    assert len(seogo.check_punctuation(marked(AUDIENCE, marks="breaks")).edits) == 0


def test_an_unknown_style_is_refused():
    with pytest.raises(seogo.SeogoError, match="full, seven, breaks"):
        seogo.punctuate("傳曰", marks="all")
