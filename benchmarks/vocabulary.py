"""Time the vocabulary job against its targets, and against the paper's networks.

    python benchmarks/vocabulary.py DATA [PAPER_MODEL]

DATA holds vocabulary/exams. PAPER_MODEL is a folder from `seogo train vocabulary --method paper`.
"""

import sys
from pathlib import Path

from timing import command, seconds

from seogo.api.vocabulary import forecast_vocabulary
from seogo.models.folder import BUNDLED


def report(label: str, *arguments: object) -> None:
    print(f"{label}:", command("vocab", *arguments, times=3))


def main(data: Path, paper: Path | None = None) -> None:
    exams = data / "vocabulary/exams"
    size = sum(file.stat().st_size for file in (BUNDLED / "vocabulary").iterdir())
    print(f"bundled data (target 2 MB): {size / 1e6:.2f} MB")
    report("forecast (target 1.5 s)", "forecast")
    report("forecast with an added exam", "forecast", "--add", max(exams.iterdir()))
    report(
        "3,000 words from a folder of all the exams", "forecast", "--exams", exams, "--top", 3000, "--format", "jsonl"
    )
    report("word", "word", "evidence")
    report("backtest", "backtest")
    if paper:
        report("forecast by the paper's networks", "forecast", "--model", paper)
    for label in ("first", "next"):
        print(f"{label} forecast in Python: {seconds(forecast_vocabulary) * 1000:.0f} ms")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
