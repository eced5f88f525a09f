import io
import json
import lzma

import openpyxl
import pytest
import xlwt
from openpyxl.styles import Font

from seogo.documents import Reading, parse_document, parse_table, read_records, read_table, table_bytes, write_table
from seogo.errors import SeogoError

ROWS = [["1", "學而, 時習"], ["2", "有朋\n遠方"]]


def cells(data):
    return [list(row) for row in openpyxl.load_workbook(io.BytesIO(data)).active.values]


@pytest.mark.parametrize(
    "text",
    [
        'id,text\n1,"學而, 時習"\n2,"有朋\n遠方"\n',
        '\ufeffID;Text\r\n1;學而, 時習\r\n2;"有朋\n遠方"',
        'id, text\n1, "學而, 時習"\n2, "有朋\n遠方"\n',
        '```csv\nid,text\n1,"學而, 時習"\n2,"有朋\n遠方"\n```\n',
        'sep=|\nid|text\n1|學而, 時習\n2|"有朋\n遠方"\n',
        '논어, 첫 권\n\nid\t TEXT \n1\t學而, 時習\n\t\n\n2\t"有朋\n遠方"\n',
        ',논어,,\n,,,\n,id,text,\n,1,"學而, 時習",\n,2,"有朋\n遠方",\n,,,\n',
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(text):
    table = parse_table("a.csv", text.encode())
    assert ([name.lower() for name in table.columns], table.rows) == (["id", "text"], ROWS)
    assert parse_document("a.csv", text.encode()).text == "學而, 時習\n有朋\n遠方\n"


def test_the_result_column_is_beside_the_source_and_nothing_else_changes(edited):
    source = '논어\r\n"id";원문;note\r\n007;學而時習;"a ""b"""\r\n\r\n8;;x\r\n9\r\n'
    written = edited(parse_document("a.csv", source.encode("cp949"), Reading("cp949")), 學而="學而;")
    expected = '논어\r\n"id";원문;result;note\r\n007;學而時習;"學而;時習";"a ""b"""\r\n\r\n8;;;x\r\n9\r\n'
    assert written.data == expected.encode("cp949")


def test_excels_unicode_text_and_unquoted_tsv_are_tables():
    data = 'id\t내용\r\n1\t"學而\r\n'.encode("utf-16")
    assert parse_document("a.txt", data, Reading(column="내용")).text == '"學而\n'


def test_a_column_of_text_alone_is_not_split_at_its_semicolons():
    assert parse_document("a.csv", "text\n甲; 乙\n丙; 丁\n".encode()).text == "甲; 乙\n丙; 丁\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,내용\n1,學而\n", "no column 'text'. Name one of these with --column: id, 내용"),
        ("text,Text\n甲,乙\n", r"several columns .* 1 \(text\), 2 \(Text\)"),
        ("id,text\n1,學而, 時習\n", "row 2 has more cells than the header"),
        ('id,text\n1,"學而', "row 2: a quoted cell does not end"),
        ("\n,\n", "empty table"),
    ],
)
def test_an_ambiguous_table_gets_a_message_that_names_the_cause(text, message):
    with pytest.raises(SeogoError, match=message):
        parse_document("a.csv", text.encode())


def test_a_column_can_be_chosen_by_number():
    assert parse_document("a.csv", "名,名\n甲,乙\n".encode(), Reading(column="2")).text == "乙\n"


def test_a_workbook_keeps_its_formatting_around_the_new_column(make, edited):
    def finish(sheet):
        sheet.merge_cells("A1:C1")
        sheet["B3"].font = Font(bold=True)
        sheet.column_dimensions["C"].width = 33
        sheet["C3"].hyperlink = "#A1"

    data = make.xlsx([["논어"], ["id", "Text", "note"], [1, "學而", "x"]], finish)
    written = edited(parse_document("a.xlsx", data), 學而="=1+1")
    sheet = openpyxl.load_workbook(io.BytesIO(written.data)).active
    assert cells(written.data)[1:] == [["id", "Text", "result", "note"], [1, "學而", "=1+1", "x"]]
    assert (sheet["C3"].data_type, sheet["C3"].font.bold) == ("s", True)
    assert (str(sheet.merged_cells), sheet.column_dimensions["D"].width) == ("A1:D1", 33)
    assert sheet["D3"].hyperlink is not None


