import io
import struct

import docx
import pytest
from hwpx import HwpxDocument
from hwpx.hwp5 import records
from hwpx.hwp5.bodytext import iter_paragraphs
from hwpx.hwp5.reader import read_hwp5
from hwpx.hwp5.records import Record

from seogo.documents import parse_document
from seogo.errors import SeogoError


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def control(code, name):
    return chr(code) + name[::-1].encode().decode("utf-16-le") + "\0" * 4 + chr(code)


def test_word_opens_the_result_with_each_character_in_its_own_formatting(edited):
    source, data = docx.Document(), io.BytesIO()
    paragraph = source.add_paragraph()
    paragraph.add_run("나라 경").bold = True
    paragraph.add_run("제")
    source.save(data)
    written = edited(parse_document("a.docx", data.getvalue()), 경제="經濟")
    runs = docx.Document(io.BytesIO(written.data)).paragraphs[0].runs
    assert [(run.text, run.bold) for run in runs] == [("나라 經", True), ("濟", None)]


def test_tracked_insertions_are_read_and_deletions_are_not(make):
    deleted = "<w:del><w:r><w:tab/><w:delText>침체</w:delText></w:r></w:del>"
    data = make.docx(f"<w:p>{run('경제')}{deleted}<w:ins>{run('발전')}</w:ins></w:p>")
    assert parse_document("a.docx", data).text == "경제발전\n"


def test_text_boxes_and_footnotes_are_passages_of_their_own(make, edited):
    box = f"<w:r><w:txbxContent><w:p>{run('상자')}</w:p></w:txbxContent></w:r>"
    tabs = "<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>"
    body = f"<w:p>{tabs}{run('學而')}{box}{run('時習')}<w:r><w:tab/></w:r>{run('之')}</w:p>"
    data = make.docx(body, footnotes=f"<w:p>{run('각주')}</w:p>", comments=f"<w:p>{run('메모')}</w:p>")
    document = parse_document("a.docx", data)
    assert document.text == "學而時習\t之\n상자\n각주\n"
    parts = make.parts_of(edited(document, 時習="時習, ", 각주="脚註").data)
    assert '<w:t xml:space="preserve">時習, </w:t>' in parts["word/document.xml"]
    assert run("脚註") in parts["word/footnotes.xml"]


def test_only_edited_hwpx_paragraphs_lose_their_layout(make, edited):
    def paragraph(text, inner="", layout=make.layout):
        return f"<hp:p><hp:run>{inner}<hp:t>{text}</hp:t></hp:run>{layout}</hp:p>"

    note = f"<hp:subList>{paragraph('註')}</hp:subList>"
    document = parse_document("a.hwpx", make.hwpx(paragraph("學而時習", note) + paragraph("有朋")))
    expected = make.hwpx(paragraph("學而, 時習", note, layout="") + paragraph("有朋"))
    assert make.parts_of(edited(document, 學而="學而, ").data) == make.parts_of(expected)


def test_hwpx_keeps_marks_out_of_ruby_and_skips_tracked_deletions(make, edited):
    ruby = "<hp:dutmal><hp:mainText>學而</hp:mainText><hp:subText>학이</hp:subText></hp:dutmal>"
    rest = "<hp:t>時<hp:deleteBegin/>誤<hp:deleteEnd/>習</hp:t>"
    document = parse_document("a.hwpx", make.hwpx(f"<hp:p><hp:run>{ruby}{rest}</hp:run></hp:p>"))
    assert document.text == "學而時習\n"
    assert f"{ruby}<hp:t>,時" in make.parts_of(edited(document, 學而="學而,").data)["Contents/section0.xml"]


@pytest.mark.parametrize("suffix", [".hwp", ".hwpx"])
def test_a_whole_hancom_document_opens_again(tmp_path, edited, suffix):
    source, path = HwpxDocument.new(), tmp_path / f"문서{suffix}"
    source.add_paragraph("金𠀀 경제")
    source.save_to_path(path)
    document = parse_document(path.name, path.read_bytes())
    assert document.text == "金𠀀 경제\n"
    path.write_bytes(edited(document, 𠀀="𠀀,", 경제="經濟").data)
    assert HwpxDocument.open(path).paragraphs[-1].text == "金𠀀, 經濟"


def test_hwp_runs_and_ranges_follow_their_characters(make, edited):
    highlight = Record(records.PARA_RANGE_TAG, 1, struct.pack("<III", 3, 5, 2 << 24))
    data = make.hwp(make.hwp_paragraph(["學而경", "제", "也"], [highlight]), make.hwp_paragraph(["有朋"]))
    file = read_hwp5(edited(parse_document("a.hwp", data), 而="而, ", 경제="𠀀濟").data)
    first, second = iter_paragraphs(file.sections[0].roots)
    assert (first.chunks[0].text, first.char_count) == ("學而, 𠀀濟也", 9)
    assert first.char_shapes == [(0, 0), (6, 1), (7, 2)]
    assert struct.unpack("<III", first.record.children[-1].payload)[:2] == (6, 8)
    layouts = [sum(child.tag == records.PARA_LINE_SEG for child in p.record.children) for p in (first, second)]
    assert layouts == [first.line_seg_count, second.line_seg_count] == [0, 1]
    assert file.compound.read("BinData/BIN0001.png") == b"a picture"


def test_hwp_that_tracks_changes_is_read_without_its_deletions_and_not_written(make, edited):
    deletion = Record(records.PARA_RANGE_TAG, 1, struct.pack("<III", 2, 4, 17 << 24))
    paragraph = make.hwp_paragraph(["學而削除時習"], [deletion])
    document = parse_document("a.hwp", make.hwp(paragraph, flags=1 | 1 << 14, storages=("BodyText", "ViewText")))
    assert document.text == "學而時習\n"
    with pytest.raises(SeogoError, match="Save it as HWPX"):
        edited(document, 而="而, ")


def test_hwp_reads_ruby_in_its_sentence_and_notes_after_it(make, edited):
    ruby = Record(records.CTRL_HEADER, 1, b"tudt\2\0" + "경제".encode("utf-16-le") + b"\1\0" + "ㄱ".encode("utf-16-le"))
    note = [Record(records.CTRL_HEADER, 1, b"  nf"), *make.hwp_paragraph(["각주"], level=2)]
    memo = [Record(records.MEMO_LIST, 1, bytes(4)), *make.hwp_paragraph(["메모"], level=1)]
    text = "나라" + control(23, "tdut") + control(17, "fn  ") + "의" + control(9, "    ") + "끝"
    document = parse_document("a.hwp", make.hwp(make.hwp_paragraph([text], [ruby, *note, *memo])))
    assert document.text == "나라경제의\t끝\n각주\n"
    written = edited(document, 경제="經濟學", 각주="脚註")
    assert parse_document("a.hwp", written.data).text == "나라經濟學의\t끝\n脚註\n"
