import random
from dataclasses import replace

import numpy as np
import pytest

from seogo.hanja.examples import Example
from seogo.hanja.features import Features
from seogo.hanja.lexicon import Arcs
from seogo.hanja.model import load
from seogo.hanja.topics import SCALE, lean_to_topic
from seogo.text.scripts import to_codes
from seogo.training.hanja.corpus import encode
from seogo.training.hanja.topics import learn_topics

# 의사 as 醫師 and as 意思, then 환자 as 患者.
ARCS = Arcs(np.array([0, 0, 4]), np.array([2, 2, 2]), np.arange(3))
ODDS = np.array([0.3, 0.6, 1])
VECTORS = np.array([[SCALE, 0], [0, SCALE], [SCALE, 0]], dtype=np.int8)


def test_a_neighbour_moves_probability_between_homographs_and_nowhere_else():
    doctor, intent, patient = lean_to_topic(to_codes("의사와 환자")[None], ARCS, ODDS, VECTORS)
    assert doctor > intent
    assert (doctor + intent, patient) == pytest.approx((0.9, 1))


@pytest.mark.parametrize(("text", "windows"), [("의사와 환자  ", 2), ("의사와 의사", 1)])
def test_another_window_and_the_same_word_again_are_no_evidence(text, windows):
    assert lean_to_topic(to_codes(text).reshape(windows, -1), ARCS, ODDS, VECTORS) == pytest.approx(ODDS)


def test_words_that_keep_the_same_company_get_like_vectors():
    model, rng = load(None), random.Random(0)
    lexicon = model.lexicon
    words = np.flatnonzero(lexicon.embedded & (lexicon.spellings[:, 2] == 0) & (lexicon.frequency > 200))[:80]
    spellings = [lexicon.in_hanja(lexicon.spellings[word]) for word in words]
    texts = [" ".join(rng.sample(spellings[n % 4 :: 4], 6)) for n in range(2000)]
    examples = [Example(text, [], True, str(n)) for n, text in enumerate(texts)]
    corpus, features = encode(examples, model.reader, "modern", str, 0), Features(lexicon)
    vectors = learn_topics(features, corpus)[features.word_rows[words]].astype(float)
    likeness, kin = vectors @ vectors.T, np.arange(80)[:, None] % 4 == np.arange(80) % 4
    assert np.quantile(likeness[kin], 0.05) > np.quantile(likeness[~kin], 0.95)
    assert not learn_topics(features, replace(corpus, targets=corpus.targets * 0)).any()
