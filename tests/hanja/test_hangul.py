import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import seogo


@pytest.mark.parametrize(
    ("mixed", "hangul"),
    [
        ("\uf9c4宮", "용궁"),
        ("音樂과 快樂", "음악과 쾌락"),
        ("標識", "표지"),
        ("句讀點", "구두점"),
        ("樓下", "누하"),
        ("百分率", "백분율"),
        ("合格率", "합격률"),
        ("强制勞役", "강제노역"),
        ("新女性", "신여성"),
        ("金日成과 金剛山", "김일성과 금강산"),
        ("金 博士의 金", "김 박사의 금"),
        ("不動産은 不可", "부동산은 불가"),
        ("不參加 不提出", "불참가 부제출"),
        ("1945年 六月", "1945년 유월"),
        ("三十六年間", "삼십육년간"),
        ("1920年代의 年間", "1920년대의 연간"),
        ("数字 経済 发展", "숫자 경제 발전"),
        ("葛\U000e0100藤", "갈등"),
        ("盟誓와 菩提", "맹세와 보리"),
        ("", ""),
    ],
)
def test_readings(mixed, hangul):
    assert seogo.to_hangul(mixed).result == hangul


def test_the_north_has_no_initial_sound_law():
    assert seogo.to_hangul("勞動과 女子의 規律", north=True).result == "로동과 녀자의 규률"


@pytest.mark.parametrize(
    ("options", "written"),
    [
        ({"style": "hangul-hanja"}, "경제(經濟)와 경제(經濟)"),
        ({"style": "hanja-hangul"}, "經濟(경제)와 經濟(경제)"),
        ({"style": "hangul-hanja", "annotate": "first"}, "경제(經濟)와 경제"),
        ({"style": "hanja-hangul", "annotate": "first"}, "經濟(경제)와 經濟"),
    ],
)
def test_styles(options, written):
    assert seogo.to_hangul("經濟와 經濟", **options).result == written


def test_only_homographs_can_be_annotated():
    assert seogo.to_hangul("大統領의 夫人", style="hangul-hanja", annotate="homographs").result == "대통령의 부인(夫人)"


def test_ruby_is_html_in_which_the_text_stays_text():
    written = seogo.to_hangul("<b>經濟 & 나", style="ruby").result
    assert written == "&lt;b&gt;<ruby>經濟<rp>(</rp><rt>경제</rt><rp>)</rp></ruby> &amp; 나"


def test_an_author_s_gloss_is_not_glossed_again():
    assert (
        seogo.to_hangul("경제(經濟), 經濟(경제), 나라(國)", style="hanja-hangul").result
        == "경제(經濟), 經濟(경제), 나라(國(국))"
    )
    assert seogo.to_hangul("경제(經濟)와 經濟", style="hangul-hanja", annotate="first").result == "경제(經濟)와 경제"


def test_a_character_of_several_readings_lists_them():
    (edit,) = seogo.to_hangul("更").edits
    assert {alternative.replacement for alternative in edit.alternatives} == {"경", "갱"}
    assert edit.confidence < 1


def test_the_user_s_reading_wins():
    (edit,) = seogo.to_hangul("金剛山", dictionary={"김강산": "金剛山"}).edits
    assert (edit.replacement, edit.origin) == ("김강산", "dictionary")


@given(st.text("金李不六年律樂經濟女子 1가\n𠀀", max_size=20))
def test_every_readable_hanja_becomes_one_syllable_and_nothing_else_changes(text):
    revision = seogo.to_hangul(text)
    assert re.fullmatch(re.sub("[\u4e00-\u9fff]", "[가-힣]", text), revision.result)
    assert all(edit.alternatives[0].replacement == edit.replacement for edit in revision.edits)
