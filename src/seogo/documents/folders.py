"""The files in a folder."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from seogo.errors import SeogoError

_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")


def find_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, and those in the folders named."""
    return [file for path in paths for file in (walk(path) if path.is_dir() else [path])]


def walk(folder: Path, leaving: Path | None = None) -> Iterator[Path]:
    """In order of name, without hidden files, backups, office programs' lock files, or the folder `leaving`."""

    def refuse(error: OSError) -> None:
        raise SeogoError(
            f"{error.filename} cannot be listed ({error.strerror}). Check its permissions.",
            f"{error.filename}: 폴더를 열 수 없습니다({error.strerror}). 권한을 확인하세요.",
        ) from error

    left = leaving and leaving.resolve()
    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in _wanted(folders) if Path(parent, name).resolve() != left]
        yield from (Path(parent, name) for name in _wanted(files))


def _wanted(names: list[str]) -> list[str]:
    return sorted(
        name
        for name in names
        if not name.startswith((".", "~$")) and not name.endswith(".bak") and name.lower() not in _CLUTTER
    )