def test_formulas_keep_their_cells_and_the_result_goes_last(make, edited):
    written = edited(parse_document("a.xlsx", make.xlsx([["text", "n", "twice"], ["學而", 2, "=B2*2"]])), 而="而。")
    assert cells(written.data) == [["text", "n", "twice", "result"], ["學而", 2, "=B2*2", "學而。"]]
    assert "last column" in str(written.notices[0])


def test_sheets_like_the_main_one_are_read_and_others_are_named(make):
    def finish(sheet):
        sheet.parent.copy_worksheet(sheet)
        sheet.parent.create_sheet("일러두기", 0).append(["읽어 보세요"])

    data = make.xlsx([["id", "text"], [1830, "學而"]], finish)
    table, document = parse_table("a.xlsx", data), parse_document("a.xlsx", data)
    assert (table.rows, document.text) == ([["1830", "學而"]] * 2, "學而\n學而\n")
    assert "일러두기" in str(table.notices[0])
    assert document.notices == table.notices


def test_xls_is_read_and_its_result_is_xlsx(edited):
    book, data = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("논어")
    for row, column, value in [(0, 0, "text"), (0, 1, "n"), (1, 0, "學而"), (1, 1, 3)]:
        sheet.write(row, column, value)
    book.save(data)
    document = parse_document("a.xls", data.getvalue())
    assert document.suffix == ".xlsx"
    assert cells(edited(document, 而="而。").data) == [["text", "result", "n"], ["學而", "學而。", 3]]


def test_new_tables_keep_text_as_text_and_numbers_as_numbers():
    rows = [["=1+1", -1.5], ["버리다", None], ["007", 2]]
    assert (
        table_bytes(".csv", ["a", "b"], rows) == b"\xef\xbb\xbf" + "a,b\r\n'=1+1,-1.5\r\n버리다,\r\n007,2\r\n".encode()
    )
    data = table_bytes(".xlsx", ["a", "b"], rows)
    assert cells(data) == [["a", "b"], *rows]
    assert openpyxl.load_workbook(io.BytesIO(data)).active["A2"].data_type == "s"


@pytest.mark.parametrize("name", ["표.csv", "표.TSV", "표.xlsx", "표.csv.xz"])
def test_a_written_table_reads_back(tmp_path, name):
    write_table(tmp_path / name, ["id", "text"], ROWS)
    assert read_table(tmp_path / name).rows == ROWS


def test_a_cell_too_long_for_excel_is_refused_rather_than_cut():
    with pytest.raises(SeogoError, match="at most 32,767"):
        table_bytes(".xlsx", ["a"], [["學" * 32_768]])


def test_json_gains_a_field_and_keeps_its_layout(edited):
    source = '{"data": [\n  {\n    "n": 1.50,\n    "Text": ["甲", "乙\\n丙"],\n    "ko": {"Text": "번역"}\n  }\n]}\n'
    document = parse_document("a.json", source.encode())
    assert document.text == "甲\n乙\n丙\n"
    added = '丙"],\n    "result": ["甲", "乙\\n丙。"],'
    assert edited(document, 丙="丙。").data.decode() == source.replace('丙"],', added)


def test_a_bare_list_of_texts_is_edited_in_place(edited):
    assert json.loads(edited(parse_document("a.json", '["甲", "乙"]'.encode()), 乙="乙。").data) == ["甲", "乙。"]


def test_bad_json_names_its_line():
    with pytest.raises(SeogoError, match="line 3: this is not valid JSON"):
        parse_document("a.jsonl", b'{"text": "a"}\n\n{"text": "b')


@pytest.mark.parametrize(
    ("name", "data", "column", "records"),
    [
        ("a.jsonl.xz", lzma.compress(b'{"text": "a", "year": 1}\n\n'), None, [{"text": "a", "year": 1}]),
        ("a.json", b'{"text": "a"}\n{"text": "b"}\n', None, [{"text": "a"}, {"text": "b"}]),
        ("a.json", b'{"rows": [{"body": "a"}]}', "Body", [{"body": "a", "text": "a"}]),
        ("a.csv", "Year,원문\n1447,學\n".encode(), None, [{"year": "1447", "원문": "學", "text": "學"}]),
        ("a.html", "<p>學</p>".encode(), None, [{"text": "學\n"}]),
    ],
)
def test_any_file_gives_records(tmp_path, name, data, column, records):
    (tmp_path / name).write_bytes(data)
    assert read_records(tmp_path / name, Reading(column=column)) == records
