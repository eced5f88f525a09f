import dataclasses
import json
from pathlib import Path

import pandas
import polars
import pytest
from hypothesis import given
from hypothesis import strategies as st

import seogo
from seogo.api.linking import Linker, Record, open_catalogue

EXAMPLES = Path(__file__).parents[2] / "examples"
JAPANESE, ENGLISH = EXAMPLES / "linking-japanese.csv", EXAMPLES / "linking-english.csv"
OTHERS = ["Woman Reading a Letter", "Tea Bowl", "Portrait of a Priest", "Two Cranes on a Pine Tree"]
WAVE, UNDER_THE_WAVE = "神奈川沖浪裏", "Under the Wave off Kanagawa"


def answers(linkage):
    return {link.left: (link.decision, link.best and link.best.right) for link in linkage}


def test_catalogues_link_in_either_order():
    assert answers(seogo.link(JAPANESE, ENGLISH)) == {
        "0012.10": ("match", "P.2"),
        "0012.11": ("match", "P.5"),
        "0031.1": ("match", "P.4"),
        "0031.2": ("review", "P.3"),
        "0031.3": ("match", "P.1"),
        "0040.1": ("none", None),
    }
    backwards = seogo.link(ENGLISH, JAPANESE)
    assert [link.best and link.best.right for link in backwards] == [
        *("0031.3", "0012.10", "0031.2", "0031.1", "0012.11", None)
    ]
    assert 'Kanagawa ~ "神奈川"' in backwards[1].best.reasons


@pytest.mark.parametrize(
    ("title", "english", "left", "right", "kind"),
    [
        ("大はしあたけの夕立", "Sudden Shower at Atake", "夕立", "Sudden Shower", "meaning"),
        ("神奈川の朝", "Morning at Kanagawa", "神奈川", "Kanagawa", None),
        ("庄野", "Shōno", "庄野", "Shōno", None),
        ("新橋", "Shimbashi", "新橋", "Shimbashi", None),
        ("猿わか街", "Saruwaka", "猿わか", "Saruwaka", "sound"),
        ("紙屋はし", "Kamiyabashi", "紙屋はし", "Kamiyabashi", "sound"),
        ("松亀森", "Matsukamenomori", "松亀森", "Matsukamenomori", "sound"),
        ("澁澤", "Shibusawa", "澁澤", "Shibusawa", None),
        ("てふてふ", "Chōchō", "てふてふ", "Chōchō", "sound"),
        ("すゞか", "Suzuka", "すゞか", "Suzuka", "sound"),
        ("佐々木", "Sasaki", "佐々木", "Sasaki", None),
        ("四拾七士", "Forty-seven Warriors", "四拾七", "Forty-seven", "number"),
        ("黃庭堅詩", "Poem by Huang Tingjian", "庭堅", "Tingjian", None),
        ("경복궁", "Gyeongbokgung", "경복궁", "Gyeongbokgung", None),
        ("경복궁", "Kyŏngbokkung", "경복궁", "Kyŏngbokkung", "sound"),
        ("푸른 바다에서", "At the Blue Sea", "바다", "Sea", "meaning"),
        ("모노크롬", "Monochrome", "모노크롬", "Monochrome", None),
    ],
)
def test_evidence_names_the_words_that_link(title, english, left, right, kind):
    best = seogo.link([title], [*OTHERS, english])[0].candidates[0]
    assert best.title == english
    assert any(left in e.left and right in e.right and kind in (None, e.kind) for e in best.evidence), best.reasons


@pytest.mark.parametrize(
    ("title", "same", "other"),
    [
        ("Shono: Driving Rain", "Driving Rain at Shōno", "Evening Snow at Kanbara"),
        ("東海道五拾三次 庄野白雨", "東海道五十三次 庄野 白雨", "東海道五十三次 蒲原 夜之雪"),
        ("인왕산의 봄 풍경", "인왕산 봄 풍경", "금강산의 가을"),
    ],
)
def test_catalogues_in_one_language(title, same, other):
    link = seogo.link([title], [other, same])[0]
    assert link.best.title == same
    assert link.candidates[0].probability > 0.8 > 0.1 > link.candidates[1].probability


def test_impressions_are_all_likely():
    right = [{"title": UNDER_THE_WAVE, "date": date} for date in ("1831", "1831", "ca. 1830")]
    linkage = seogo.link([WAVE, WAVE], right + [{"title": title} for title in OTHERS], top=4)
    for link in linkage:
        assert link.decision == "match"
        assert [candidate.probability > 0.9 for candidate in link.candidates] == [True, True, True, False]


def test_one_to_one_uses_no_record_twice():
    linkage = seogo.link([WAVE] * 3, [UNDER_THE_WAVE, UNDER_THE_WAVE], one_to_one=True)
    assert sorted(link.best.row for link in linkage if link.best) == [0, 1]
    assert linkage.counts()["none"] == 1


def test_one_to_one_assigns_many_identical_records():
    linkage = seogo.link([WAVE] * 200, [UNDER_THE_WAVE] * 200, one_to_one=True, top=1)
    assert {link.best.row for link in linkage} == set(range(200))


