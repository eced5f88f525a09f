import gzip
import lzma
import subprocess
import sys

import pytest

from seogo.documents import Reading, find_files, parse_document, render
from seogo.errors import SeogoError
from seogo.text.edits import Edits

KOREAN = "政府는 경제 발전을 위해 공사를 시작했다.\r\n學而時習之\r\n"


@pytest.mark.parametrize(
    ("bom", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp949")],
)
def test_encoding_byte_order_and_line_ends_are_kept(edited, bom, encoding):
    document = parse_document("a.txt", (bom + KOREAN).encode(encoding))
    assert document.text == KOREAN
    assert edited(document, 경제="經濟").data == (bom + KOREAN.replace("경제", "經濟")).encode(encoding)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("徃唐謁無", "utf-8"),
        ("a long-\nterm prob\xadlem.", "utf-8"),
        ("\ue283니라", "utf-16"),
        ("髙麗夲記", "utf-8"),
        ("東海道五十三次の内、日本橋の朝。", "cp932"),
        ("", "utf-8"),
    ],
)
def test_short_texts_of_rare_characters_are_read_rightly(text, encoding):
    assert parse_document("a.txt", text.encode(encoding)).text == text


def test_a_result_that_the_encoding_cannot_hold_is_utf8_with_a_bom(edited):
    written = edited(parse_document("a.txt", KOREAN.encode("cp949")), 學="𠀀")
    assert written.data == KOREAN.replace("學", "𠀀").encode("utf-8-sig")
    assert "CP949 cannot hold" in str(written.notices[0])


def test_no_character_is_swapped_for_a_look_alike(edited):
    document = parse_document("a.txt", "一から十".encode("cp932"), Reading("cp932"))
    assert edited(document, から="\u301c").data == "一\u301c十".encode("utf-8-sig")


def test_a_named_encoding_is_strict():
    assert parse_document("a.txt", "學而".encode("big5"), Reading("big5")).text == "學而"
    with pytest.raises(SeogoError, match="byte 0: this is not utf-8"):
        parse_document("a.txt", KOREAN.encode("cp949"), Reading("utf-8"))
    with pytest.raises(SeogoError, match="not a known encoding"):
        parse_document("a.txt", b"a", Reading("korean-ish"))


def test_lone_carriage_returns_end_lines_and_stay(edited):
    document = parse_document("a.txt", "子曰\r學而\r".encode())
    assert [document.text[start:end] for _, start, end in document.passages()] == ["子曰", "學而"]
    assert edited(document, 學而="學而。").data == "子曰\r學而。\r".encode()


@pytest.mark.parametrize("text", ["<script>alert(1)</script>", "<論語> 學而時習之", "[1] 學而", "a,b\n1,2\n"])
def test_plain_text_is_not_mistaken_for_a_format(text):
    assert parse_document("a.txt", text.encode()).text == text


@pytest.mark.parametrize(("suffix", "module"), [(".gz", gzip), (".xz", lzma)])
def test_compressed_files_are_read_and_written(suffix, module):
    document = parse_document("A.CSV" + suffix, module.compress("text\n學而\n".encode()))
    written = render(document, Edits.of([]), "out.csv" + suffix)
    assert module.decompress(written.data).decode() == "text,result\n學而,學而\n"


def test_the_name_of_the_output_chooses_text_or_the_same_format(make):
    document = parse_document("a.docx", make.docx("<w:p><w:r><w:t>學而</w:t></w:r></w:p>"))
    assert render(document, Edits.of([]), "out.txt").data == "學而\n".encode()
    with pytest.raises(SeogoError, match=r"cannot be written as \.hwp\. Name the output \.docx or \.txt"):
        render(document, Edits.of([]), "out.hwp")


def test_a_folder_gives_its_files_in_order_without_clutter(tmp_path):
    for name in ("나/b.txt", "a.txt", ".git/config", "~$a.docx", "Thumbs.db", "a.hwp.bak"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert find_files([tmp_path]) == [tmp_path / "a.txt", tmp_path / "나/b.txt"]


def test_plain_text_loads_no_other_formats_library():
    code = "import sys, seogo.documents as d; d.parse_document('a.txt', b'a'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "seogo.documents.text" in loaded
    assert not {"hwpx", "lxml", "pypdfium2", "python_calamine", "xlsxwriter"} & set(loaded)
