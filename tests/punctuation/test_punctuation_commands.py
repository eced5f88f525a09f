import json


def test_lines_go_in_and_come_out_in_utf_8_whatever_the_locale(seogo, tmp_path):
    file = tmp_path / "새 폴더" / "실록.txt"
    file.parent.mkdir()
    file.write_bytes("傳曰知道\n\n傳曰知道\n".encode("cp949"))
    done = seogo("punctuate", file, env={"PYTHONIOENCODING": "ascii", "LC_ALL": "C"})
    assert done.stdout == "傳曰, 知道。\n\n傳曰, 知道。\n"


def test_json_lines_from_standard_input(seogo):
    row = json.loads(seogo("punctuate", "--format", "jsonl", stdin="傳曰知道".encode()).stdout)
    assert (row["text"], row["result"]) == ("傳曰知道", "傳曰, 知道。")
    assert [edit["start"] for edit in row["edits"]] == [2, 4]


def test_check_lists_places(seogo):
    assert ":2:4: 上御經[,→] 筵。" in seogo("punctuate", "--check", "--text", "傳曰, 知道。\n上御經, 筵。").stdout


def test_an_error_is_one_line_in_the_user_s_language(seogo, tmp_path):
    done = seogo("punctuate", "--text", "傳曰", "--model", tmp_path, status=2, env={"SEOGO_LANGUAGE": "ko"})
    assert done.stderr.count("\n") == 1
    assert "모델이 아닙니다" in done.stderr


def test_evaluation_counts_each_mark_and_genre(seogo, tmp_path):
    rows = [{"genre": "right", "text": '傳曰: "知道。"'}, {"genre": "odd", "text": "傳曰知, 道。"}]
    (tmp_path / "gold.jsonl").write_text("\n".join(map(json.dumps, rows)))
    done = seogo("evaluate", "punctuation", tmp_path / "gold.jsonl", "--format", "jsonl")
    f1 = {(row["genre"], row["mark"]): row["f1"] for row in map(json.loads, done.stdout.splitlines())}
    assert [f1["right", "all"], f1["odd", "all"], f1["all", "all"]] == [1, 0.5, 0.75]
    assert [f1["all", "。"], f1["all", ","], f1["odd", "breaks"]] == [1, 0.5, 0]
    assert [f1["right", "sure"], f1["odd", "sure"]] == [1, 0.5]
