"""Where a command's result goes: to standard output, or whole into a file that is none of its inputs."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path


def protect(output: Path | None, inputs: Iterable[Path | None] | None) -> None:
    from seogo.documents import require_new_output

    require_new_output(output, filter(None, inputs or ()))


@contextmanager
def stream(output: Path | None) -> Iterator[Callable[[Iterable[str]], None]]:
    """A function that writes pieces of text. A file is compressed as its name says."""
    from seogo.documents.packing import packing
    from seogo.text.files import write_atomically

    if output is None:
        yield sys.stdout.writelines
        return
    with write_atomically(output) as file, packing(output.name, file) as packed:
        yield lambda texts: packed.writelines(text.encode(errors="backslashreplace") for text in texts)


def write_text(output: Path | None, texts: Iterable[str]) -> None:
    with stream(output) as write:
        write(texts)


def write_bytes(output: Path | None, data: bytes) -> None:
    from seogo.documents.writing import save

    if output is None:
        sys.stdout.buffer.write(data)
    else:
        save(output, data)
