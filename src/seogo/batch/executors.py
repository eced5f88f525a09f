"""Where tasks run: in this process, in a pool of processes, or on Dask. Each is a standard `Executor`."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from typing import Any, NamedTuple

from seogo.errors import SeogoError
from seogo.models.cores import THREADS, usable_cores

CONNECT_SECONDS = 15
# A file takes many times its size while it is worked on. Larger ones wait their turn, and the job's threads share them.
ROOM, CLUSTER_ROOM = 16 * 2**20, 2**30
MAX_PROCESSES = 61  # Windows can wait on no more


class Workers(NamedTuple):
    executor: Executor
    # How many files to keep in flight, and how many bytes of them, so that no worker waits and memory stays steady.
    window: int
    room: int


class _Here(Executor):
    def submit(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(function(*arguments, **options))
        return future


@contextmanager
def local_workers(processes: int) -> Iterator[Workers]:
    if processes <= 1:
        yield Workers(_Here(), 1, ROOM)
        return
    processes = min(processes, MAX_PROCESSES)
    # Spawned everywhere, as on Windows: forking a process that has threads is unsafe.
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(processes, context, _start_worker, (lifeline, usable_cores() // processes))
    try:
        yield Workers(pool, 2 * processes, ROOM * processes)
    finally:
        held.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


def _start_worker(lifeline: Any, threads: int) -> None:
    """Leave Ctrl-C to the parent, and stop at once when it lets go of the lifeline or is killed."""

    def watch() -> None:
        try:
            lifeline.recv()
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ[THREADS] = str(max(threads, 2))
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """Dask itself hands the tasks of a lost worker to the others."""
    try:
        import dask.config
        from distributed import Client
    except ImportError as error:
        raise SeogoError(
            'A cluster needs Dask. In Seogo\'s folder, run: pip install ".[cluster]"',
            '클러스터를 쓰려면 Dask가 필요합니다. Seogo 폴더에서 실행하세요: pip install ".[cluster]"',
        ) from error
    with ExitStack() as stack:
        # Each task carries its file, on purpose.
        stack.enter_context(dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}))
        try:
            client: Any = stack.enter_context(Client(address, timeout=CONNECT_SECONDS, set_as_default=False))  # type: ignore[no-untyped-call]
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise SeogoError(
                f"No Dask scheduler with workers answers at {address}. Check the address, and start them first.",
                f"{address}: 워커가 있는 Dask 스케줄러가 응답하지 않습니다. 주소를 확인하고 먼저 실행하세요.",
            ) from error
        ours = version("seogo")
        for worker, theirs in client.run(version, "seogo", on_error="return").items():
            if theirs != ours:
                raise SeogoError(
                    f"The worker {worker} does not have Seogo {ours}. Install the same version on every worker.",
                    f"워커 {worker}에 Seogo {ours} 버전이 없습니다. 모든 워커에 같은 버전을 설치하세요.",
                )
        yield Workers(client.get_executor(pure=False), 4 * sum(client.nthreads().values()), CLUSTER_ROOM)
