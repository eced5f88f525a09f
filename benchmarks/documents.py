"""Time each format against plain text, at two sizes, or with --corpus the whole Sillok from a folder (slow).

    python benchmarks/documents.py DATA [--corpus]

DATA holds punctuation/train/sillok-*.jsonl.xz.
"""

import io
import json
import re
import shutil
import sys
import tempfile
import tracemalloc
import zipfile
from itertools import accumulate
from pathlib import Path

from hwpx.hwp5 import cfb, records
from hwpx.hwp5.fileheader import FileHeader
from timing import command, seconds

import seogo
from seogo.documents import parse_document, read_records, result_name, table_bytes
from seogo.text.scripts import HAN

SIZE = 100_000
RUN = 20  # characters to a formatting run, a tagged name or a printed line


def passages(path: Path) -> list[str]:
    lines = (line for record in read_records(path) for line in record["text"].split("\n"))
    return [bare for line in lines if (bare := re.sub(f"[^{HAN}]", "", line))]


def tagged(lines: list[str], paragraph: str, run: str) -> str:
    runs = (re.findall(f".{{1,{RUN}}}", line) for line in lines)
    return "".join(paragraph.format("".join(run.format(r[:2], r[2:]) for r in each)) for each in runs)


def zipped(name: str, xml: str) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, xml)
    return data.getvalue()


def hwp(lines: list[str]) -> bytes:
    body = []
    for line in lines:
        text = (line + "\r").encode("utf-16-le")
        body.append(records.Record(records.PARA_HEADER, 0, (len(text) // 2).to_bytes(4, "little") + bytes(18)))
        parts = {records.PARA_TEXT: text, records.PARA_CHAR_SHAPE: bytes(8), records.PARA_LINE_SEG: bytes(36)}
        body += [records.Record(tag, 1, payload) for tag, payload in parts.items()]
    streams = {"DocInfo": b"", "BodyText/Section0": records.serialize_records(body)}
    header = ("FileHeader", FileHeader((5, 0, 3, 0), 1).to_bytes())
    return cfb.build_compound_file([header, *((name, records.deflate(data)) for name, data in streams.items())])


def pdf(lines: list[str]) -> bytes:
    """Forty printed lines to a page, in one of the fonts that readers of PDF supply themselves."""
    printed = [run for line in lines for run in re.findall(f".{{1,{RUN}}}", re.sub("[^\0-\uffff]", "〓", line))]
    face = "/Type/Font/BaseFont/HYSMyeongJo-Medium"
    glyphs = f"<<{face}/Subtype/CIDFontType0/CIDSystemInfo<</Registry(Adobe)/Ordering(Korea1)/Supplement 1>>>>"
    font = f"<<{face}/Subtype/Type0/Encoding/UniKS-UCS2-H/DescendantFonts[{glyphs}]>>"
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", font]
    for start in range(0, len(printed), 40):
        shown = "".join(f"<{run.encode('utf-16-be').hex()}>'" for run in printed[start : start + 40])
        stream = f"BT /F 10 Tf 15 TL 50 660 Td {shown} ET"
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
        resources = "/MediaBox[0 0 300 700]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects)} 0 R>>")
    pages = [f"{number} 0 R" for number in range(5, len(objects) + 1, 2)]
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(pages)}]>>"
    parts = ["%PDF-1.4\n", *(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))]
    *starts, end = accumulate(map(len, parts))
    table = f"xref\n0 {len(parts)}\n0000000000 65535 f \n" + "".join(f"{start:010} 00000 n \n" for start in starts)
    return f"{''.join(parts)}{table}trailer\n<</Size {len(parts)}/Root 1 0 R>>\nstartxref\n{end}\n%%EOF".encode()


def files(lines: list[str]) -> dict[str, bytes]:
    hancom = tagged(lines, "<hp:p>{}<hp:linesegarray></hp:linesegarray></hp:p>", "<hp:run><hp:t>{}{}</hp:t></hp:run>")
    rows = list(enumerate(lines))
    word = tagged(lines, "<w:p>{}</w:p>", '<w:r><w:rPr><w:lang w:eastAsia="ko-KR"/></w:rPr><w:t>{}{}</w:t></w:r>')
    sillok = tagged(lines, "<paragraph>{}</paragraph>\n", '<index num="1" type="이름">{}</index>{}')
    tei = tagged(lines, "<p>{}</p>", '<lb n="1"/>{}{}\n')
    return {
        "a.txt": "\n".join(lines).encode(),
        "a.csv": table_bytes(".csv", ["id", "text"], rows),
        "a.xlsx": table_bytes(".xlsx", ["id", "text"], rows),
        "a.jsonl": "".join(json.dumps({"id": n, "text": line}, ensure_ascii=False) + "\n" for n, line in rows).encode(),
        "a.html": tagged(lines, "<p>{}</p>\n", "<b>{}</b>{}").encode(),
        "sillok.xml": f"<level2><content>{sillok}</content></level2>".encode(),
        "tei.xml": f"<TEI><text>{tei}</text></TEI>".encode(),
        "a.docx": zipped("word/document.xml", f'<w:document xmlns:w="urn:w">{word}</w:document>'),
        "a.hwpx": zipped("Contents/section0.xml", f'<sec xmlns:hp="urn:hp">{hancom}</sec>'),
        "a.hwp": hwp(lines),
        "a.pdf": pdf(lines),
    }


def cost(name: str, data: bytes) -> tuple[float, int]:
    """The seconds to read, write and check a file, and the peak bytes of reading it."""
    edits = seogo.to_hangul(parse_document(name, data).text).edits
    tracemalloc.start()
    parse_document(name, data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds(lambda: parse_document(name, data).write(edits), times=3), peak


def formats(every: list[str], folder: Path) -> None:
    lines = "\n".join(every)[:SIZE].split()
    small, large, plain = files(lines), files(lines * 10), {}
    print(f"{SIZE:,} characters. Targets: a command at most 25% slower than on plain text; x10 at ten times the size.")
    for name, data in small.items():
        (folder / name).write_bytes(data)
        print(f"  {name:11}", end="")
        for job, times in {"punctuate": 1, "hangul": 3}.items():
            took = command(job, folder / name, "-o", folder / "out" / result_name(name), times=times).seconds
            print(f"{job} {took:.2f} s {took / plain.setdefault(job, took) - 1:+4.0%}   ", end="")
        (took, peak), (more, more_peak) = cost(name, data), cost(name, large[name])
        print(f"the file alone {took:.3f} s; at ten times: time x{more / took:.1f}, memory x{more_peak / peak:.1f}")


def corpus(sources: list[Path], folder: Path) -> None:
    (folder / "sillok").mkdir()
    for source in sources:
        shutil.copy(source, folder / "sillok")
    taken = command("punctuate", folder / "sillok", "--redo", "-o", folder / "punctuated")
    print("The Sillok, stripped and repunctuated from a folder (target 1,500 MB):", taken)


def main(data: str, *options: str) -> None:
    sources = sorted(Path(data).glob("punctuation/train/sillok-*.jsonl.xz"))
    with tempfile.TemporaryDirectory() as folder:
        if "--corpus" in options:
            corpus(sources, Path(folder))
        else:
            formats(passages(sources[0]), Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
