from itertools import product
from pathlib import Path

import pytest

import seogo
from seogo.api.linking import linked_table, open_catalogue
from seogo.documents import write_table
from seogo.linking.linker import load
from seogo.linking.metrics import score
from seogo.linking.pairs import Pair, read_pairs
from seogo.linking.records import Record
from seogo.training.linking import paper, recipe
from seogo.training.run import Run

EXAMPLES = Path(__file__).parents[2] / "examples"
PLANTS = {"松": "Pine", "竹": "Bamboo", "梅": "Plum", "菊": "Chrysanthemum", "蘭": "Orchid", "柳": "Willow"}
ANIMALS = {"鶴": "Crane", "亀": "Turtle", "雀": "Sparrow", "鷹": "Hawk", "鹿": "Deer", "猿": "Monkey"}
PAIRS = [
    Pair(Record("", f"{plant}に{animal}"), Record("", f"{ANIMALS[animal]} and {PLANTS[plant]}"), "ja", plant + animal)
    for plant, animal in product(PLANTS, ANIMALS)
]


def quiet(*progress):
    pass


def test_confirmed_pairs_teach_new_words(tmp_path):
    rows = [[f"朧舟に{animal}", f"Zeppelin with {english}"] for animal, english in list(ANIMALS.items())[:4]]
    write_table(tmp_path / "pairs.csv", ["title_src", "title_en"], rows)
    recipe.train(read_pairs([tmp_path / "pairs.csv"]), Run(tmp_path / "새 모델"))
    left, right = ["朧舟"], ["Kite", "Zeppelin"]
    assert seogo.link(left, right)[0].decision == "none"
    assert seogo.link(left, right, model=tmp_path / "새 모델")[0].best.title == "Zeppelin"


def test_training_afresh(monkeypatch):
    dictionary = load(None).dictionary
    with pytest.raises(seogo.SeogoError, match="needs 500 pairs"):
        recipe.learn(PAIRS, dictionary, None, 0, quiet)
    monkeypatch.setattr(recipe, "ENOUGH_FOR_NETWORKS", 10)
    monkeypatch.setattr("seogo.linking.linker.load", lambda path: learnt)
    learnt = recipe.learn(PAIRS, dictionary, None, 0, quiet)
    assert seogo.link(["雪に鷺"], ["Hawk and Moon", "Heron and Snow", "Deer and Snow"])[0].candidates[0].row == 1


def test_reviewed_output_is_training_data(tmp_path):
    left, right = (open_catalogue(EXAMPLES / f"linking-{name}.csv") for name in ("english", "japanese"))
    write_table(tmp_path / "linked.xlsx", *linked_table(left, right, seogo.link(left, right)))
    pairs = read_pairs([tmp_path / "linked.xlsx"])
    assert [pair.left.title[:3] for pair in pairs] == ["王子装", "神奈川", "大はし", "凱風快"]
    assert (pairs[1].left.series, pairs[1].right.artist) == ("冨嶽三十六景", "Katsushika Hokusai")
    with pytest.raises(seogo.SeogoError, match="title_src and title_en"):
        read_pairs([EXAMPLES / "linking-english.csv"])


def test_scores_tell_true_pairs_from_false():
    assert score(PAIRS, None, False, quiet).precision_at[1] == 1
    shifted = [Pair(pair.left, other.right) for pair, other in zip(PAIRS, PAIRS[7:] + PAIRS[:7], strict=True)]
    wrong = score(shifted, None, False, quiet)
    assert (wrong.precision_at[1], wrong.match_recall) == (0, 0)


@pytest.mark.train
@pytest.mark.parametrize("brought", [False, True])
def test_the_papers_method(tmp_path, brought):
    files = [None, None]
    for side, words in enumerate((PLANTS | ANIMALS, (PLANTS | ANIMALS).values()) if brought else ()):
        lines = [f"{word} {' '.join(str(int(n == place)) for n in range(12))}" for place, word in enumerate(words)]
        files[side] = tmp_path / f"{side}.vec"
        files[side].write_text("\n".join(["12 12", *lines, ""]), encoding="utf-8")
    paper.train(PAIRS[1:], [], tuple(files), True, Run(tmp_path / "model"))
    link = seogo.link(["松に鶴"], [pair.right.title for pair in PAIRS], model=tmp_path / "model")[0]
    assert link.candidates[0].title == "Crane and Pine"
