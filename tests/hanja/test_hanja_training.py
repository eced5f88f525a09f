import json
from collections import Counter
from dataclasses import replace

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
@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("부인은  경제를\t보았다 ", "++---經濟------"),
        ("정당화한 정당", "正當化--政黨"),
        ("누가 가장 큰 가장", "--------家長"),
        ("할 수 있다", "------"),
        ("그것을 기대한다", "----期待--"),
        ("오늘 할 일은 3일 걸린다", "---------日----"),
        ("제 책과 그의 청", "--冊-----+"),
    ],
)
def test_dictionaries_label_what_they_can_settle(line, label):
    from seogo.training.hanja.dictionaries import Dictionaries, compile_dictionaries
    from seogo.training.hanja.morphemes import Labeller

    words = "경제 經濟,부인 夫人,부인 否認,정당 政黨,정당화 正當化,누가 累加,가장 家長"
    senses = [
        ("가장", "", "부사", "", "", "1"),
        ("가장", "家長", "명사", "", "", "2"),
        ("수", "", "의존 명사", "", "", "3"),
        ("수", "首", "의존 명사", "세는 단위", "", "4"),
        ("기대", "期待", "명사", "", "", "5"),
        ("기대", "企待", "명사", "", "", "5"),
        ("기대하다", "企待하다", "동사", "", "", "6"),
        ("일", "", "명사", "", "초급", "7"),
        ("일", "日", "명사", "", "초급", "8"),
        ("일", "日", "의존 명사", "세는 단위", "초급", "9"),
        ("제", "", "대명사", "", "", "10"),
        ("제", "諸", "관형사", "", "", "11"),
        ("책", "冊", "명사", "", "초급", "12"),
        ("청", "請", "명사", "", "고급", "13"),
    ]
    dictionaries = Dictionaries()
    dictionaries.add({"hangul": a, "hanja": b, "aligned": "1"} for a, b in map(str.split, words.split(",")))
    columns = "hangul", "hanja", "pos", "gloss", "level", "entry"
    dictionaries.add(dict(zip(columns, sense, strict=True)) for sense in senses)
    assert Labeller(dictionaries, compile_dictionaries(dictionaries)).label(line) == label


@pytest.mark.train
def test_a_text_that_converts_little_teaches_which_hanja_but_not_to_keep_hangul(sources, tmp_path):
    from seogo.training.hanja.recipe import train

    full = [{"text": f"{n} 經濟를 보라\n{n} 水力을 보라", "year": 1930} for n in range(40)]
    lines = ["경제를 보라", "수력을 보라", "水力 發電을 보라", "經濟 發展을 보라"]
    partial = [{"text": f"{n} {line}", "year": 1930, "common_rate": 0.5} for n in range(60) for line in lines]
    (tmp_path / "texts.jsonl").write_text("\n".join(map(json.dumps, full + partial)))
    model = train(replace(sources, texts=[tmp_path / "texts.jsonl"]), Run(tmp_path / "model", blocks="CC"))
    converted = seogo.to_hanja(
        "1 경제를 보라\n1 수력 발전을 보라", preset="historical", min_confidence=0, model=model.path
    )
    assert converted.result == "1 經濟를 보라\n1 水力 發電을 보라"
