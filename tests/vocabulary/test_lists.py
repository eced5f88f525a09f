import unicodedata

import pytest

from seogo import SeogoError
from seogo.api.vocabulary import parse_glossary, parse_word_list
from seogo.documents import table_bytes

WORDS = ("abandon", "theory", "evidence")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", b"abandon\r\n\r\ntheory \nevidence"),
        ("a.txt", b"abandon, theory; evidence"),
        ("a.txt", b"word\nabandon\ntheory\nevidence"),
        ("a.txt", "1. abandon v. 버리다\n2. theory [θíəri] 이론\n3) evidence - 증거, 흔적".encode("cp949", "replace")),
        ("a.txt", "번호\t단어\t품사\n1\tabandon\tverb\n2\ttheory\tnoun\n3\tevidence\tnoun".encode("utf-16")),
        ("a.csv", b"abandon\ntheory\nevidence\n"),
        ("a.CSV", "1;abandon;verb;버리다\n2;theory;verb;이론\n3;evidence;verb;증거\n".encode()),
        ("a.csv", b"Class list,\n,\nLevel,Word\nhard,abandon\neasy,theory\nnew,evidence\n"),
        ("a.xlsx", table_bytes("xlsx", ["뜻", "영단어"], zip(["버리다", "이론", "증거"], WORDS, strict=True))),
    ],
    ids=range(9),
)
def test_a_list_is_read_as_teachers_save_it(name, data):
    assert parse_word_list(name, data).words == WORDS


def test_word_can_be_a_word():
    assert parse_word_list("a.txt", b"wood\nword\nwork").words == ("wood", "word", "work")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.csv", 'abandon,"버리다, 떠나다"\ntheory,이론\n'),
        ("g.csv", "No;뜻;Word\n1;버리다, 떠나다;Abandon\n2;이론;theory\n"),
        ("g.tsv", "abandon\t동사\t버리다, 떠나다\ntheory\t동사\t이론\n"),
        ("g.csv", unicodedata.normalize("NFD", 'abandon,"버리다, 떠나다"\ntheory,이론\n')),
        ("g.txt", "abandon: 버리다, 떠나다\n\ntheory 이론\n"),
    ],
)
def test_a_glossary_is_read_as_teachers_save_it(name, text):
    assert parse_glossary(name, text.encode()) == {"abandon": "버리다, 떠나다", "theory": "이론"}


def test_files_without_words_or_meanings_are_refused():
    with pytest.raises(SeogoError, match=r"a\.txt has no English words"):
        parse_word_list("a.txt", "버리다\n이론".encode())
    with pytest.raises(SeogoError, match=r"g\.csv pairs no English word"):
        parse_glossary("g.csv", b"1,abandon\n2,theory\n")
