import numpy as np
import pytest

from seogo.documents import parse_document
from seogo.documents.page_layout import read_lines
from seogo.documents.paragraphs import join_lines
from seogo.errors import SeogoError
from seogo.text.scripts import to_codes

LEFT = ["People in small towns often co-", "operate with their neighbours to", "build a road."]
RIGHT = ["The second column tells of a self-", "made man, a self-made man who", "sold maps."]


def pdf(pages, trailer=""):
    """Each page is a list of (x, y, text), in the order of drawing."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Courier>>"]
    for lines in pages:
        stream = " ".join(f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET" for x, y, text in lines)
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
        resources = "/MediaBox[0 0 500 700]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects)} 0 R>>")
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF"
    return f"{body}xref\n0 {size}\n{table}{end}".encode()


def set_in_squares(lines, vertical=False):
    """A page of full-width characters."""
    places = [(10 * across, -15 * down) for down, line in enumerate(lines) for across in range(len(line))]
    places = [(y, -x) for x, y in places] if vertical else places
    boxes = np.array([(x, y, x + 10, y - 10) for x, y in places], dtype=np.float32)
    return read_lines(to_codes("".join(lines)), boxes)


def test_the_left_column_comes_first_and_hyphenated_words_are_whole():
    interleaved = [(x, 600 - 12 * n, column[n]) for n in range(3) for x, column in ((270, RIGHT), (40, LEFT))]
    document = parse_document("exam.pdf", pdf([[*interleaved, (180, 640, "A title over both columns")]]))
    assert document.text.splitlines() == [
        "A title over both columns",
        "People in small towns often cooperate with their neighbours to build a road.",
        "The second column tells of a self-made man, a self-made man who sold maps.",
    ]


def test_pages_come_apart_without_running_headers_and_numbers():
    words = ["First.", "Second.", "Third."]
    pages = [[(40, 680, "Journal of Maps"), (40, 600, word), (240, 20, str(n))] for n, word in enumerate(words, 1)]
    assert parse_document("a.pdf", pdf(pages)).pages() == ["First.\n", "Second.\n", "Third.\n"]


@pytest.mark.parametrize("vertical", [False, True])
def test_lines_of_hanmun_are_joined_into_paragraphs(vertical):
    page = set_in_squares(["子曰學而時習之不亦說", "乎", "有子曰其爲人也孝弟而", "好犯上者鮮矣"], vertical)
    assert join_lines([page])[0] == "子曰學而時習之不亦說乎\n有子曰其爲人也孝弟而好犯上者鮮矣\n"


def test_a_korean_word_cut_by_a_line_is_joined_where_the_document_spells_it():
    page = set_in_squares(["정부는 올해 나라 경", "제를 살피고 또 다른", "경제 문제도 살핀다"])
    assert join_lines([page])[0] == "정부는 올해 나라 경제를 살피고 또 다른 경제 문제도 살핀다\n"


def test_a_scan_is_refused_and_a_scanned_page_is_reported():
    with pytest.raises(SeogoError, match="no text layer"):
        parse_document("scan.pdf", pdf([[]]))
    assert "1 of 2 pages" in str(parse_document("a.pdf", pdf([[], [(40, 600, "Text.")]])).notices[0])


def test_a_locked_or_truncated_pdf_is_refused():
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>"
    with pytest.raises(SeogoError, match="password"):
        parse_document("a.pdf", pdf([[(40, 600, "Text.")]], lock))
    with pytest.raises(SeogoError, match="damaged or cut short"):
        parse_document("a.pdf", pdf([[(40, 600, "Text.")]])[:200])
