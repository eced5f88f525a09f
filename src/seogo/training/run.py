"""What every recipe is told about its run. Needs no torch."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


def _quiet(done: float, note: str) -> None:
    """Report nothing."""


@dataclass(frozen=True)
class Run:
    output: Path
    minutes: float = 30.0
    start_from: Path | None = None
    device: str = "auto"
    seed: int = 0
    command: str = ""
    credits: tuple[str, ...] = ()
    progress: Callable[[float, str], None] = _quiet
