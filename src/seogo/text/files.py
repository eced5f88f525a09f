"""Writing a file so that it is either whole or untouched."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from seogo.errors import SeogoError


@contextmanager
def write_atomically(path: Path) -> Iterator[BinaryIO]:
    """A file beside `path` that takes its place once the block has ended without an error."""
    target = path.resolve()
    draft = target.parent / f".{target.name}.part"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise SeogoError(
            f"{path} cannot be written ({error.strerror}). Close it in other programs, or choose another place.",
            f"{path}에 쓸 수 없습니다({error.strerror}). 다른 프로그램에서 닫거나 다른 위치를 고르세요.",
        ) from error
