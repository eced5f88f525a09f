"""Time each format against plain text, at two sizes, or with --corpus the whole Sillok from a folder (slow).

    python benchmarks/documents.py DATA [--corpus]

DATA holds punctuation/train/sillok-*.jsonl.xz. Needs the test requirements, and Linux or macOS.
"""

import io
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import tracemalloc
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from hwpx.hwp5 import cfb, records
from hwpx.hwp5.fileheader import FileHeader

import seogo
from seogo.documents import parse_document, read_records, table_bytes
from seogo.text.edits import Edits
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
    }


def command(*arguments: object) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of CPU, and the peak megabytes of its largest process."""
    # Started from a small process, whose own memory the command's peak would otherwise include.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    line = [sys.executable, "-c", measure, sys.executable, "-m", "seogo", "punctuate", *map(str, arguments)]
    began = time.perf_counter()
    cpu, peak = map(float, subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout.split())
    return time.perf_counter() - began, cpu, peak / (2**20 if sys.platform == "darwin" else 2**10)


def cost(name: str, data: bytes, edits: Edits) -> tuple[float, int]:
    """The CPU seconds to read, write and check a file, and the peak bytes of reading it."""
    tracemalloc.start()
    parse_document(name, data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    began = time.process_time()
    parse_document(name, data).write(edits)
    return time.process_time() - began, peak


def formats(every: list[str], folder: Path) -> None:
    lines = "\n".join(every)[:SIZE].split()
    text = "\n".join(lines) + "\n"
    began = time.process_time()
    edits = seogo.punctuate(text).edits
    job = time.process_time() - began
    shifts = np.arange(10)[:, None] * len(text)
    tenfold = replace(
        edits,
        starts=(edits.starts + shifts).ravel(),
        ends=(edits.ends + shifts).ravel(),
        replacements=list(edits.replacements) * 10,
        confidences=np.tile(edits.confidences, 10),
        details=lambda _: ((), "model"),
    )
    print(f"{SIZE:,} characters take the job {job:.2f} s of CPU. Targets: at most +25%, and 10 times at ten times.")
    small, large = files(lines), files(lines * 10)
    for name, data in small.items():
        parse_document(name, data).write(edits)
        (seconds, peak), (more_seconds, more_peak) = cost(name, data, edits), cost(name, large[name], tenfold)
        growth = f"time x{more_seconds / seconds:.1f}, memory x{more_peak / peak:.1f}"
        print(f"  {name:11} {seconds:.3f} s {seconds / job:+4.0%}   at ten times the size: {growth}", flush=True)
    print("As a command, with the formats whose libraries take longest to load:")
    plain = None
    for name in ("a.txt", "a.xlsx", "a.hwp"):
        (folder / name).write_bytes(small[name])
        clock, cpu, megabytes = command(folder / name, "-o", folder / "out" / name)
        plain = plain or clock
        print(f"  {name:11} {clock:.2f} s {clock / plain - 1:+4.0%}   {cpu:.2f} s of CPU, {megabytes:.0f} MB")


def corpus(sources: list[Path], folder: Path) -> None:
    characters = 0
    (folder / "sillok").mkdir()
    for source in sources:
        lines = passages(source)
        characters += sum(map(len, lines))
        for start in range(0, len(lines), 2000):
            path = folder / "sillok" / f"{source.name}-{start}.txt"
            path.write_text("\n".join(lines[start : start + 2000]), encoding="utf-8")
    clock, _, peak = command(folder / "sillok", "-o", folder / "punctuated")
    processes = (os.cpu_count() or 1) + 1
    print(f"The Sillok, {characters:,} characters, from a folder: {clock:.0f} s")
    print(f"  largest process {peak:.0f} MB; all {processes} at most {processes * peak:.0f} MB (target 1,500 MB)")


def main(data: str, *options: str) -> None:
    sources = sorted(Path(data).glob("punctuation/train/sillok-*.jsonl.xz"))
    with tempfile.TemporaryDirectory() as folder:
        if "--corpus" in options:
            corpus(sources, Path(folder))
        else:
            seogo.punctuate("學而時習之")
            formats(passages(sources[0]), Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
