"""What every recipe is told about its run. Needs no torch."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from seogo.errors import SeogoError
from seogo.models.folder import Manifest, Model, open_model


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
    blocks: str | None = None

    def __post_init__(self) -> None:
        if self.blocks is not None and not re.fullmatch("[CRA]{1,48}", self.blocks):
            raise SeogoError(
                "--blocks takes up to 48 of the letters C, R and A, such as CCRACRC.",
                "--blocks에는 CCRACRC처럼 C, R, A를 48자까지 씁니다.",
            )

    def previous(self, job: str, method: str) -> Model | None:
        """The model to go on from, if there is one."""
        model = open_model(job, self.start_from) if self.start_from else None
        if model and model.manifest.method != method:
            raise SeogoError(
                f"{model.path} was trained with --method {model.manifest.method}. Go on with the same method.",
                f"{model.path}은(는) --method {model.manifest.method}(으)로 학습했습니다. 같은 방법으로 이어 가세요.",
            )
        return model

    def manifest(self, job: str, method: str, settings: dict[str, Any]) -> Manifest:
        """A model that goes on from another inherits its commands, credits and licence."""
        before = open_model(job, self.start_from).manifest if self.start_from else Manifest(job, method)
        command = "\n".join(filter(None, [before.command, self.command]))
        credits = tuple(dict.fromkeys(before.credits + self.credits))
        return Manifest(job, method, command, credits, settings, licence=before.licence)
