"""Long jobs, which run beside the requests, tell their progress, and can be cancelled."""

import logging
import secrets
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Lock
from typing import Literal

from seogo.errors import Message, SeogoError
from seogo.text.revision import Progress
from seogo.web.problems import Refused

AT_ONCE, MOST_WAITING, REMEMBERED = 2, 50, 200
_FAULT = Message(
    "Seogo failed on this input, through no fault of yours. Please report it.",
    "Seogo 내부 오류로 이 입력을 처리하지 못했습니다. 개발자에게 알려 주세요.",
)


@dataclass
class Task:
    """When it is done, `work` names the saved document. `error` is in English and in Korean."""

    title: str
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    progress: float = 0
    work: str | None = None
    error: Message | None = None


class Tasks:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(AT_ONCE)
        self._tasks: dict[str, Task] = {}
        self._lock = Lock()

    def start(self, title: str, run: Callable[[Progress], str]) -> Task:
        """`run` returns the id of the work that it saved. Its progress raises once the task is cancelled."""
        if len(self.running()) >= MOST_WAITING:
            raise Refused(
                429,
                f"{MOST_WAITING} jobs are waiting already. Let some finish, or cancel them.",
                f"이미 {MOST_WAITING}개의 작업이 기다리고 있습니다. 끝나기를 기다리거나 취소하세요.",
            )
        task = Task(title)
        with self._lock:
            self._tasks[task.id] = task
            for old in [each for each in self._tasks.values() if each.state != "running"][:-REMEMBERED]:
                del self._tasks[old.id]
        self._pool.submit(_perform, task, run)
        return task

    def running(self) -> list[Task]:
        with self._lock:
            return [task for task in self._tasks.values() if task.state == "running"]

    def find(self, name: str) -> Task:
        if task := self._tasks.get(name):
            return task
        raise Refused(
            404,
            "There is no such job. If Seogo was restarted, start the job again.",
            "그런 작업이 없습니다. Seogo를 다시 켰다면 작업을 새로 시작하세요.",
        )

    def cancel(self, task: Task) -> None:
        if task.state == "running":
            task.state = "cancelled"

    def close(self) -> None:
        for task in self.running():
            self.cancel(task)
        self._pool.shutdown(cancel_futures=True)


def _perform(task: Task, run: Callable[[Progress], str]) -> None:
    def report(done: float) -> None:
        if task.state == "cancelled":
            raise CancelledError
        task.progress = done

    try:
        report(0)
        task.work = run(report)
        task.progress, task.state = 1, "done"
    except CancelledError:
        pass
    except SeogoError as error:
        task.error, task.state = error.message, "failed"
    except Exception:
        logging.getLogger(__name__).exception("A job failed")
        task.error, task.state = _FAULT, "failed"
