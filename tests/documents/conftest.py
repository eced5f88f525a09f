"""Small files of every format. A builder takes paragraphs, each a list of runs."""

import csv
import html
import io
import json
import struct
import zipfile
from types import SimpleNamespace

import openpyxl
import pytest
from hwpx.hwp5 import cfb, records
from hwpx.hwp5.fileheader import FileHeader
from hwpx.hwp5.records import Record

from seogo.text.edits import Edit, Edits

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
HANCOM = 'xmlns:hs="urn:section" xmlns:hp="urn:paragraph"'
LAYOUT = '<hp:linesegarray><hp:lineseg textpos="0"/><hp:lineseg textpos="2"/></hp:linesegarray>'


def package(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def docx(body, **parts):
    more = {f"word/{name}.xml": f"<w:part {WORD}>{xml}</w:part>" for name, xml in parts.items()}
    return package({"word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>"} | more)


def hwpx(body, **parts):
    section = f"<hs:sec {HANCOM}>{body}</hs:sec>"
    return package({"mimetype": "application/hwp+zip", "Contents/section0.xml": section} | parts)


def hwp_paragraph(runs, children=(), level=0):
    """The records of a paragraph whose runs each have a character shape of their own."""
    units = [run.encode("utf-16-le") for run in runs]
    text = b"".join(units) + b"\r\0"
    shapes = b"".join(struct.pack("<II", len(b"".join(units[:n])) // 2, n) for n in range(len(runs)))
    return [
        Record(records.PARA_HEADER, level, struct.pack("<IIHBBHHHI", len(text) // 2, 0, 0, 0, 0, len(runs), 0, 1, 0)),
        Record(records.PARA_TEXT, level + 1, text),
        Record(records.PARA_CHAR_SHAPE, level + 1, shapes),
        Record(records.PARA_LINE_SEG, level + 1, bytes(36)),
        *children,
    ]


def hwp(*paragraphs, flags=1, storages=("BodyText",)):
    body = records.serialize_records(record for paragraph in paragraphs for record in paragraph)
    streams = {
        "FileHeader": FileHeader((5, 0, 3, 0), flags).to_bytes(),
        "DocInfo": records.deflate(b""),
        **{f"{storage}/Section0": records.deflate(body) for storage in storages},
        "BinData/BIN0001.png": b"a picture",
    }
    return cfb.build_compound_file(streams.items())


def xlsx(rows, finish=lambda sheet: None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    finish(book.active)
    book.save(data)
    return data.getvalue()


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()


def _tagged(paragraphs, paragraph, run):
    return "".join(paragraph.format("".join(run.format(html.escape(r)) for r in runs)) for runs in paragraphs)


def _rows(paragraphs):
    return [["id", "text", "note"], *([str(n), "".join(runs), "kept"] for n, runs in enumerate(paragraphs))]


def _records(paragraphs):
    return [{"id": n, "text": "".join(runs)} for n, runs in enumerate(paragraphs)]


BUILDERS = {
    "a.txt": lambda p: "".join("".join(runs) + "\n" for runs in p).encode(),
    "utf16.txt": lambda p: "".join("".join(runs) + "\n" for runs in p).encode("utf-16"),
    "a.csv": lambda p: delimited(_rows(p)),
    "a.tsv": lambda p: delimited(_rows(p), "\t"),
    "a.xlsx": lambda p: xlsx(_rows(p)),
    "a.json": lambda p: json.dumps(_records(p), indent=2).encode(),
    "a.jsonl": lambda p: "".join(json.dumps(r, ensure_ascii=False) + "\n" for r in _records(p)).encode(),
    "a.html": lambda p: ("<!DOCTYPE html><title>題</title>" + _tagged(p, "<p>{}\n", "<b>{}</b>")).encode(),
    "nikh.xml": lambda p: (
        "<level2><front>題</front><content>"
        + _tagged(p, "\r\n <paragraph>{}</paragraph>", '<index type="이름">{}</index>')
        + "</content></level2>"
    ).encode(),
    "itkc.xml": lambda p: (
        "<아이템><내용>".encode()
        + b"".join(
            "<단락>".encode() + html.escape("".join(runs)).encode("ascii", "xmlcharrefreplace") + "</단락>".encode()
            for runs in p
        )
        + "</내용></아이템>".encode()
    ),
    "tei.xml": lambda p: (
        "<TEI><teiHeader>題</teiHeader><text>" + _tagged(p, "<p>{}</p>", '<lb\n n="1"/>{}') + "</text></TEI>"
    ).encode(),
    "nikl.xml": lambda p: (
        "<doc><meta>題</meta>" + _tagged(p, "<sent>{}</sent>\n", "<unk>{}</unk>") + "</doc>"
    ).encode(),
    "sejong.txt": lambda p: (
        "<tei.2><teiHeader>題</teiHeader>" + _tagged(p, "{}\r\n", "<法語1a>{}") + "</tei.2>"
    ).encode("utf-16"),
    "a.docx": lambda p: docx(_tagged(p, "<w:p>{}</w:p>", '<w:r><w:t xml:space="preserve">{}</w:t></w:r>')),
    "a.hwpx": lambda p: hwpx(_tagged(p, "<hp:p>{}" + LAYOUT + "</hp:p>", "<hp:run><hp:t>{}</hp:t></hp:run>")),
    "a.hwp": lambda p: hwp(*map(hwp_paragraph, p)),
}


@pytest.fixture(scope="session", params=BUILDERS)
def writable(request):
    """A file's name and its builder."""
    return request.param, BUILDERS[request.param]


@pytest.fixture(scope="session")
def make():
    return SimpleNamespace(
        **{f.__name__: f for f in (package, parts_of, docx, hwpx, hwp, hwp_paragraph, xlsx, delimited)}, layout=LAYOUT
    )


@pytest.fixture(scope="session")
def edited():
    """Write a document with edits, given as `old=new`. Where `new` only adds to an end of `old`, it is an insertion."""

    def write(document, confidence=0.9, **changes):
        edits = []
        for old, new in changes.items():
            start = document.text.index(old)
            end = start + len(old)
            if new.startswith(old):
                edits.append(Edit(end, end, new.removeprefix(old), confidence))
            elif new.endswith(old):
                edits.append(Edit(start, start, new.removesuffix(old), confidence))
            else:
                edits.append(Edit(start, end, new, confidence))
        return document.write(Edits.of(edits))

    return write
