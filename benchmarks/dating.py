"""Time the dating job against its targets, and against the paper's network.

    python benchmarks/dating.py DATA [PAPER_MODEL]

DATA holds dating/documents.jsonl.xz. PAPER_MODEL is a folder from `seogo train dating --method paper`.
"""

import resource
import subprocess
import sys
import time
from pathlib import Path

import seogo
from seogo.documents import read_records
from seogo.models.folder import BUNDLED

PAGE = 1500


def command(*arguments: object) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "seogo", "date", *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - began


def main(data: Path, paper: Path | None = None) -> None:
    corpus = data / "dating/documents.jsonl.xz"
    pages = [record["text"][:PAGE] for record in read_records(corpus)[::5]]
    for name, model in {"default": BUNDLED / "dating", "paper": paper}.items():
        if model is None:
            continue
        seogo.date(pages[0], model=model)
        began = time.perf_counter()
        for page in pages:
            seogo.date(page, model=model)
        print(f"{name}: a page in Python, with evidence: {(time.perf_counter() - began) / len(pages) * 1000:.1f} ms")
        print(f"{name}: a page as a command (target 1 s): {command('--text', pages[0], '--model', model):.2f} s")
        seconds = command(corpus, "--format", "jsonl", "--model", model)
        print(f"{name}: the whole corpus, with evidence (target 30 s): {seconds:.1f} s")
        size = sum(file.stat().st_size for file in model.iterdir() if file.is_file())
        print(f"{name}: model (target 5 MB): {size / 1e6:.1f} MB")
    print(f"peak memory of a command: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
