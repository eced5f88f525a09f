import json
from dataclasses import asdict, replace

import numpy as np
import pytest

import seogo
from seogo import SeogoError
from seogo.api.vocabulary import look_up_word, parse_exam
from seogo.models.folder import BUNDLED
from seogo.vocabulary.model import load


def chances(**options):
    return {word.word: word.probability for word in seogo.forecast_vocabulary(**options).words}


def test_the_bundled_forecast_needs_no_input():
    forecast = seogo.forecast_vocabulary()
    probabilities = [word.probability for word in forecast.words]
    assert (len(forecast.words), forecast.exams[-1], forecast.target) == (300, "2024-11_csat", "2025-11")
    assert probabilities == sorted(probabilities, reverse=True)
    assert all(word.korean and word.example is None and word.level != "elementary" for word in forecast.words)
    assert {len(word.history) for word in forecast.words} == {len(forecast.periods)}
    assert "provide" in str(forecast) and "<td>provide</td>" in forecast._repr_html_()
    assert json.loads(json.dumps(asdict(forecast)))["target"] == "2025-11"


def test_the_bundled_model_is_small_and_holds_no_text():
    assert sum(file.stat().st_size for file in (BUNDLED / "vocabulary").iterdir()) < 2_000_000
    assert not any(exam.sentences for exam in load().history.exams)


def test_levels_keep_elementary_words_on_request_and_function_words_never():
    every, usual, advanced = (chances(level=level, top=3000) for level in ("all", None, "advanced"))
    assert {"make", "bus", "quickly"} <= every.keys() - usual.keys()
    assert "provide" in usual.keys() - advanced.keys()
    assert not {"the", "be", "would", "their", "two"} & every.keys()


def test_known_words_go_in_any_form_and_the_list_stays_full():
    remaining = chances(known=["Provided", "results"], top=50)
    assert len(remaining) == 50
    assert {"provide", "result"} <= chances(top=50).keys() - remaining.keys()


def test_a_teachers_screening_is_kept_whole():
    forecast = seogo.forecast_vocabulary(only=["zeppelin", "making", "theories", "give up"])
    assert [word.word for word in forecast.words] == ["make", "theory", "zeppelin"]
    assert "give up" in str(forecast.notices[0])


def test_a_users_glossary_wins():
    forecast = seogo.forecast_vocabulary(only=["provide", "theory"], glossary={"Provides": "마련하다"})
    assert [word.korean for word in forecast.words] == ["마련하다", "이론"]


def test_an_added_exam_raises_its_words_and_lends_its_sentences():
    exam = parse_exam("2025-11_csat.txt", b"The old glaciers melt a little more each summer.")
    forecast = seogo.forecast_vocabulary(add=exam, only=["glacier", "provide"])
    provide, glacier = forecast.words
    assert (forecast.target, forecast.exams[-1]) == ("2026-11", "2025-11_csat")
    assert glacier.probability > chances(only=["glacier"])["glacier"]
    assert glacier.example.blanked == "The old __________ melt a little more each summer."
    assert provide.probability == pytest.approx(chances(only=["provide"])["provide"], abs=0.02)


def test_a_second_copy_of_an_exam_is_counted_once():
    latest = load().history.exams[-1]
    forecast = seogo.forecast_vocabulary(add=replace(latest, name="2024-11_수능"))
    assert forecast.words == seogo.forecast_vocabulary().words
    assert "another copy" in str(forecast.notices[0])


def test_an_exam_named_after_its_school_year_is_pointed_out():
    misnamed = replace(load().history.exams[-1], name="2025-11_csat", sat="2025-11")
    assert "school year" in str(seogo.forecast_vocabulary(add=misnamed).notices[0])


def test_another_series_owes_nothing_to_the_bundled_exams(folder, tmp_path):
    from seogo.training.run import Run
    from seogo.training.vocabulary import recipe

    recipe.train([folder / "2020-05_final.txt"], Run(tmp_path / "other"), "default", 1)
    forecast = seogo.forecast_vocabulary(exams=folder, top=4)
    assert forecast == seogo.forecast_vocabulary(exams=folder, top=4, model=tmp_path / "other")
    assert {word.word for word in forecast.words} == {"telescope", "reveal", "distant", "comet"}
    assert forecast.target == "2025-05"


@pytest.mark.parametrize(
    ("months", "target"), [(("2013-11", "2024-11"), "2025-11"), (("2024-05", "2024-11"), "2025-05")]
)
def test_missing_years_do_not_put_off_the_next_exam(months, target):
    latest = load().history.exams[-1]
    exams = [replace(latest, name=f"{month}_final", sat=month) for month in months]
    assert seogo.forecast_vocabulary(exams=exams, top=1).target == target


def test_probabilities_come_true(invented):
    exams, truth = invented
    forecast = chances(exams=exams, level="all", top=2000)
    given, true = np.array([(chance, truth.get(word, 0)) for word, chance in forecast.items()]).T
    assert np.abs((given - true).reshape(8, -1).mean(axis=1)).max() < 0.05


def test_one_exam_is_enough(folder):
    assert "comet" in chances(exams=folder / "2020-05_final.txt", top=10)


def test_a_words_companions_share_its_sentences(folder):
    record = look_up_word("Comets", exams=folder)
    assert (record.word.word, record.word.exams, sum(record.uses.values())) == ("comet", 5, 5)
    assert [(c.word, c.sentences, c.correlation) for c in record.companions] == [
        (word, 5, 1.0) for word in ("distant", "reveal", "telescope")
    ]
    assert "solve" in [companion.word for companion in look_up_word("problem", top=3).companions]


def test_bad_requests_say_what_to_do(tmp_path):
    with pytest.raises(SeogoError, match="no exam to forecast from"):
        seogo.forecast_vocabulary(exams=tmp_path)
    with pytest.raises(SeogoError, match="1 or more"):
        seogo.forecast_vocabulary(top=0)
    with pytest.raises(SeogoError, match="Choose one of all"):
        seogo.forecast_vocabulary(level="hard")
    with pytest.raises(SeogoError, match="Similar words: evidence"):
        look_up_word("evidense")
