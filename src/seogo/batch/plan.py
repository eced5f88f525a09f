"""Where each file of a corpus goes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from seogo.batch import journal
from seogo.batch.task import Task
from seogo.documents.folders import walk
from seogo.documents.writing import require_new_output, require_writable_in_place
from seogo.errors import SeogoError


class Move(NamedTuple):
    source: Path
    target: Path
    size: int


@dataclass(frozen=True)
class Plan:
    """One folder is mirrored by `output`; several inputs each get their own name in it. None means in place.

    The files are walked afresh each time, so that a million of them take no more memory than ten.
    """

    task: Task
    inputs: list[Path]
    output: Path | None

    def __post_init__(self) -> None:
        for path in self.inputs:
            if not path.exists():
                raise SeogoError(f"{path} does not exist. Check the path.", f"{path}: 없는 경로입니다. 확인하세요.")
        if self.output is None:
            return
        if self.output.is_file():
            raise SeogoError(
                f"{self.output} is a file, but several results need a folder. Name a folder.",
                f"{self.output}: 파일입니다. 결과가 여러 개이니 폴더를 지정하세요.",
            )
        taken: dict[str, Path] = {}
        for path in self.inputs:
            place = self._place(path, self.output)
            require_new_output(place, [path])
            if path.resolve() in self.output.resolve().parents and _holds_other_files(self.output):
                raise SeogoError(
                    f"{self.output} lies in {path}, so the files in it are inputs. Choose a new or empty folder.",
                    f"{self.output}: 입력 폴더 {path} 안에 있고 파일이 들어 있습니다. 새 폴더나 빈 폴더를 고르세요.",
                )
            if (other := taken.setdefault(str(place).casefold(), path)) is not path:
                raise SeogoError(
                    f"{other} and {path} would both be written to {place}. Run them one at a time.",
                    f"{other}, {path}의 결과가 모두 {place}에 저장됩니다. 따로 실행하세요.",
                )

    @property
    def home(self) -> Path:
        """The folder that keeps the run's progress."""
        first = self.inputs[0]
        return self.output or (first if first.is_dir() else first.parent)

    def __iter__(self) -> Iterator[Move]:
        for path in self._distinct_inputs():
            place = self._place(path, self.output) if self.output else path
            if not path.is_dir():
                yield Move(path, place, _size(path))
                continue
            for source in walk(path, leaving=self.output):
                target = place / source.relative_to(path)
                yield Move(source, target.with_name(self._name(source)) if self.output else source, _size(source))

    def require_safe(self, move: Move) -> None:
        """No result may land on an input, or on the result of another."""
        if self.output is None:
            require_writable_in_place(move.source)
            return
        if move.target.exists():
            require_new_output(move.target, [move.source])
            target, output = move.target.resolve(), self.output.resolve()
            for path in (target, *target.parents):
                # A folder of inputs may hold the output folder, which is then not read.
                if path == output:
                    break
                if path in self._resolved_inputs:
                    require_new_output(move.target, [path])
        twin = move.source.with_name(move.target.name)
        if not self.task.jsonl and twin != move.source and twin.exists():
            raise SeogoError(
                f"{move.source} and {twin} would both be written to {move.target}. Rename one.",
                f"{move.source}, {twin}의 결과가 모두 {move.target}에 저장됩니다. 하나의 이름을 바꾸세요.",
            )

    @cached_property
    def _resolved_inputs(self) -> dict[Path, Path]:
        return {path.resolve(): path for path in self.inputs}

    def _distinct_inputs(self) -> list[Path]:
        """In place, a file that is named twice must not be edited twice."""
        named = self._resolved_inputs
        return [path for whole, path in named.items() if self.output or named.keys().isdisjoint(whole.parents)]

    def _place(self, path: Path, output: Path) -> Path:
        if path.is_dir():
            return output / path.resolve().name if len(self.inputs) > 1 else output
        return output / self._name(path)

    def _name(self, path: Path) -> str:
        return self.task.result_name(path.name)


def _holds_other_files(folder: Path) -> bool:
    """Whether it has files that are not those of an unfinished run."""
    return folder.is_dir() and not (folder / journal.NAME).exists() and any(walk(folder))


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0  # reading it will report the cause
