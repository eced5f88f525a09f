"""The clock and the memory gauge that every benchmark uses. Needs the test extra, and Linux or macOS."""

import resource
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from statistics import median
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu:.2f} s of CPU), {self.megabytes:,.0f} MB"


def seconds(work: Callable[..., object], *arguments: object, times: int = 1) -> float:
    """The median time of a call."""
    taken = []
    for _ in range(times):
        began = time.perf_counter()
        work(*arguments)
        taken.append(time.perf_counter() - began)
    return median(taken)


def command(*arguments: object, times: int = 1) -> Cost:
    """The median cost of a whole `seogo` command. Its memory is the peak of all its processes together."""
    # A child's peak memory starts from its parent's, so the parent is this small script.
    line = [sys.executable, __file__, sys.executable, "-m", "seogo", *map(str, arguments)]
    runs = [subprocess.run(line, capture_output=True, text=True) for _ in range(times)]
    if failed := [run.stderr for run in runs if run.returncode]:
        sys.exit(failed[0])
    return Cost(*map(median, zip(*(map(float, run.stdout.split()) for run in runs), strict=True)))


def _watch(totals: list[int]) -> None:
    while True:
        time.sleep(0.2)
        with suppress(psutil.Error):
            totals.append(sum(child.memory_info().rss for child in psutil.Process().children(recursive=True)))


def _measure(line: list[str]) -> Cost:
    totals: list[int] = []
    threading.Thread(target=_watch, args=(totals,), daemon=True).start()
    took = seconds(lambda: subprocess.run(line, check=True, stdout=subprocess.DEVNULL))
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    largest = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(took, used.ru_utime + used.ru_stime, max([largest, *totals]) / 2**20)


if __name__ == "__main__":
    print(*_measure(sys.argv[1:]))
