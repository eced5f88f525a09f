from collections import Counter

import pytest

import seogo
from seogo.documents import Reading
from seogo.hanja.examples import read_examples
from seogo.hanja.metrics import compare
from seogo.models.folder import open_model
from seogo.training.run import Run

DICTIONARY = "hangul\thanja\taligned\n발전\t發展\t1\n발전\t發電\t1\n경제\t經濟\t1\n수력\t水力\t1\n"
TEXTS = "".join(f"{n} 經濟 發展을 보라\n{n} 水力 發電을 보라\n" for n in range(20))


@pytest.fixture
def sources(tmp_path):
    from seogo.training.hanja.recipe import Sources

    (tmp_path / "words.tsv").write_text(DICTIONARY, "utf-8")
    (tmp_path / "texts.txt").write_text(TEXTS, "utf-8")
    return Sources([tmp_path / "texts.txt"], [tmp_path / "words.tsv"])


def test_glosses_become_partial_labels(tmp_path):
    (tmp_path / "essay.txt").write_text("경제(經濟)와 발전(發展)", "utf-8")
    (example,) = read_examples(tmp_path / "essay.txt", Reading())
    assert (example.text, example.spans, example.complete) == ("경제와 발전", [(0, 2, "經濟"), (4, 6, "發展")], False)


def test_the_bootstrap_sees_a_steady_difference():
    better, worse = ([Counter(right=right + n % 2, expected=10, found=10) for n in range(30)] for right in (8, 6))
    comparison = compare(better, worse)
    assert (comparison.measure, comparison.difference) == ("f1", 0.2)
    assert comparison.p_value < 0.001


@pytest.mark.train
def test_the_command_learns_homographs_from_context(seogo, sources, tmp_path):
    seogo("train", "hanja", *sources.texts, "--lexicon", *sources.dictionaries, "-o", tmp_path / "model")
    done = seogo("hanja", "--text", "1 경제 발전을 보라\n1 수력 발전을 보라", "--model", tmp_path / "model")
    assert done.stdout == "1 經濟 發展을 보라\n1 水力 發電을 보라\n"


@pytest.mark.train
def test_going_on_from_the_bundled_model_learns_a_name_and_keeps_the_rest(tmp_path):
    from seogo.training.hanja.recipe import Sources, train

    (tmp_path / "texts.txt").write_text("".join(f"{n}년에 박영진(朴影鎭)이 왔다.\n" for n in range(30)), "utf-8")
    model = train(Sources([tmp_path / "texts.txt"]), Run(tmp_path / "model", start_from=open_model("hanja").path))
    assert "朴影鎭" in seogo.to_hanja("어제 박영진이 왔다.", min_confidence=0, model=model.path).result
    assert (
        seogo.to_hanja("정부는 경제 발전을 위해 노력했다.", model=model.path).result
        == "政府는 經濟 發展을 爲해 努力했다."
    )


@pytest.mark.train
def test_the_paper_s_method_stands_behind_the_same_lexicon(sources, tiny_encoder, tmp_path):
    from seogo.training.hanja.recipe import train_paper

    model = train_paper(sources, Run(tmp_path / "model"), tiny_encoder)
    (edit,) = seogo.to_hanja("발전을 보라", min_confidence=0, model=model.path).edits
    assert {alternative.replacement for alternative in edit.alternatives} == {"發展", "發電", "발전"}
    assert sum(alternative.probability for alternative in edit.alternatives) == pytest.approx(1, abs=0.01)


@pytest.mark.train
def test_dictionaries_label_what_they_can_settle():
    from seogo.training.hanja.dictionaries import Dictionaries, compile_dictionaries
    from seogo.training.hanja.morphemes import Labeller

    dictionaries = Dictionaries()
    words = [("경제", "經濟"), ("부인", "夫人"), ("부인", "否認")]
    dictionaries.add({"hangul": hangul, "hanja": hanja, "aligned": "1"} for hangul, hanja in words)
    assert Labeller(dictionaries, compile_dictionaries(dictionaries)).label("부인은 경제를 보았다") == "++--經濟-----"
