"""From paths or bytes to documents."""

import gzip
import lzma
from collections.abc import Iterable
from pathlib import Path

from seogo.documents.document import Document, Reading
from seogo.documents.json_lines import Record, parse_records, read_json_lines
from seogo.documents.text import decode, read_text
from seogo.errors import SeogoError


def find_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, and those in the folders named."""
    files = []
    for path in paths:
        files += sorted(p for p in path.rglob("*") if p.is_file()) if path.is_dir() else [path]
    return files


def parse_document(source: str, data: bytes, reading: Reading | None = None) -> Document:
    reader = read_json_lines if ".jsonl" in source.lower() else read_text
    return reader(source, data, reading or Reading())


def read_document(path: Path, reading: Reading | None = None) -> Document:
    return parse_document(str(path), _read_bytes(path), reading)


def read_records(path: Path, reading: Reading | None = None) -> list[Record]:
    """A file's records, for training and evaluation. Any other document is one record with `text`."""
    if ".jsonl" not in path.name.lower():
        return [{"text": read_document(path, reading).text}]
    text = decode(str(path), _read_bytes(path), reading and reading.encoding).text
    return list(parse_records(str(path), text))


def _read_bytes(path: Path) -> bytes:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise SeogoError(
            f"{path} cannot be read ({error.strerror}). Check the path.",
            f"{path}을(를) 읽을 수 없습니다({error.strerror}). 경로를 확인하세요.",
        ) from error
    unpack = {".xz": lzma.decompress, ".gz": gzip.decompress}.get(path.suffix)
    return unpack(data) if unpack else data
