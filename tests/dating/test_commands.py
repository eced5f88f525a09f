import json

import pytest


@pytest.fixture
def folder(tmp_path, early, late):
    (tmp_path / "texts").mkdir()
    for name, text in {"1.txt": early, "2.txt": "學而時習之", "3.txt": late}.items():
        (tmp_path / "texts" / name).write_text(text, "utf-16")
    return tmp_path / "texts"


def test_no_file_stops_a_folder(seogo, folder):
    (folder / "0.hwpx").write_bytes(b"broken")
    done = seogo("date", folder, "--format", "jsonl", status=1)
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert "0.hwpx" in done.stderr
    assert first["interval"][0] <= first["year"] < 1500 < third["year"]
    assert (second["source"], second["year"], second["reason"]) == (str(folder / "2.txt"), None, "There is no Hangul.")


def test_one_text_shows_its_evidence(seogo, late):
    printed = seogo("date", "--along", stdin=late.encode()).stdout
    assert all(words in printed for words in ("█", "Pulling later", "Nearest", "Section by section", "this copy"))


@pytest.mark.parametrize(("name", "words"), [("a.html", "<mark"), ("a.svg", "3.txt"), ("a.csv", "There is no Hangul.")])
def test_outputs(seogo, folder, tmp_path, name, words):
    seogo("date", folder, "-o", tmp_path / name)
    assert words in (tmp_path / name).read_text("utf-8")


def test_an_input_is_never_overwritten(seogo, folder, early):
    seogo("date", folder, "-o", folder / "1.txt", status=2)
    assert (folder / "1.txt").read_text("utf-16") == early


def test_train_then_evaluate(seogo, tmp_path, save, records):
    corpus = save(tmp_path / "corpus.jsonl", records)
    seogo("train", "dating", corpus, "-o", tmp_path / "model")
    done = seogo("evaluate", "dating", corpus, "--model", tmp_path / "model", "-o", tmp_path / "scores.html")
    assert f"learnt from {len(records)} of these works" in done.stderr
    assert "By century" in done.stdout
    assert (tmp_path / "scores.html").read_text("utf-8").count("<circle") == len(records)
