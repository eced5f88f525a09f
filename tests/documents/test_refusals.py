import gzip
import lzma
import random

import pytest
from hwpx.hwp5 import cfb

from seogo.documents import parse_document, read_document, refusals, require_new_output
from seogo.errors import SeogoError


def test_a_truncated_file_is_refused_by_name(writable):
    name, build = writable
    data = gzip.compress(build([["學而時習之"]])) if name.endswith((".txt", "sv", ".html")) else build([["學而時習之"]])
    with pytest.raises(SeogoError, match=name):
        parse_document(name, data[: len(data) // 2])


def test_damage_anywhere_gives_a_document_or_a_message_and_never_a_crash(writable):
    name, build = writable
    data, chance = build([["學而", "時習"], ["경제 발전"]]), random.Random(0)
    outcomes = []
    for _ in range(30):
        damaged = bytearray(data)
        damaged[chance.randrange(len(data))] = chance.choice(b'\0\xff<>"&,9')
        try:
            outcomes.append(parse_document(name, bytes(damaged)).source)
        except SeogoError as error:
            outcomes.append(str(error))
    assert all(outcome.startswith(name) and "\n" not in outcome for outcome in outcomes)


def test_protected_files_are_named_as_such(make):
    locked = {
        "a.hwp": make.hwp(make.hwp_paragraph(["學"]), flags=3),
        "distribution.hwp": make.hwp(make.hwp_paragraph(["學"]), flags=5),
        "a.hwpx": make.hwpx("", **{"META-INF/manifest.xml": "<odf:encryption-data/>"}),
        "a.docx": cfb.build_compound_file([("EncryptedPackage", b"x"), ("EncryptionInfo", b"x")]),
    }
    for name, data in locked.items():
        with pytest.raises(SeogoError, match=f"{name} is protected"):
            parse_document(name, data)


def test_unknown_files_are_refused(make):
    unknown = {
        "a.png": b"\x89PNG\r\n",
        "a.zip": make.package({"a.txt": "學"}),
        "a.doc": cfb.build_compound_file([("WordDocument", b"x")]),
        "version3.hwp": b"HWP Document File V3.00 ",
        "a.bin": b"ab\0cd",
    }
    for name, data in unknown.items():
        with pytest.raises(SeogoError, match=f"{name} is in a format that Seogo does not read"):
            parse_document(name, data)
    with pytest.raises(SeogoError, match="not what its name says"):
        parse_document("a.hwp", b"DRM container")


def test_the_size_limit_holds_packed_and_unpacked(tmp_path, monkeypatch, make):
    monkeypatch.setattr(refusals, "MAX_BYTES", 2**20)
    large = b"a" * (2**20 + 1)
    files = {"a.txt": large, "a.gz": gzip.compress(large), "a.xz": lzma.compress(large), "a.docx": make.docx(large)}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
        with pytest.raises(SeogoError, match="over the limit of 1 MB"):
            read_document(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.xml", "<a>" * 201 + "</a>" * 201), ("a.json", "[" * 201 + "]" * 201), ("a.jsonl", "[" * 99_999)],
    ids=["xml", "json", "endless"],
)
def test_deep_nesting_is_refused(name, text):
    with pytest.raises(SeogoError, match="more than 200 levels"):
        parse_document(name, text.encode())


def test_one_far_off_cell_does_not_fill_the_memory(make):
    data = make.xlsx([["text"]], lambda sheet: sheet.cell(1_000_000, 16_000, "x"))
    with pytest.raises(SeogoError, match="spans more than 50,000,000 cells"):
        parse_document("a.xlsx", data)


def test_an_input_is_known_under_any_name(tmp_path):
    (source := tmp_path / "a.txt").touch()
    (link := tmp_path / "b.txt").hardlink_to(source)
    for output, inputs in [
        (link, [source]),
        (tmp_path / ".." / tmp_path.name / "a.txt", [source]),
        (source, [tmp_path]),
    ]:
        with pytest.raises(SeogoError, match="would be overwritten"):
            require_new_output(output, inputs)
    require_new_output(tmp_path / "new.txt", [source, tmp_path])
