"""Time the dating job against its targets, and against the paper's network.

    python benchmarks/dating.py DATA [PAPER_MODEL]

DATA holds dating/documents.jsonl.xz. PAPER_MODEL is a folder from `seogo train dating --method paper`.
"""

import sys
from functools import partial
from pathlib import Path
from statistics import median

from timing import command, seconds

import seogo
from seogo.documents import read_records
from seogo.models.folder import BUNDLED

PAGE = 1500


def main(data: Path, paper: Path | None = None) -> None:
    corpus = data / "dating/documents.jsonl.xz"
    pages = [record["text"][:PAGE] for record in read_records(corpus)[::5]]
    for name, model in {"default": BUNDLED / "dating", "paper": paper}.items():
        if model is None:
            continue
        seogo.date(pages[0], model=model)
        page = median(seconds(partial(seogo.date, model=model), page) for page in pages)
        print(f"{name}: a page in Python, with evidence: {page * 1000:.1f} ms")
        print(f"{name}: a page as a command (target 1 s):", command("date", "--text", pages[0], "--model", model))
        print(f"{name}: the corpus (target 30 s):", command("date", corpus, "--format", "jsonl", "--model", model))
        size = sum(file.stat().st_size for file in model.iterdir() if file.is_file())
        print(f"{name}: model (target 5 MB): {size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
