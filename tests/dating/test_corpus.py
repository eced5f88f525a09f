from unicodedata import normalize

import pytest

from seogo import SeogoError
from seogo.dating.corpus import read_corpus


@pytest.mark.parametrize(
    ("fields", "dates"),
    [
        ({"year": 1447}, (1447, 1447)),
        ({"Year ": "1447.0"}, (1447, 1447)),
        ({"year": "1896-04-07"}, (1896, 1896)),
        ({"year": "1,447"}, (1447, 1447)),
        ({"year": "1601~1650년"}, (1601, 1650)),
        ({"year": "1601-50"}, (1601, 1650)),
        ({"year": "1750년대"}, (1750, 1759)),
        ({"year": "17세기"}, (1601, 1700)),
        ({"year": "17th century"}, (1601, 1700)),
        ({"year": None, "year_min": 1550, "year_max": 1592}, (1550, 1592)),
        ({"year": "미상", "year_min": 1801}, (1801, None)),
        ({"group": "joseon-1408"}, (1408, 1408)),
        ({"group": "sillok-wa_101"}, (None, None)),
    ],
)
def test_dates(tmp_path, save, fields, dates):
    path = save(tmp_path / "a.jsonl", [{"text": "가", **fields}, {"text": "나", "year": 1500}])
    document = read_corpus([path], "syllables")[0]
    assert (document.first, document.last) == dates


def test_a_file_takes_the_year_in_its_name(tmp_path):
    (tmp_path / normalize("NFD", "1447_석보상절106.txt")).write_text("가나", "utf-8")
    [document] = read_corpus([tmp_path], "syllables")
    assert (document.year, document.title, len(document.units)) == (1447, "1447_석보상절106", 2)


def test_a_table_has_a_document_on_each_row(tmp_path):
    (tmp_path / "a.csv").write_text("Title;Year;Text\n상;1447;가나\n하;17C;다\n", "cp949")
    corpus = read_corpus([tmp_path], "syllables")
    assert [(d.title, d.first, d.last, len(d.units)) for d in corpus] == [("상", 1447, 1447, 2), ("하", 1601, 1700, 1)]


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ({"text": "가", "year": "정조 때"}, "year is '정조 때'"),
        ({"text": "가", "year": 183345}, "year is '183345'"),
        ({"text": "가", "year": "1700년 이후"}, "year is '1700년 이후'"),
        ({"text": "가", "year_min": 1700, "year_max": 1600}, "backwards"),
        ({"text": "가"}, "No document has a date"),
        ({"body": "가", "year": 1500}, "--column"),
    ],
)
def test_bad_records(tmp_path, save, record, words):
    with pytest.raises(SeogoError, match=words):
        read_corpus([save(tmp_path / "a.jsonl", [record])], "syllables")
