import pytest

import seogo
from seogo.hanja.jobs import ToHanja


@pytest.mark.parametrize(
    ("precedent", "later", "expected"),
    [
        ("박영진(朴永鎭)은 대구에서 태어났다.", "박영진은 뒤에 교사가 되었다.", "朴永鎭은"),
        ("朴永鎭(박영진)은 대구에서 태어났다.", "박영진은 뒤에 교사가 되었다.", "朴永鎭은"),
        ("朴永鎭 선생이 왔다.", "박영진은 뒤에 교사가 되었다.", "朴永鎭은"),
        ("류시화(柳時和)의 글을 읽었다.", "류시화는 말한다.", "柳時和는"),
        ("김영삼(金永三)은 농부다.", "김영삼은 밭을 간다.", "金永三은"),
        ("그의 사고(思考)는 깊다.", "그는 사고의 폭이 넓다.", "思考의"),
        ("동국여지비고(東國輿地備攷)가 있다.", "동국여지비고에 관한 글이다.", "東國輿地備攷에"),
    ],
)
def test_a_spelling_that_the_text_gives_holds_throughout(precedent, later, expected):
    assert expected not in seogo.to_hanja(later).result
    assert expected in seogo.to_hanja(f"{precedent}\n{later}").result
    assert expected in seogo.to_hanja(f"{later} {precedent}").result


@pytest.mark.parametrize(
    ("precedent", "later"),
    [
        ("그의 사고(思考)는 깊다.", "고속도로에서 추돌 사고가 났다."),
        ("夫人이 왔다.", "그는 그 사실을 부인했다."),
        ("그는 否認했다.", "그의 부인은 집에 있다."),
        ("우리(牛李) 당쟁을 보자.", "우리는 간다."),
        ("天下義士皆至", "그는 의사가 되었다."),
    ],
)
def test_a_homograph_that_is_plainly_another_word_is_unmoved(precedent, later):
    assert seogo.to_hanja(f"{precedent}\n{later}").result.endswith(seogo.to_hanja(later).result)


def test_two_namesakes_leave_the_name_in_hangul():
    name = seogo.to_hanja("박영진(朴永鎭)과 박영진(朴榮珍)이 왔다.\n박영진은 갔다.").edits[0]
    assert name.replacement == "박영진"
    assert {alternative.replacement for alternative in name.alternatives[:2]} == {"朴永鎭", "朴榮珍"}


def test_a_table_s_rows_do_not_speak_for_one_another():
    rows = ToHanja()("박영진(朴永鎭)이 왔고 박영진은 갔다.\n박영진은 갔다.", flowing=False).result
    assert rows == "박영진(朴永鎭)이 왔고 朴永鎭은 갔다.\n박영진은 갔다."


def test_the_candidates_agree_with_the_confidence():
    for edit in seogo.to_hanja("政府와 朴永鎭과 史庫\n정부와 박영진과 사고", min_confidence=0).edits:
        assert edit.alternatives[0].replacement == edit.replacement
        assert edit.alternatives[0].probability == pytest.approx(edit.confidence, abs=2e-3)
        assert edit.alternatives[0].gloss


def test_a_variant_form_is_carried_on_as_the_standard_one():
    assert seogo.to_hanja("絕對的인 힘. 절대적인 힘.").result == "絕對的인 힘. 絶對的인 힘."
