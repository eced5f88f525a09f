import pytest
from hypothesis import given
from hypothesis import strategies as st

from seogo import SeogoError
from seogo.api.vocabulary import parse_exam


def counts(text):
    return parse_exam("2025-11_csat.txt", text.encode("utf-8-sig")).counts


def pdf(*pages):
    """Each page is a list of (x, y, text)."""
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>"
    for page in pages:
        stream = "".join(f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n" for x, y, text in page)
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources{font}/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}endstream")
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She’s late; we don’t wait.", {"late": 1, "wait": 1}),
        ("She's late; we don't wait.", {"late": 1, "wait": 1}),
        ("The children's mice ran and were running.", {"child": 1, "mouse": 1, "run": 2}),
        ("We felt that they were thinking and growing.", {"feel": 1, "think": 1, "grow": 1}),
        ("They analysed its behaviour.", {"analyze": 1, "behavior": 1}),
        ("They co-\r\noperate and co-operate.", {"cooperate": 2}),
        ("It was a long-\nterm prob\u00adlem.", {"long": 1, "term": 1, "problem": 1}),
        ("The ﬁnal ｃａｆé.", {"final": 1, "cafe": 1}),
        ("Grace smiled. Yesterday we thanked Grace and Mr. Baker.", {"smile": 1, "yesterday": 1, "thank": 1}),
        ("We visited Victoria's friend on Monday.", {"visit": 1, "friend": 1}),
        ("① Hidden Costs of Modern Travel", {"hide": 1, "cost": 1, "modern": 1, "travel": 1}),
        ("7. Grand Circus에 관한 다음 글에서 밑줄 친 big tent가 뜻하는 것은? Lions sleep.", {"lion": 1, "sleep": 1}),
        ("Woman:\n(A) apple (B) pear\n① 사과 ② 배", {"apple": 1, "pear": 1}),
        ("Read the following passage and answer.\nRivers flow.", {"river": 1, "flow": 1}),
        ("Write to help@school.example or see www.music.example today.", {"write": 1, "see": 1, "today": 1}),
    ],
)
def test_what_is_counted(text, expected):
    assert counts(text) == expected


def test_the_even_booklet_adds_nothing():
    passage = "1. 다음 글의 주제는?\nBees visit flowers, and flowers feed bees.\n"
    odd, even = f"홀수형\n{passage}① a fair trade ② a long war\n", f"짝수형\n{passage}① a long war\n② a fair trade\n"
    assert counts(odd + even) == counts(odd)
    assert counts(odd)["bee"] == 2


def test_a_pdf_is_read_column_by_column():
    left = [
        "Farmers who share one small river co-",
        "operate when the rain fails, because no",
        "village can survive a drought all alone.",
    ]
    right = [
        "Sailors who cross one wide ocean compete",
        "when the wind rises, because no harbor",
        "can shelter the whole fleet at one time.",
    ]
    page = [(x, 760 - 13 * n, line) for x, column in ((40, left), (320, right)) for n, line in enumerate(column)]
    exam = parse_exam("2025-11_csat.pdf", pdf(sorted(page, key=lambda line: -line[1]), page, []))
    assert [sentence.text for sentence in exam.sentences] == [" ".join(left).replace("- ", ""), " ".join(right)]
    assert (exam.counts["cooperate"], "operate" in exam.counts) == (1, False)
    assert "1 of 3 pages" in str(exam.notices[0])


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("2025-11_csat.pdf", pdf([]), "scan"),
        ("english.txt", b"Rivers flow.", "when the exam was sat"),
        ("2025-13_csat.txt", b"Rivers flow.", "when the exam was sat"),
        ("2025-11_csat.txt", "국어 영역 문제지입니다.".encode(), "no English words"),
    ],
)
def test_refusals_name_the_file_and_the_cause(name, data, words):
    with pytest.raises(SeogoError, match=f"{name}.*{words}"):
        parse_exam(name, data)


@pytest.mark.parametrize(
    ("name", "sat", "mock"),
    [
        ("2024-11_csat.txt", "2024-11", False),
        ("2013-06_MOCK_A.TXT", "2013-06", True),
        ("2026.6 모의평가.txt", "2026-06", True),
        ("2020-03_toefl.txt", "2020-03", False),
        ("2020-03.txt", "2020-03", False),
    ],
)
def test_a_name_gives_the_month_and_the_kind(name, sat, mock):
    exam = parse_exam(name, b"Rivers flow.")
    assert (exam.sat, exam.mock) == (sat, mock)


def test_only_whole_sentences_are_quoted():
    text = "Plants need ______ to grow well. Dogs often ① barks at the moon. Honest people keep their promises."
    sentences = parse_exam("2025-11_csat.txt", text.encode()).sentences
    assert [sentence.text for sentence in sentences if sentence.quotable] == ["Honest people keep their promises."]


@given(st.text(alphabet=" \n-.'’¶①(A)가나Zzé*", max_size=60))
def test_no_clutter_hides_a_later_sentence(clutter):
    assert counts(f"{clutter}\n① the telescope works well.")["telescope"] == 1
