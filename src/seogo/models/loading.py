"""Each job's model, loaded once in a process."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Generic, TypeVar

from seogo.models.folder import MANIFEST, Model, open_model

Loaded = TypeVar("Loaded")


class Loader(Generic[Loaded]):
    """Gives what `build` makes of a folder, or of the bundled model. A folder that was trained anew is read again."""

    def __init__(self, job: str, build: Callable[[Model], Loaded]) -> None:
        self._job = job
        self._cached = lru_cache(maxsize=4)(lambda folder, _manifest: build(open_model(job, folder)))

    def __call__(self, path: str | Path | None = None) -> Loaded:
        if path is None:
            return self._cached(None, b"")
        folder = open_model(self._job, path).path.resolve()
        return self._cached(folder, (folder / MANIFEST).read_bytes())
