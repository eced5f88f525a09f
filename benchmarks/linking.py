"""Time `seogo link` on two small files and on two whole catalogues, single queries, and LaBSE beside them.

    python benchmarks/linking.py DATA/catalogues [--times 10]

The folder holds arc-ja.csv.xz and chazen-en.csv.xz. `--times` repeats both with altered titles. The peer needs the
train extra, and its time for the whole catalogues is extrapolated from a sample.
"""

import argparse
import random
import tempfile
from functools import cache
from pathlib import Path
from statistics import median

from timing import command, seconds

from seogo.api.linking import Catalogue, Linker, open_catalogue
from seogo.documents import write_table

EXAMPLES = Path(__file__).parents[1] / "examples"
SAMPLE = 128


def repeated(catalogue: Catalogue, times: int, path: Path) -> Path:
    """Each further copy of a title has a number of its own, so that no two copies are read as one."""
    rows = [
        [f"{r.id}-{copy}", r.title if not copy else altered(r.title, 100 + copy), r.artist, r.date]
        for r in catalogue.records
        for copy in range(times)
    ]
    write_table(path, ["id", "title", "artist", "date"], rows)
    return path


def altered(title: str, number: int) -> str:
    return f"{title[:-1]} {number}」" if title.endswith("」") else f"{number} {title}"


def queries(label: str, index: Catalogue, asking: Catalogue) -> None:
    linker = cache(lambda: Linker(index))
    first, *rest = (seconds(lambda r: linker().search(r), r) for r in random.Random(0).sample(asking.records, 51))
    print(f"{label}: ready in {first:.1f} s, then a median of {median(rest) * 1000:.0f} ms a query")


def peer(titles: list[str]) -> float:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained("sentence-transformers/LaBSE")
    model = AutoModel.from_pretrained("sentence-transformers/LaBSE").eval()
    sample = sorted(random.Random(0).sample(titles, SAMPLE), key=len)

    @torch.inference_mode()
    def encode(batch: list[str]) -> None:
        model(**tokenizer(batch, padding=True, truncation=True, return_tensors="pt"))

    encode(sample[:2])
    return sum(seconds(encode, sample[start : start + 16]) for start in range(0, SAMPLE, 16)) / SAMPLE * len(titles)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--times", type=int, default=1)
    given = parser.parse_args()
    left, right = (open_catalogue(given.folder / name) for name in ("arc-ja.csv.xz", "chazen-en.csv.xz"))
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "linked.csv")
        print(
            "6 × 6:", command("link", EXAMPLES / "linking-japanese.csv", EXAMPLES / "linking-english.csv", "-o", output)
        )
        files = [repeated(each, given.times, Path(scratch, f"{n}.csv")) for n, each in enumerate((left, right))]
        sizes = " × ".join(f"{len(each.records) * given.times:,}" for each in (left, right))
        cost = command("link", *files, "-o", output)
        print(f"{sizes}:", cost)
    if given.times == 1:
        queries("Japanese queries, English index", right, left)
        queries("English queries, Japanese index", left, right)
        encoding = peer([record.title for record in (*left.records, *right.records)])
        print(f"LaBSE, encoding alone: {encoding:.0f} s, {encoding / cost.seconds:.0f} times as long")


if __name__ == "__main__":
    main()
