"""What a run has finished, so that the same command can resume it."""

import hashlib
import io
import pickle
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from seogo.documents.writing import save
from seogo.errors import SeogoError

NAME = ".seogo-progress"


class Journal:
    """A set of digests, each of the task, a name, a source and its result.

    A digest is noted before its result is written, and counts only if the files on disk give it again. So a run may
    stop anywhere, and a changed option, model, source or result is noticed.
    """

    def __init__(self, folder: Path, task: object) -> None:
        self._path, self._task = folder / NAME, _fingerprint(task)
        self._digests: set[bytes] = set()
        with suppress(OSError):
            self._digests.update(self._path.read_bytes().split())
        self.resuming = bool(self._digests)

    def digest(self, name: str, source: bytes, result: bytes) -> bytes:
        parts = (self._task, name.encode(errors="surrogatepass"), source, result)
        return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:32].encode()

    def __contains__(self, digest: bytes) -> bool:
        return digest in self._digests

    def note(self, digest: bytes) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as file:
                file.write(b"\n" + digest)
        except OSError as error:
            raise SeogoError(
                f"{self._path.parent} cannot be written ({error.strerror}). Free some space, or choose another place.",
                f"{self._path.parent}에 쓸 수 없습니다({error.strerror}). 공간을 비우거나 다른 위치를 고르세요.",
            ) from error

    def close(self, complete: bool) -> None:
        """After failures it is kept, so that only those files are tried again."""
        if complete:
            self._path.unlink(missing_ok=True)
        elif self._path.exists():
            save(self._path, b"\n".join(sorted(set(self._path.read_bytes().split()))))


def _fingerprint(task: object) -> bytes:
    """The task's options, and the state of the files that they name, such as a model."""

    class Describer(pickle.Pickler):
        def persistent_id(self, value: object) -> str | None:
            if isinstance(value, Path):
                files = [file for file in (value, *sorted(value.glob("*"))) if file.is_file()]
                return repr([(str(file.resolve()), file.stat().st_mtime_ns) for file in files])
            return repr(sorted(map(repr, value))) if isinstance(value, set | frozenset) else None

    described = io.BytesIO()
    Describer(described).dump((version("seogo"), task))
    return described.getvalue()
