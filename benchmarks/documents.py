"""Time each format against plain text, at two sizes, and optionally the whole Sillok from a folder.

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
import zipfile
from pathlib import Path

from hwpx import HwpxDocument

import seogo
from seogo.documents import parse_document, read_records, table_bytes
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


def files(lines: list[str], folder: Path) -> dict[str, bytes]:
    hancom = HwpxDocument.new()
    for line in lines:
        hancom.add_paragraph(line)
    for name in ("a.hwp", "a.hwpx"):
        hancom.save_to_path(folder / name)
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
        "a.hwpx": (folder / "a.hwpx").read_bytes(),
        "a.hwp": (folder / "a.hwp").read_bytes(),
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


def formats(every: list[str], folder: Path) -> None:
    """A format's cost is the CPU time to read, write and check it, as a share of the job's on the same text."""
    for size in (SIZE, 10 * SIZE):
        lines = "\n".join(every)[:size].split()
        made, plain = files(lines, folder), None
        began = time.process_time()
        edits = seogo.punctuate("\n".join(lines) + "\n").edits
        job = time.process_time() - began
        print(f"{size:,} characters; the job takes {job:.2f} s of CPU (target: each format adds at most 25%)")
        for name, data in made.items():
            parse_document(name, data)
            began = time.process_time()
            parse_document(name, data).write(edits)
            cost = time.process_time() - began
            row = f"  {name:11} in Python {cost:6.3f} s {cost / job:+5.0%}"
            if size == SIZE or name in ("a.txt", "a.docx"):
                (folder / name).write_bytes(data)
                clock, cpu, peak = command(folder / name, "-o", folder / "out" / name)
                plain = plain or (clock, cpu)
                row += f"   command {clock:5.2f} s {clock / plain[0] - 1:+4.0%}"
                row += f", CPU {cpu:5.2f} s {cpu / plain[1] - 1:+4.0%}, {peak:.0f} MB"
            print(row, flush=True)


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
