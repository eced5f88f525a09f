"""ONNX sessions, and running one over the windows of a text on all cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import onnxruntime

from seogo.models.cores import THREADS, usable_cores
from seogo.models.folder import Model
from seogo.text.revision import Progress

NETWORK = "network.onnx"
BATCH_TOKENS = 1024

Batch = TypeVar("Batch")
Answer = TypeVar("Answer")


def open_network(model: Model, name: str = NETWORK) -> onnxruntime.InferenceSession:
    """A session on one thread: batches side by side use the cores better than one batch does."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # An arena would keep each thread's largest batch in memory for good, and is no faster.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model.read(name), options, providers=["CPUExecutionProvider"])


def map_batches(
    work: Callable[[Batch], Answer], batches: Sequence[Batch], progress: Progress | None = None
) -> Iterator[Answer]:
    """The answers in order. Each thread holds a batch in memory, so there are at most eight."""
    if len(batches) == 1:
        yield work(batches[0])
        return
    pool = ThreadPoolExecutor(min(int(os.environ.get(THREADS) or usable_cores()), 8))
    try:
        for done, answer in enumerate(pool.map(work, batches), 1):
            yield answer
            if progress:
                progress(done / len(batches))
    finally:
        pool.shutdown(cancel_futures=True)
