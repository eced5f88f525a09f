import numpy as np
import pytest

from seogo.vocabulary.exam import Exam
from seogo.vocabulary.model import load


@pytest.fixture(scope="session")
def lexicon():
    return load().lexicon


@pytest.fixture(scope="session")
def invented(lexicon):
    """Ten yearly exams that draw each of 2,000 words with its own fixed chance, and those chances."""
    rng = np.random.default_rng(0)
    lemmas = [lexicon.entries[n].lemma for n in rng.choice(np.flatnonzero(lexicon.listed), 2000, replace=False)]
    chances = dict(zip(lemmas, rng.beta(1, 2, len(lemmas)), strict=True))
    exams = [
        Exam(f"{year}-03_final", f"{year}-03", False, False, {w: 1 for w, p in chances.items() if rng.random() < p})
        for year in range(2001, 2011)
    ]
    return exams, chances


@pytest.fixture
def folder(tmp_path):
    """Five small exams on disk."""
    place = tmp_path / "시험 폴더"
    place.mkdir()
    extras = ["The glacier moves slowly.", "A volcano may erupt soon.", "The glacier melts each summer.", "", ""]
    for year, extra in enumerate(extras, 2020):
        text = f"The telescope revealed a distant comet in {year}. Children like to read books. {extra}"
        (place / f"{year}-05_final.txt").write_text(text, encoding="utf-8")
    return place
