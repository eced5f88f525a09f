import re

import numpy as np
import pytest

import seogo
from seogo.punctuation import marks
from seogo.punctuation.metre import follow_metre
from seogo.text.scripts import to_codes

# By Choe Chiwon, Jeong Jisang and Du Fu.
POEMS = [
    "秋風唯苦吟, 世路少知音。窓外三更雨, 燈前萬里心。",
    "雨歇長堤草色多, 送君南浦動悲歌。大同江水何時盡, 別淚年年添綠波。",
    "風急天高猿嘯哀, 渚淸沙白鳥飛廻。無邊落木蕭蕭下, 不盡長江滾滾來。"
    "萬里悲秋常作客, 百年多病獨登臺。艱難苦恨繁霜鬢, 潦倒新停濁酒杯。",
]


def bare(text):
    return re.sub("[,。? ]", "", text)


@pytest.mark.parametrize("poem", POEMS)
def test_a_poem_is_set_in_couplets(poem):
    assert seogo.punctuate(bare(poem)).result.replace("?", ",") == poem


def test_a_poem_is_found_within_prose():
    assert POEMS[2] in seogo.punctuate(f"上命諸臣誦杜甫詩其詩曰{bare(POEMS[2])}上曰善矣仍命賜酒").result


def test_a_poem_longer_than_a_window_keeps_its_metre():
    lines = seogo.punctuate(bare(POEMS[2] + POEMS[1]) * 9, marks="breaks").result.split("。")
    assert sum(len(line) == 7 for line in lines) >= 0.9 * 108


def test_prose_of_a_poem_s_length_stays_prose(monkeypatch):
    prose = "上曰, 卿言是也, 予當留念。仍命賜酒, 諸臣以次退出。"
    assert len(bare(prose)) == 20
    divided = seogo.punctuate(bare(prose), marks="breaks").result
    assert divided.startswith("上曰。卿言是也。予當留念。仍命賜酒。諸臣")
    monkeypatch.setattr("seogo.punctuation.model.follow_metre", lambda stops, codes: None)
    assert divided == seogo.punctuate(bare(prose), marks="breaks").result


@pytest.mark.parametrize("seed", range(20))
def test_stops_stay_probabilities_and_nothing_outside_a_passage_changes(seed):
    rng = np.random.default_rng(seed)
    size = rng.integers(3, 80)
    stops = rng.dirichlet([3] + [0.1] * 7, (4, size)).astype(np.float32)
    inside = (np.arange(size) > 0) & (np.arange(size) <= 14 * rng.integers(0, size // 14 + 1, (4, 1)))
    before = stops.copy()
    follow_metre(stops, np.where(inside, ord("之"), ord("\n")))
    assert stops.min() >= 0
    assert stops.sum(-1) == pytest.approx(1, abs=1e-5)
    assert (stops[~inside] == before[~inside]).all()


def faint_breaks(window, chance):
    stops = np.zeros((1, len(window), len(marks.STOPS)), dtype=np.float32)
    stops[..., marks.COMMA] = stops[..., marks.PERIOD] = np.where(np.arange(len(window)) % 7, 0.05, chance)
    stops[..., marks.NONE] = 1 - stops.sum(-1)
    follow_metre(stops, to_codes(window)[None])
    return stops


def test_a_window_that_ends_inside_a_passage_is_no_sign_of_a_poem():
    cut_off = faint_breaks("\n" + "之" * 28 + "\0" * 3, 0.1)
    assert cut_off[0, 1:29, marks.NONE].min() > 0.5
    assert faint_breaks("\n" + "之" * 28 + "\n\0\0", 0.1)[0, 7, marks.NONE] < 0.5


def test_faint_breaks_at_even_distances_become_sure():
    stops = faint_breaks("\n" + "之" * 28 + "\n\0\0", 0.15)
    assert np.flatnonzero(stops[0, :, marks.COMMA] > 0.9).tolist() == [7, 21]
    assert np.flatnonzero(stops[0, :, marks.PERIOD] > 0.9).tolist() == [14, 28]
