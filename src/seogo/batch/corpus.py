"""Running a task over a corpus. Only this process reads and writes files; workers get and give bytes."""

from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from seogo.batch.executors import Workers, cluster_workers, local_workers
from seogo.batch.journal import Journal
from seogo.batch.plan import Move, Plan
from seogo.batch.task import Task, failure
from seogo.documents import Written
from seogo.documents.packing import PACKED_SUFFIXES, read_bytes
from seogo.documents.writing import save, save_in_place
from seogo.errors import Message, SeogoError
from seogo.models.cores import usable_cores

# Less than this is done before other processes could load their models.
SMALL_BYTES = 300_000
PACKING_RATIO = 4


@dataclass(frozen=True)
class Outcome:
    """What became of one file. `progress` is the share of the corpus's bytes that is done with it."""

    source: Path
    progress: float
    error: Message | None = None
    notices: tuple[Message, ...] = ()
    resumed: bool = False


class _Loaded(NamedTuple):
    move: Move
    data: bytes

    @property
    def weight(self) -> int:
        """About its size when unpacked."""
        return len(self.data) * (PACKING_RATIO if self.move.source.suffix.lower() in PACKED_SUFFIXES else 1)


def revise_corpus(
    task: Task, inputs: list[Path], output: Path | None, cluster: str | None = None, processes: int | None = None
) -> Generator[Outcome, None, None]:
    """Write a result for each file into the folder `output` or, if that is None, over the file itself."""
    run = _Run(Plan(task, inputs, output))
    if cluster:
        with cluster_workers(cluster) as workers:
            yield from run.feed(workers, run.moves)
    else:
        yield from run.locally(processes or (min(usable_cores(), run.files) if run.bytes > SMALL_BYTES else 1))
    run.journal.close(complete=not run.failed)


class _Run:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.moves = plan, iter(plan)
        self.files = self.bytes = self._done = 0
        for move in plan:
            self.files, self.bytes = self.files + 1, self.bytes + move.size
        self.journal, self.failed = Journal(plan.home, plan.task), False
        self._unfinished: deque[Move] = deque()

    def locally(self, processes: int) -> Iterator[Outcome]:
        """When a worker dies, the files in flight are tried one at a time, and one that kills it again is bad."""
        while True:
            with suppress(BrokenExecutor), local_workers(processes) as workers:
                yield from self.feed(workers, self.moves)
                return
            suspects, self._unfinished = self._unfinished, deque()
            while suspects:
                try:
                    with local_workers(2) as workers:
                        while suspects:
                            yield from self.feed(workers, iter([suspects.popleft()]))
                except BrokenExecutor:
                    move = self._unfinished.pop()
                    yield self._outcome(move, _killed(move))

    def feed(self, workers: Workers, moves: Iterator[Move]) -> Iterator[Outcome]:
        flying: dict[Future[Written | Message], _Loaded] = {}
        for move in moves:
            try:
                self.plan.require_safe(move)
                loaded = _Loaded(move, read_bytes(move.source))
            except SeogoError as error:
                yield self._outcome(move, failure(str(move.source), error))
                continue
            if self._is_done(loaded):
                yield self._outcome(move, None)
                continue
            self._unfinished.append(move)
            while flying and loaded.weight + sum(other.weight for other in flying.values()) > workers.room:
                yield from self._land(flying)
            future = workers.executor.submit(self.plan.task.attempt, str(move.source), loaded.data, move.target.name)
            flying[future] = loaded
            while len(flying) >= workers.window:
                yield from self._land(flying)
        while flying:
            yield from self._land(flying)

    def _land(self, flying: dict[Future[Written | Message], _Loaded]) -> Iterator[Outcome]:
        # On Windows, Ctrl-C cannot interrupt a wait that has no timeout.
        for future in wait(flying, 0.5, FIRST_COMPLETED).done:
            move, data = flying.pop(future)
            try:
                result = future.result()
            except (SeogoError, BrokenExecutor):
                raise
            except (CancelledError, OSError) as error:
                raise SeogoError(
                    "The cluster was lost. Start it again; the same command will resume.",
                    "클러스터와 연결이 끊겼습니다. 클러스터를 다시 시작하고 같은 명령을 실행하면 이어서 처리합니다.",
                ) from error
            except Exception as error:
                result = failure(str(move.source), error)
            self._unfinished.remove(move)
            yield self._outcome(move, self._store(move, data, result) if isinstance(result, Written) else result)

    def _store(self, move: Move, source: bytes, written: Written) -> Written | Message:
        self.journal.note(self._digest(move, source, written.data))
        try:
            (save if self.plan.output else save_in_place)(move.target, written.data)
        except SeogoError as error:
            return failure(str(move.source), error)
        return written

    def _is_done(self, loaded: _Loaded) -> bool:
        move, data = loaded
        try:
            return self.journal.resuming and self._digest(move, data, move.target.read_bytes()) in self.journal
        except OSError:
            return False

    def _digest(self, move: Move, source: bytes, result: bytes) -> bytes:
        """In place, the source is gone once the result is there."""
        return self.journal.digest(str(move.source), source if self.plan.output else b"", result)

    def _outcome(self, move: Move, result: Written | Message | None) -> Outcome:
        self._done += move.size + 1
        progress = min(self._done / (self.bytes + self.files or 1), 1.0)
        if isinstance(result, Message):
            self.failed = True
            return Outcome(move.source, progress, error=result)
        return Outcome(move.source, progress, notices=result.notices if result else (), resumed=result is None)


def _killed(move: Move) -> Message:
    return Message(
        f"{move.source} stopped the process that worked on it, perhaps for lack of memory. Split it.",
        f"{move.source}: 처리하던 프로세스가 멈췄습니다. 메모리가 모자랄 수 있으니 파일을 나누세요.",
    )
