import random

import numpy as np
import pytest

import seogo
from seogo.dating.corpus import Dated, read_corpus
from seogo.dating.dater import load
from seogo.dating.features import PAIR, pairs_of
from seogo.dating.metrics import Outcome, summarise
from seogo.text.old_hangul import read_syllables
from seogo.training.dating import recipe
from seogo.training.dating.spellings import VIEWS
from seogo.training.run import Run


@pytest.fixture
def train(tmp_path, save):
    def run(records, units="syllables", **options):
        corpus = read_corpus([save(tmp_path / "corpus.jsonl", records)], units)
        return recipe.train(corpus, Run(tmp_path / "김연구 모델"), units=units, **options), tmp_path / "김연구 모델"

    return run


def test_cross_validation_keeps_each_work_out_of_its_fold(train, records, written_in):
    given = [record | {"fold": n % 2} for n, record in enumerate(records)]
    evaluation, model = train(given, split="work")
    assert set(load(model / "0").atlas.works) == {r["title"] for r in given if r["fold"] == 1}
    assert evaluation.sizes[0].works == len(records)
    assert evaluation.sizes[0].mae < 20
    assert evaluation.sizes[0].covered > 0.7
    assert np.mean([abs(seogo.date(written_in(y), model=model).year - y) for y in range(1455, 1890, 25)]) < 20


def test_ranges_alone_teach(train, records, written_in):
    _, model = train([{"text": r["text"], "year_min": r["year"] - 20, "year_max": r["year"] + 20} for r in records])
    assert seogo.date(written_in(1555), model=model).year == pytest.approx(1555, abs=25)


def test_characters_of_another_script(train):
    def annals(year):
        rng = random.Random(year)
        return "".join(chr(0x5000 + round(rng.gauss(year - 1300, 40) / 10)) + "之" for _ in range(200))

    _, model = train([{"group": f"joseon-{y}", "text": annals(y)} for y in range(1400, 1700, 15)], "characters")
    assert seogo.date(annals(1502), model=model).year == pytest.approx(1502, abs=15)
    assert seogo.date("plain English words " * 9, model=model).refusal == "unfamiliar"


def test_too_little_to_learn_from(train, records):
    with pytest.raises(seogo.SeogoError, match="at least 6 dated works"):
        train(records[:3])
    with pytest.raises(seogo.SeogoError, match="too few"):
        train([{"year": 1500 + n, "text": chr(0xAC00 + n) * 50} for n in range(8)])


@pytest.mark.parametrize(
    ("one", "other"), [("ᄅᆞ미", "ᄅᆞᆷ이"), ("ᄅᆞᆷ미", "람이"), ("됴타", "조타"), ("ᄆᆞᅀᆞᆷ", "마암"), ("ᄠᅳᆮ과", "ᄯᅳᆺ과")]
)
def test_sound_changes_make_rivals(one, other):
    rivalry, *_ = next(view for view in VIEWS["syllables"] if view.mask == PAIR).rivalries
    first, second, unrelated = (rivalry(pairs_of(read_syllables(word).units))[1] for word in (one, other, "나라"))
    assert first == second != unrelated


def test_each_work_weighs_the_same():
    def outcome(work, first, last, year, interval, genre=""):
        return [Outcome(Dated(work, work, first, last, np.zeros(0), genre=genre), s, year, interval) for s in sizes]

    sizes = ["whole", "1000", "200"]
    outcomes = outcome("a", 1500, 1500, 1510, (1490, 1520)) * 3 + outcome("b", 1800, 1800, 1750, (1740, 1790))
    outcomes += outcome("c", 1601, 1700, 1650, (1, 2), "novel") + outcome("c", 1601, 1700, 1710, (1, 2), "novel")
    evaluation = summarise(outcomes)
    whole, [ranged], [volumes] = evaluation.sizes[0], evaluation.ranges, evaluation.volumes
    assert (whole.mae, whole.mae_by_document, whole.rms, whole.bias) == (30, 20, 36.1, -20)
    assert (whole.covered, whole.width) == (0.5, 40)
    assert [(row.group, row.mae) for row in evaluation.centuries] == [("15C", 10), ("18C", 50)]
    assert (ranged.inside, ranged.near, volumes.deviation) == (0.5, 1, 30)


@pytest.mark.train
@pytest.mark.parametrize(("inputs", "parameters"), [(1911, 522_497), (5565, 1_457_921)])
def test_the_papers_network_has_its_size(inputs, parameters):
    from seogo.training.dating.paper import build_network

    assert sum(weights.numel() for weights in build_network(inputs).parameters()) == parameters


@pytest.mark.train
def test_the_papers_method_filters_and_learns(train, records, written_in):
    hanmun = {"title": "hanmun", "year": 1600, "text": written_in(1600) + "之" * 2000}
    ranged = {"title": "ranged", "year": "17C", "text": written_in(1650)}
    _, model = train([*records, hanmun, ranged], method="paper", variant="old")
    dating = seogo.date(written_in(1655), model=model)
    assert dating.year == pytest.approx(1655, abs=40)
    assert dating.earlier or dating.later
    assert set(load(model).atlas.works) == {record["title"] for record in records}
