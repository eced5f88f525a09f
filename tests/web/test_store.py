import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from seogo.errors import SeogoError
from seogo.web.store import FILE_NAME, MIGRATIONS, File, Store


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "김연구")


def add(store, text="本文"):
    return store.add("punctuation", "title", "{}", [File("a.txt", text.encode())], {"text": text})


def test_steps_come_off_the_end_and_a_repeated_request_does_no_harm(store):
    work = add(store)
    for number, value in ((0, "。"), (1, ","), (1, ",")):
        store.add_step(work, number, [("1:1", value)])
    assert store.summaries()[0].steps == 2
    store.remove_step(work, 1)
    store.remove_step(work, 1)
    assert Store(store.path.parent).work(work).steps == [[["1:1", "。"]]]


def test_a_second_window_cannot_overwrite_or_undo_what_it_has_not_seen(store):
    work = add(store)
    store.add_step(work, 0, [("1:1", "。")])
    store.add_step(work, 1, [("2:2", "。")])
    with pytest.raises(SeogoError, match="another window"):
        store.add_step(work, 1, [("1:1", ",")])
    with pytest.raises(SeogoError, match="another window"):
        store.remove_step(work, 0)
    assert len(store.work(work).steps) == 2


def test_two_additions_of_files_cannot_lose_one_another(store):
    work = store.work(add(store))
    store.redraft(work, "first", [File("b.txt", b"b")], {})
    with pytest.raises(SeogoError, match="another window"):
        store.redraft(work, "second", [File("c.txt", b"c")], {})
    assert store.files(work.id) == [("b.txt", b"b")]


def test_a_deleted_document_leaves_nothing_in_the_file(store):
    kept, gone = add(store), add(store, "未公開資料")
    store.add_step(gone, 0, [("0:1", "未公開")])
    store.delete(gone)
    assert [summary.id for summary in store.summaries()] == [kept]
    assert "未公開".encode() not in store.path.read_bytes()


def test_a_newer_or_damaged_file_is_refused_and_left_alone(store):
    with closing(sqlite3.connect(store.path)) as db:
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    for data, cause in ((store.path.read_bytes(), "newer Seogo"), (b"not a database" * 20, "cannot be read")):
        store.path.write_bytes(data)
        with pytest.raises(SeogoError, match=cause):
            Store(store.path.parent)
        assert store.path.read_bytes() == data


def test_work_saved_in_schema_1_opens_and_downloads_without_any_model(connect, tmp_path, monkeypatch):
    """The dump stays as it is. If this fails, add a migration."""
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript(Path(__file__).with_name("schema_1.sql").read_text("utf-8"))
    monkeypatch.setattr("seogo.web.loading.Models.loaded", lambda *job: pytest.fail("A model was asked"))
    client = connect(tmp_path)
    works = {work["job"]: work for work in client.get("/api/works").json()}
    expected = {
        "punctuation": ("own", "子曰: 學而時習之"),
        "hanja": ("own", "經濟 發電"),
        "hangul": ("own", "음악과 쾌락"),
        "dating": ("csv", ",1447"),
        "linking": ("csv", "Under the Wave off Kanagawa"),
        "vocabulary": ("csv", "나의 뜻"),
    }
    for job, (kind, words) in expected.items():
        assert words in client.download(works[job], kind=kind).text
        assert client.get(f"/api/works/{works[job]['id']}/charts").status_code == 200
    assert client.get("/api/dictionaries/hanja").json() == {"발전": "發電"}
