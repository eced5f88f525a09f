import json


def test_forecast_prints_json_lines_and_says_what_it_knows(seogo, folder):
    done = seogo("vocab", "forecast", "--exams", folder, "--top", 3, "--level", "all", "--format", "jsonl")
    words = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(words) == 3 and all(word["exams"] == 5 and 0.5 < word["probability"] < 1 for word in words)
    assert "5 exams, from 2020-05_final to 2024-05_final" in done.stderr and "2025-05" in done.stderr


def test_add_takes_several_files(seogo, folder, tmp_path):
    done = seogo("vocab", "forecast", "--add", *sorted(folder.iterdir())[:2], "--quiz", "-o", tmp_path / "시험.html")
    assert "65 exams" in done.stderr
    assert 'class="key"' in (tmp_path / "시험.html").read_text(encoding="utf-8")


def test_an_input_is_never_overwritten(seogo, tmp_path):
    known = tmp_path / "known.csv"
    known.write_text("provide\n")
    assert "is an input" in seogo("vocab", "forecast", "--known", known, "-o", known, status=2).stderr
    assert known.read_text() == "provide\n"


def test_backtest_prints_scores_and_calibration(seogo, folder):
    printed = seogo("vocab", "backtest", "--exams", folder, "--since", 2024, "--top", 8).stdout
    assert all(words in printed for words in ("Calibration", "Brier", "past frequency", "1.000"))
