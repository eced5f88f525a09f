from importlib import import_module
from pathlib import Path

import pytest


@pytest.fixture
def job(monkeypatch):
    """The class of a small job. Spawned workers inherit the path to it."""
    monkeypatch.syspath_prepend(Path(__file__).parent)
    return import_module("batch_jobs").MarkAfterYue


@pytest.fixture
def corpus(tmp_path):
    folder = tmp_path / "김연구 자료"
    for number in range(12):
        path = folder / f"권{number % 3}" / f"{number}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(f"子曰學而時習之{number}\n".encode())
    return folder


@pytest.fixture
def tree():
    return lambda folder: {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}
