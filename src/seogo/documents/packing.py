"""Files on disk, gzip and xz, and the zip packages of office formats, all within the size limit."""

import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from pathlib import Path, PurePath
from typing import BinaryIO

from seogo.documents import refusals
from seogo.errors import SeogoError

PACKED_SUFFIXES = (".gz", ".xz")
ZIP = b"PK\x03\x04"


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > refusals.MAX_BYTES:
            raise refusals.too_large(str(path))
        with path.open("rb") as file:
            return read_stream(str(path), file)
    except OSError as error:
        raise SeogoError(
            f"{path} cannot be read ({error.strerror}). Check the path, and close it in other programs.",
            f"{path}: 읽을 수 없습니다({error.strerror}). 경로를 확인하고, 다른 프로그램에서 열려 있으면 닫으세요.",
        ) from error


def read_stream(source: str, file: BinaryIO | io.BufferedIOBase) -> bytes:
    blocks, size = [], 0
    while block := file.read(2**22):
        blocks.append(block)
        size += len(block)
        if size > refusals.MAX_BYTES:
            raise refusals.too_large(source)
    return b"".join(blocks)


def unpack(source: str, data: bytes) -> bytes:
    if len(data) > refusals.MAX_BYTES:
        raise refusals.too_large(source)
    try:
        if data.startswith(b"\x1f\x8b"):
            return read_stream(source, gzip.GzipFile(fileobj=io.BytesIO(data)))
        if data.startswith(b"\xfd7zXZ\0"):
            return read_stream(source, lzma.LZMAFile(io.BytesIO(data)))
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise refusals.damaged(source, error) from error
    return data


def pack(name: str, data: bytes) -> bytes:
    written = io.BytesIO()
    with packing(name, written) as file:
        file.write(data)
    return written.getvalue()


def packing(name: str, file: BinaryIO) -> AbstractContextManager[BinaryIO | io.BufferedIOBase]:
    """Compress as the name says. The same data always gives the same bytes."""
    match PurePath(name).suffix.lower():
        case ".gz":
            return gzip.GzipFile("", "wb", compresslevel=3, fileobj=file, mtime=0)
        case ".xz":
            # Higher presets take longer than the job itself.
            return lzma.LZMAFile(file, "wb", preset=0)
    return nullcontext(file)


def suffix_of(name: str) -> str:
    """The suffix in lower case, under any compression: `.csv` for `Titles.CSV.xz`."""
    path = PurePath(name.lower())
    return PurePath(path.stem).suffix if path.suffix in PACKED_SUFFIXES else path.suffix


class Package:
    """The parts of a zip file."""

    def __init__(self, source: str, data: bytes) -> None:
        self.source = source
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                self._entries = archive.infolist()
                self._check()
                self.parts = {entry.filename: archive.open(entry).read(entry.file_size) for entry in self._entries}
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
            raise refusals.damaged(source, error) from error

    def _check(self) -> None:
        if sum(entry.file_size for entry in self._entries) > refusals.MAX_BYTES:
            raise refusals.too_large(self.source)
        if any(entry.flag_bits & 1 for entry in self._entries):
            raise refusals.protected(self.source)
        if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in self._entries):
            raise refusals.unknown_format(self.source)

    def text(self, name: str) -> str:
        try:
            return self.parts[name].decode()
        except (KeyError, UnicodeError) as error:
            raise refusals.damaged(self.source, name) from error

    def replacing(self, texts: Mapping[str, str]) -> bytes:
        """The same package, in the same order and with the same dates, with some parts rewritten."""
        written = io.BytesIO()
        with zipfile.ZipFile(written, "w") as archive:
            for entry in self._entries:
                name = entry.filename
                archive.writestr(copy(entry), texts[name].encode() if name in texts else self.parts[name], None, 3)
        return written.getvalue()
