import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import seogo
from seogo.documents import write_table
from seogo.hanja.model import load
from seogo.hanja.terms import can_be_read

SENTENCE = "정부는 경제 발전을 위해 노력했다."
MIXED = "政府는 經濟 發展을 爲해 努力했다."
PIECES = [
    SENTENCE,
    "대한민국임시정부",
    "김영삼",
    "컴퓨터",
    "사람",
    "經濟",
    "金永三",
    "경제",
    "이",
    " ",
    "\n",
    "𠀀",
    "3",
    "ᄒᆞᆫ",
    "(",
    ")",
    "\x00",
]


def test_sino_korean_words_are_converted_and_the_rest_stay():
    assert seogo.to_hanja(SENTENCE).result == MIXED
    assert seogo.to_hanja("우리는 어제 컴퓨터와 커피를 샀다.").edits == []


def test_context_chooses_among_homographs():
    assert seogo.to_hanja("부인은 그 사실을 부인했다.", min_confidence=0).result == "夫人은 그 事實을 否認했다."


def test_the_historical_preset():
    assert (
        seogo.to_hanja("조선 민족의 독립을 선언하노라", preset="historical").result == "朝鮮 民族의 獨立을 宣言하노라"
    )


def test_a_personal_name_stays_in_hangul_with_its_candidates():
    text = "어제 박영진 교수를 만났다."
    name = seogo.to_hanja(text).edits[0]
    assert (name.start, name.end, name.replacement) == (3, 6, "박영진")
    assert sum(alternative.replacement.startswith("朴") for alternative in name.alternatives) > 1
    assert seogo.to_hanja(text, min_confidence=0).result.startswith("어제 朴")


def test_candidates_have_probabilities_and_glosses():
    best = seogo.to_hanja("경제 발전").edits[0].alternatives[0]
    assert (best.replacement, best.gloss) == ("經濟", "날 경, 경서 경 · 나루 제, 건널 제")
    assert best.probability > 0.9


def test_spans_count_code_points_of_the_original():
    assert [(edit.start, edit.end) for edit in seogo.to_hanja("𠀀 경제").edits] == [(2, 4)]
    decomposed = seogo.to_hanja(unicodedata.normalize("NFD", "경제 발전"))
    assert decomposed.result == "經濟 發展"
    assert [(edit.start, edit.end) for edit in decomposed.edits] == [(0, 5), (6, 12)]


def test_hanja_in_the_text_are_kept():
    assert seogo.to_hanja("政府는 経済 발전을 위해 노력했다.").result == MIXED.replace("經濟", "経済")


def test_a_long_line_is_converted_to_its_end():
    assert seogo.to_hanja(f"{SENTENCE} " * 200).result == f"{MIXED} " * 200


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from(["modern", "historical"]))
def test_only_hanja_that_can_be_read_so_are_ever_offered(text, preset):
    revision = seogo.to_hanja(text, preset=preset, min_confidence=0)
    assert len(revision.result) == len(text)
    for edit in revision.edits:
        assert all(can_be_read(load().reader, text[edit.start : edit.end], a.replacement) for a in edit.alternatives)
        assert sum(alternative.probability for alternative in edit.alternatives) <= 1.001
        assert edit.replacement in [alternative.replacement for alternative in edit.alternatives]


def test_styles_and_the_author_s_own_gloss():
    assert seogo.to_hanja("경제 발전", style="hangul-hanja").result == "경제(經濟) 발전(發展)"
    assert seogo.to_hanja("경제(經濟) 정책", style="hangul-hanja").result == "경제(經濟) 정책(政策)"
    assert seogo.to_hanja("경제(經濟)와 經濟(경제)").result == "경제(經濟)와 經濟(경제)"


@pytest.mark.parametrize(
    "written",
    [
        "박영진 → 朴永鎭\n경제\n",
        "# 이름\n박영진\t朴永鎭\n\n경제\n",
        "내 사전\n한글,한자\n박영진,朴永鎭\n경제,\n",
        "박영진(朴永鎭)\r\n경제\r\n",
        "朴永鎭 박영진\n경제",
        "朴永鎭\n경제",
    ],
)
def test_the_user_s_dictionary_wins(written, tmp_path):
    (tmp_path / "terms.txt").write_bytes(written.encode("cp949"))
    revision = seogo.to_hanja("박영진은 한국경제 발전을 위해", dictionary=tmp_path / "terms.txt")
    assert revision.result == "朴永鎭은 韓國경제 發展을 爲해"
    assert revision.edits[0].origin == "dictionary"


