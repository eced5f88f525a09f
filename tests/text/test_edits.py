import json

from seogo import Alternative, Edit, Revision
from seogo.text.edits import Edits
from seogo.text.variants import fold


def test_edits_insert_replace_and_delete():
    edits = Edits.of([Edit(4, 5, ""), Edit(0, 0, "《"), Edit(2, 4, "經濟")])
    assert edits.apply("𠀀 경제!") == "《𠀀 經濟"
    assert edits[-1] == Edit(4, 5, "")


def test_a_passage_keeps_the_edits_at_both_its_ends():
    revision = Revision("甲乙\n丙丁", Edits.of([Edit(2, 2, "。"), Edit(3, 3, "《"), Edit(5, 5, "》")]))
    assert [revision.part(0, 2).result, revision.part(3, 5).result] == ["甲乙。", "《丙丁》"]


def test_json_has_every_field():
    edit = Edit(0, 2, "經濟", 0.9, (Alternative("經濟", 0.9, "지날 경"),))
    written = json.loads("".join(Revision("경제", Edits.of([edit])).json(source="a")))
    alternatives = [{"replacement": "經濟", "probability": 0.9, "gloss": "지날 경"}]
    fields = {"start": 0, "end": 2, "replacement": "經濟", "confidence": 0.9, "alternatives": alternatives}
    assert written == {"source": "a", "text": "경제", "result": "經濟", "edits": [fields | {"origin": "model"}]}


def test_a_notebook_shows_text_as_text_and_marks_doubts():
    shown = Revision("<b>甲", Edits.of([Edit(4, 4, "。", 0.5)]))._repr_html_()
    assert '&lt;b&gt;甲<mark title="50%">。</mark>' in shown


def test_variants_fold_but_characters_in_their_own_right_stay():
    assert fold("為为髙\uf9c4国説") == "爲爲高龍國說"
    assert fold("尚既清青飲產鬭") == "尙旣淸靑飮産鬪"
    assert fold("余后云厲滬 한글") == "余后云厲滬 한글"
