import json
from pathlib import Path

import pytest

from seogo.documents import read_table

EXAMPLES = Path(__file__).parents[2] / "examples"
JAPANESE, ENGLISH = EXAMPLES / "linking-japanese.csv", EXAMPLES / "linking-english.csv"


def test_json_lines_and_the_columns_used(seogo):
    done = seogo("link", JAPANESE, ENGLISH, "--top", 3, "--format", "jsonl", "--right", "date=")
    first, *others = map(json.loads, done.stdout.splitlines())
    assert (first["left"], first["decision"], len(others)) == ("0012.10", "match", 5)
    assert [len(first["candidates"]), first["candidates"][0]["right"]] == [3, "P.2"]
    assert "id = 管理番号, title = 作品名" in done.stderr
    assert "title = Title, artist = Artist\n" in done.stderr


@pytest.mark.parametrize("name", ["linked.csv", "linked.xlsx"])
def test_output_is_the_users_table_with_matches(seogo, tmp_path, name):
    seogo("link", JAPANESE, ENGLISH, "-o", tmp_path / name)
    own, linked = read_table(JAPANESE), read_table(tmp_path / name)
    assert [row[:5] for row in linked.rows] == own.rows
    first = dict(zip(linked.columns, linked.rows[0], strict=True))
    assert (first["管理番号"], first["match_id"], first["decision"]) == ("0012.10", "P.2", "match")
    assert float(first["probability"]) > 0.9


def test_an_input_is_never_overwritten(seogo, tmp_path):
    copy = tmp_path / "mine.csv"
    copy.write_bytes(JAPANESE.read_bytes())
    seogo("link", copy, ENGLISH, "-o", copy, status=2)
    assert copy.read_bytes() == JAPANESE.read_bytes()