def test_a_short_term_is_not_found_inside_a_native_word():
    assert seogo.to_hanja("아버지가 지가를 보았다.", dictionary={"지가": "地價"}).result == "아버지가 地價를 보았다."


def test_an_entry_that_cannot_be_read_so_is_refused_with_its_line(seogo, tmp_path):
    (tmp_path / "terms.txt").write_text("경제 → 經濟\n학교 → 敎室\n", "utf-8")
    done = seogo("hanja", "--text", "학교", "--dictionary", tmp_path / "terms.txt", status=2)
    assert "terms.txt, line 2: 敎室 cannot be read as 학교" in done.stderr


def test_several_words_on_one_line_are_refused_rather_than_dropped(tmp_path):
    (tmp_path / "terms.txt").write_text("사과, 경제\n", "utf-8")
    with pytest.raises(seogo.SeogoError, match="line 1: there are several words"):
        seogo.to_hanja("경제", dictionary=tmp_path / "terms.txt")


def test_a_dictionary_can_be_a_workbook_with_no_header(tmp_path):
    write_table(tmp_path / "terms.xlsx", ["경제", ""], [["박영진", "朴永鎭"]])
    assert seogo.to_hanja("박영진의 경제", dictionary=tmp_path / "terms.xlsx").result == "朴永鎭의 경제"


def test_both_commands(seogo):
    assert seogo("hanja", stdin=SENTENCE.encode()).stdout == MIXED + "\n"
    assert seogo("hangul", "--text", MIXED).stdout == SENTENCE + "\n"


def test_only_the_modern_preset_leans_towards_the_commoner_spelling(monkeypatch):
    def odds(preset):
        (edit,) = seogo.to_hanja("발전을", preset=preset, min_confidence=0).edits
        return next(a.probability for a in edit.alternatives if a.replacement == "發展")

    modern, historical = odds("modern"), odds("historical")
    monkeypatch.setattr("seogo.hanja.scoring.COMMONNESS", 0)
    assert odds("modern") < modern
    assert odds("historical") == historical


@pytest.mark.parametrize(
    ("text", "helped"), [("수력 발전", True), ("수력의 발전", True), ("수력\n발전", False), ("수력과는 발전", False)]
)
def test_a_compound_that_a_space_parts_speaks_for_its_own_spelling(monkeypatch, text, helped):
    def odds():
        edit = seogo.to_hanja(text, min_confidence=0).edits[-1]
        return sum(a.probability for a in edit.alternatives if a.replacement == "發電")

    with_gain = odds()
    monkeypatch.setattr("seogo.hanja.scoring.COMPOUND_GAINS", {})
    assert (with_gain > odds()) == helped


def test_evaluation_tells_the_three_errors_apart(seogo, tmp_path):
    spans = [[0, 2, "政府"], [2, 3, "訥"], [4, 6, "京濟"], [11, 12, "爲"], [14, 16, "努力"]]
    (tmp_path / "gold.jsonl").write_text(json.dumps({"text": SENTENCE, "spans": spans, "complete": True}))
    done = seogo("evaluate", "hanja", tmp_path / "gold.jsonl", "--against", "bundled", "--format", "jsonl")
    scores = json.loads(done.stdout)
    assert [scores[name] for name in ("missed", "spurious", "wrong_hanja", "span_accuracy")] == [1, 2, 1, 0.6]
    assert (scores["sure_words"], scores["sure_accuracy"]) == (5, 0.6)
    assert (scores["f1"], scores["difference"], scores["p_value"]) == (round(12 / 17, 4), 0, 1)


def test_a_character_has_its_standard_form_in_every_word():
    revision = seogo.to_hanja("영화의 비밀을 강조하고 절대로 강요하지 않았다.")
    assert revision.result == "映畵의 秘密을 强調하고 絶對로 强要하지 않았다."
    assert not {*"畫祕強絕"} & {
        c for edit in revision.edits for choice in edit.alternatives for c in choice.replacement
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("이와 관련하여 부대를 지휘했다.", "이와 關聯하여 部隊를 指揮했다."),
        ("유일한 길을 계획했다.", "唯一한 길을 計劃했다."),
        ("물가가 상승했다.", "物價가 上昇했다."),
        ("값이 3배 올랐다.", "값이 3倍 올랐다."),
        ("이 일을 어떻게 하지?", "이 일을 어떻게 하지?"),
        ("이 분은 제 선생님이십니다.", "이 분은 제 先生님이십니다."),
    ],
)
def test_everyday_words_have_their_usual_spellings(text, expected):
    assert seogo.to_hanja(text).result == expected
