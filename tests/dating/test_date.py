import json
import random
import unicodedata
from dataclasses import asdict
from xml.etree import ElementTree

import numpy as np
import pytest

import seogo
from seogo.dating.distribution import shortest_interval
from seogo.dating.report import main_chart, report
from seogo.text.old_hangul import read_syllables, spell

MODERN = "정부는 어제 정치ㆍ경제ㆍ사회 분야의 새 계획을 발표했다. 전문가들은 물가가 많이 올랐다며 걱정하고 있다. "


def width(dating):
    return dating.interval[1] - dating.interval[0]


def test_texts_get_their_century(early, late):
    assert 1446 <= seogo.date(early).year < 1500
    assert 1860 < seogo.date(late).year <= 1910


def test_the_distribution_holds_the_interval(late):
    dating = seogo.date(late)
    low, high = dating.interval
    assert low <= dating.year <= high
    assert sum(d.probability for d in dating.decades) == pytest.approx(1, abs=0.005)
    assert sum(d.probability for d in dating.decades if low - 10 < d.start <= high) >= 0.9
    assert "may be later than the composition" in str(dating)


def test_the_interval_is_the_shortest():
    assert shortest_interval(np.array([0.04, 0.04, 0.5, 0.42, 0])) == (2, 3)
    assert shortest_interval(np.array([0.95, 0.05])) == (0, 0)


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("\u1112\u119e\u11ab", "\uf53a"),
        lambda text: "".join(text.split()),
        lambda text: text.replace(" ", "\u302e\r\n"),
        lambda text: text.replace(" ", "子曰學而時習之不亦說乎"),
    ],
)
def test_all_forms_of_a_text_get_one_date(early, late, rewrite):
    assert rewrite(early + late) != early + late
    for text in (early, late):
        given, plain = seogo.date(rewrite(text)), seogo.date(text)
        assert (given.year, given.interval, given.decades) == (plain.year, plain.interval, plain.decades)


def test_evidence_is_located_in_the_users_text(early, late):
    text = "𠀀 " + unicodedata.normalize("NFD", early + late)
    dating = seogo.date(text)
    assert dating.earlier and dating.later
    for spelling in dating.earlier + dating.later:
        found = {"".join(map(spell, read_syllables(text[a:b]).units.tolist())) for a, b in spelling.spans}
        assert found == {spelling.form}
    assert all(s.pull < 0 for s in dating.earlier) and all(s.pull > 0 for s in dating.later)


def test_a_lost_letter_pulls_earlier_and_its_curve_falls(early):
    spelling = next(s for s in seogo.date(early).earlier if "ᇙ" in s.form)
    use = {u.year // 100: u.per_thousand for u in spelling.use}
    assert use[14] > 10 * use[18]


def test_nearest_works_are_of_the_period(early, late):
    assert seogo.date(early).nearest[0].year < 1520
    assert seogo.date(late).nearest[0].year > 1850


def test_short_or_unusual_text_gets_a_wider_interval(late):
    rng = random.Random(0)
    noise = "".join(rng.choices("갹뇽뎝럄몃볘슉얍졉츅컁텹퓨햡ᄒᆞ", k=150))
    assert width(seogo.date(late[:65])) > width(seogo.date(late))
    assert width(seogo.date(late + noise)) > width(seogo.date(late))


def test_repeating_a_line_gives_little_confidence(late):
    assert width(seogo.date(late[:65] * 200)) > width(seogo.date(late))


@pytest.mark.parametrize(
    ("text", "refusal", "words"),
    [
        ("", "empty", "no Hangul"),
        ("子曰學而時習之" * 50, "empty", "no Hangul"),
        ("ᄒᆞᄂᆞ니라", "short", "Too few syllables"),
        (MODERN * 3, "modern", "after about 1910"),
        ("이 문서는 ᄒᆞᆫ글 파일의 형식과 구조에 관하여 설명한다. " * 4, "modern", "after about 1910"),
        (MODERN * 2 + "ᄆᆞᅀᆞᆷ ᄒᆞᄂᆞ니라", "modern", "after about 1910"),
        ("그ᄯᅢ에 우리는 서울ᄭᅡ지 갓다가 ᄯᅩ 도라와서 조선의 문화를 ᄯᅳᆺ잇게 연구하얏다 " * 3, "modern", "1910"),
        ("\ue0f0\ue555\ueb00\uf000\uf600" * 20, "unfamiliar", "unlike"),
    ],
)
def test_undatable_text_gets_a_reason(text, refusal, words):
    dating = seogo.date(text, along=True)
    assert (dating.year, dating.interval, dating.decades, dating.refusal) == (None, None, (), refusal)
    assert words in str(dating)
    assert words in dating._repr_html_()


def test_along_exposes_a_later_layer(early, late):
    text = early * 8 + late * 6 + MODERN * 10
    sections = seogo.date(text, along=True).sections
    assert sections[0].year < 1520
    assert any(section.year and section.year > 1850 for section in sections)
    assert "after about 1910" in sections[-1].reason
    assert sum(len(read_syllables(text[s.start : s.end]).units) for s in sections) == len(read_syllables(text).units)


def test_json_is_the_result_without_its_text(early):
    dating = seogo.date(early, along=True, language="ko")
    assert json.loads(json.dumps(dating.as_dict() | {"text": early})) == json.loads(json.dumps(asdict(dating)))
    assert "표기" in dating.note


def test_reports_keep_text_as_text(early):
    named = [("<i>a</i>", seogo.date(f"<script>{early}\uf53a", along=True)), ("b", seogo.date("<b>"))]
    page = report(named)
    assert "<mark" in page and "&lt;script&gt;" in page
    assert not any(piece in page for piece in ("<script", "<i>", "<b>", "\uf53a", "src=", "href="))
    for chart in (main_chart(named), main_chart(named[:1]), main_chart([("a", seogo.date(early))])):
        assert ElementTree.fromstring(chart).tag.endswith("svg")


def test_bytes_are_refused():
    with pytest.raises(seogo.SeogoError, match="not bytes"):
        seogo.date(b"text")
