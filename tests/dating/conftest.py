import json
import random
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
# An invented history: each word changes its spelling in its own year.
CHANGES = [
    (1480, "수ᄫᅵ", "수이"),
    (1520, "ᄆᆞᅀᆞᆷ", "ᄆᆞᄋᆞᆷ"),
    (1560, "스스ᇰ", "스승"),
    (1600, "사ᄅᆞ미", "사ᄅᆞᆷ이"),
    (1640, "ᄢᅢ", "ᄯᅢ"),
    (1680, "믈", "물"),
    (1720, "됴타", "죠타"),
    (1760, "ᄠᅳᆮ", "ᄯᅳᆺ"),
    (1800, "니ᄅᆞ되", "이ᄅᆞ되"),
    (1840, "셔울", "서울"),
]


@pytest.fixture(scope="session")
def early():
    return (EXAMPLES / "dating.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def late():
    return (EXAMPLES / "dating-newspaper.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def written_in():
    def write(year, words=150):
        rng = random.Random(year)
        changes = rng.choices(CHANGES, k=words)
        return " ".join(f"{new if rng.gauss(year, 25) > when else old} ᄒᆞ니" for when, old, new in changes)

    return write


@pytest.fixture(scope="session")
def save():
    def write(path, records):
        path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def records(written_in):
    return [{"title": f"book {year}", "year": year, "text": written_in(year)} for year in range(1450, 1900, 18)]
