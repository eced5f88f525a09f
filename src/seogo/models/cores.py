"""How many cores there are to work on."""

import os

# The environment variable that limits a job's threads. A pool of processes sets it for each of them.
THREADS = "SEOGO_THREADS"


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
