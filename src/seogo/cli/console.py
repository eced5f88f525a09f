"""Notices and progress on standard error; tables and JSON on standard output."""

import json
import locale
import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from seogo.errors import Language, Message

LOG_SECONDS = 30


class Report(Protocol):
    def __call__(self, done: float, note: str = "", /) -> None: ...


def language() -> Language:
    """Korean where the system speaks it. SEOGO_LANGUAGE=en or ko decides otherwise."""
    name = os.environ.get("SEOGO_LANGUAGE") or locale.setlocale(locale.LC_CTYPE)
    return "ko" if name.lower().startswith(("ko_", "ko-", "korean")) or name == "ko" else "en"


def say(message: Message) -> None:
    print("seogo:", " ".join(message.said_in(language()).splitlines()), file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """Cells are plain text, whatever they hold; into a pipe, no row is wrapped or cut."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(*headings, title=title or None, box=box.SIMPLE_HEAD, show_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*(_cell(value) for value in row))
    width = None if sys.stdout.isatty() else 10_000
    Console(markup=False, emoji=False, highlight=False, width=width).print(table)


@contextmanager
def progress_bar(label: str) -> Iterator[Report]:
    """A bar in a terminal, and a line now and then in a log. Quick work shows nothing."""
    if not sys.stderr.isatty():
        yield _log(label)
        return
    from rich import progress
    from rich.console import Console

    note = progress.TextColumn("{task.fields[note]}", markup=False)
    bar = progress.Progress(
        *progress.Progress.get_default_columns(),
        note,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task, began = bar.add_task(label, total=1, note=""), time.monotonic()

    def report(done: float, note: str = "", /) -> None:
        bar.update(task, completed=done, note=note)
        if time.monotonic() - began > 0.5:
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()


def _log(label: str) -> Report:
    last = time.monotonic()

    def report(done: float, note: str = "", /) -> None:
        nonlocal last
        if time.monotonic() - last > LOG_SECONDS:
            last = time.monotonic()
            print(f"{label}: {done:.0%} {note}".rstrip(), file=sys.stderr, flush=True)

    return report


def _cell(value: object) -> str:
    return "" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