@pytest.mark.parametrize(
    ("field", "mine", "agreeing", "differing"),
    [
        ("artist", "葛飾北斎", "Hokusai", "Utagawa Hiroshige"),
        ("artist", "広重〈2〉", "Utagawa Hiroshige II", "Utagawa Hiroshige III"),
        ("date", "文久03", "1863", "ca. 1833"),
        ("series", "冨嶽三十六景", "Thirty-six Views of Mount Fuji", "Famous Restaurants of Edo"),
    ],
)
def test_other_fields_decide_between_equal_titles(field, mine, agreeing, differing):
    left, right = [{"title": WAVE, field: mine}], [{"title": UNDER_THE_WAVE, field: v} for v in (differing, agreeing)]
    link = seogo.link(left, right)[0]
    assert (link.decision, link.best.row) == ("match", 1)
    alone = seogo.link(left, right[:1])[0]
    assert alone.decision != "match"
    assert (field, "differs") in [(e.field, e.kind) for e in alone.candidates[0].evidence]


@pytest.mark.parametrize("artist", ["After Hiroshige", "Attributed to Hiroshige", "Hiroshige (school of)"])
def test_a_follower_is_shown_and_never_matched(artist):
    for one_to_one in (False, True):
        left, right = [{"title": WAVE, "artist": "歌川広重"}], [{"title": UNDER_THE_WAVE, "artist": artist}]
        link = seogo.link(left, right, one_to_one=one_to_one)[0]
        assert link.decision == "review"
        assert f'artist: 歌川広重 ≠ "{artist}"' in link.best.reasons


def test_an_impossible_year_is_no_evidence():
    links = [
        seogo.link([{"title": WAVE, "date": "1833"}], [{"title": UNDER_THE_WAVE, "date": d}]) for d in ("183345", "")
    ]
    assert links[0].links == links[1].links


@pytest.mark.parametrize("one_to_one", [False, True])
@pytest.mark.parametrize("right", [["Coin", "Steam Engine"], ["", "?"], []])
def test_nothing_in_common(right, one_to_one):
    linkage = seogo.link([WAVE, "", "雪中梅花"], right, one_to_one=one_to_one)
    assert [link.decision for link in linkage] == ["none"] * 3


def test_a_note_under_a_title_does_not_replace_it():
    assert seogo.link([f"{WAVE}\nslightly faded"], [*OTHERS, UNDER_THE_WAVE])[0].decision == "match"


def test_frames():
    expected = seogo.link(JAPANESE, ENGLISH)
    assert seogo.link(pandas.read_csv(JAPANESE, dtype=str), polars.read_csv(ENGLISH)) == expected
    frame = pandas.DataFrame({"id": [7, None], "title": [WAVE, None]})
    assert [(link.left, link.title) for link in seogo.link(frame, ENGLISH)] == [("7", WAVE), ("", "")]


def test_results_print_and_serialise():
    linkage = seogo.link([{"id": "<b>", "title": WAVE}], [UNDER_THE_WAVE])
    assert '神奈川 ~ "Kanagawa"' in repr(linkage)
    assert "&lt;b&gt;" in linkage._repr_html_()
    assert json.loads(linkage[0].json()) == json.loads(json.dumps(dataclasses.asdict(linkage)))["links"][0]


def test_search_a_large_japanese_catalogue_in_english():
    filler = [a + b + c for a in "松竹梅菊蘭桐" for b in "鶴亀雀鷹鹿猿" for c in ("図", "屏風", "襖", "扇面", "蒔絵箱")]
    linker = Linker(open_catalogue([*filler, WAVE, "大はしあたけの夕立"]))
    assert linker.search(Record("q", UNDER_THE_WAVE)).best.title == WAVE
    assert linker.search(Record("q", "Ohashi, Atake"), top=1).best.row == len(filler) + 1
    assert linker.search(Record("q", "Zeppelin")).decision == "none"
    assert linker.search(Record("q", "")).candidates == ()


def test_progress_can_cancel():
    seen = []
    seogo.link(JAPANESE, ENGLISH, progress=seen.append)
    assert seen == sorted(seen)
    assert seen[-1] == 1
    with pytest.raises(ZeroDivisionError):
        seogo.link(JAPANESE, ENGLISH, progress=lambda done: 1 / 0)


@pytest.mark.parametrize(
    ("left", "options", "message"),
    [
        (3, {}, "cannot be read from int"),
        ([WAVE], {"top": 0}, "top cannot be 0"),
        ([{"what": WAVE, "who": ""}], {}, "Its headings are: what, who"),
        ([WAVE], {"left_columns": {"artist": "painter"}}, "no column 'painter'"),
        ([WAVE], {"left_columns": {"colour": "title"}}, "cannot be 'colour'"),
    ],
)
def test_bad_input(left, options, message):
    with pytest.raises(seogo.SeogoError, match=message):
        seogo.link(left, OTHERS, **options)


cells = st.text("神奈川夕立ゝ々〇十ーのっャ바다𠀀 ・「」()|#-'1２ⅣIōaSno", max_size=12) | st.text(max_size=6)
catalogues = st.lists(st.fixed_dictionaries(dict.fromkeys(["title", "series", "artist", "date"], cells)), max_size=3)


@given(catalogues, catalogues, st.booleans())
def test_any_records_get_ordered_probabilities(left, right, one_to_one):
    linkage = seogo.link(left, right, one_to_one=one_to_one)
    assert [link.title for link in linkage] == [row["title"] for row in left]
    for link in linkage:
        probabilities = [candidate.probability for candidate in link.candidates][one_to_one:]
        assert probabilities == sorted(probabilities, reverse=True)
        assert all(0 <= probability <= 1 for probability in probabilities)
