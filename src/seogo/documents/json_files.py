"""JSON and JSON Lines. A result field is spliced in after the source field, so that every other byte stays."""

import json
import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Any

import numpy as np

from seogo.documents import refusals
from seogo.documents.document import Document, Record, Written
from seogo.documents.table import column_document, find_column, fold, result_column, wanted_names
from seogo.documents.text import Decoded
from seogo.errors import SeogoError

_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_TEXTS = rf"{_STRING}|\[\s*+{_STRING}(?:\s*+,\s*+{_STRING})*+\s*+\]"
# A key with its value if that is text or a list of texts; any other string; or a bracket.
_TOKEN = re.compile(rf"({_STRING})(?:(\s*+:\s*+)({_TEXTS})?)?|[\[\]{{}}]")
_LINE = re.compile(r"(?=.|\n)([^\r\n]*+)(?:\r{0,2}\n|\r)?")


def _values(decoded: Decoded, lines: bool, keep: Callable[[Any], Any]) -> list[Any]:
    """What to `keep` of JSON's one value, or of each line of JSON Lines. Either may be named as the other."""
    try:
        if not lines:
            with suppress(_SeveralValuesError):
                return [keep(_parse(decoded.source, decoded.text, 1))]
        try:
            numbered = enumerate((line[1] for line in _LINE.finditer(decoded.text)), 1)
            return [keep(_parse(decoded.source, line, number)) for number, line in numbered if line.strip()]
        except SeogoError:
            with suppress(ValueError):
                return [keep(json.loads(decoded.text))]
            raise
    except RecursionError as error:
        raise refusals.too_deep(decoded.source) from error


class _SeveralValuesError(SeogoError):
    pass


def _parse(source: str, text: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        line, cause = first_line + getattr(error, "lineno", 1) - 1, getattr(error, "msg", "a number is too long")
        raise (_SeveralValuesError if cause == "Extra data" else SeogoError)(
            f"{source}, line {line}: this is not valid JSON ({cause}). Mend the line, or export the file again.",
            f"{source}, {line}행: 올바른 JSON이 아닙니다({cause}). 그 행을 고치거나 파일을 다시 내보내세요.",
        ) from error


def json_records(decoded: Decoded, lines: bool) -> list[Record]:
    """The objects of a file: its lines, its list, or the one list of objects that it wraps."""
    values = _values(decoded, lines, lambda value: value)
    if len(values) == 1 and isinstance(values[0], dict) and not lines:
        lists = [value for value in values[0].values() if isinstance(value, list) and value]
        if len(lists) == 1 and isinstance(lists[0][0], dict) and "text" not in values[0]:
            values = lists
    if len(values) == 1 and isinstance(values[0], list):
        values = [{"text": value} if isinstance(value, str) else value for value in values[0]]
    for number, value in enumerate(values, 1):
        if not isinstance(value, dict):
            raise SeogoError(
                f"{decoded.source}, record {number}: this is not a JSON object. Mend or remove it.",
                f"{decoded.source}, {number}번째 레코드: JSON 객체가 아닙니다. 고치거나 지우세요.",
            )
    return values


def read_json(decoded: Decoded, lines: bool, column: str | None) -> Document:
    source, text = decoded.source, decoded.text
    count = len(_values(decoded, lines, type))
    suffix = ".jsonl" if lines or count > 1 else ".json"
    if not count or re.fullmatch(rf"\s*+(?:{_TEXTS}|\[\s*\])\s*", text):
        return _read_strings(decoded, suffix)
    keys, fields = _fields(decoded, column)
    sources = [json.loads(field[3]) for field in _matches(text, fields)]
    cells = [cell for value in sources for cell in ([value] if isinstance(value, str) else value)]
    key = result_column(keys)

    def store(results: list[str]) -> Written:
        remaining = iter(results)
        added = [next(remaining) if isinstance(old, str) else list(islice(remaining, len(old))) for old in sources]
        result = replace(decoded, text="".join(_with_fields(text, _matches(text, fields), key, added)))
        read_back = (json.loads(field[3]) for field in _matches(result.text, _fields(result, key)[1]))
        if any(found != wanted for found, wanted in zip_longest(read_back, added)):
            raise refusals.not_written(source)
        return decoded.encode(result.text)

    return _checked(column_document(source, cells, store, suffix))


def _with_fields(text: str, fields: Iterable[re.Match[str]], key: str, values: list[Any]) -> Iterator[str]:
    """The source in pieces, with a new field after each of `fields`, laid out like it."""
    encode, position = json.JSONEncoder(ensure_ascii=text.isascii()).encode, 0
    for field, value in zip(fields, values, strict=True):
        before = text[max(field.start() - 200, 0) : field.start()]
        indent = before[len(before.rstrip()) :] or field[2].partition(":")[2]
        yield f'{text[position : field.end()]},{indent}"{key}"{field[2]}{encode(value)}'
        position = field.end()
    yield text[position:]


def _read_strings(decoded: Decoded, suffix: str) -> Document:
    """A bare list of texts has no place for a result field, so each text is replaced."""
    cells = [json.loads(string) for string in re.findall(_STRING, decoded.text)]

    def store(results: list[str]) -> Written:
        encoded = map(json.JSONEncoder(ensure_ascii=decoded.text.isascii()).encode, results)
        return decoded.encode(re.sub(_STRING, lambda _: next(encoded), decoded.text))

    return _checked(column_document(decoded.source, cells, store, suffix))


def _checked(document: Document) -> Document:
    if half := re.search("[\ud800-\udfff]", document.text):
        raise refusals.damaged(document.source, f"\\u{ord(half[0]):04x}")
    return document


def _fields(decoded: Decoded, column: str | None) -> tuple[list[str], list[int]]:
    """Every key, and where the wanted fields start. Of fields so named, only the outermost are taken."""
    # For each key, the depth and start of each field that holds text. A large file has millions.
    found: dict[str, array[int]] = defaultdict(lambda: array("q"))
    for depth, match in _keys(decoded):
        found[match[1]].extend((depth, match.start()) if match[3] else ())
    by_name: dict[str, array[int]] = defaultdict(lambda: array("q"))
    for written, fields in found.items():
        by_name[json.loads(written)] += fields
    textual = [name for name, fields in by_name.items() if fields]
    only = textual[0] if len(textual) == 1 and fold(textual[0]) not in wanted_names(None) else None
    depths, starts = np.reshape(by_name[textual[find_column(decoded.source, textual, column or only)]], (-1, 2)).T
    return list(by_name), sorted(starts[depths == depths.min()].tolist())


def _matches(text: str, starts: list[int]) -> Iterator[re.Match[str]]:
    return filter(None, (_TOKEN.match(text, start) for start in starts))


def _keys(decoded: Decoded) -> Iterator[tuple[int, re.Match[str]]]:
    depth = 0
    for match in _TOKEN.finditer(decoded.text):
        if match[2]:
            yield depth, match
        elif not match[1]:
            depth += 1 if match[0] in "[{" else -1
            if depth > refusals.MAX_DEPTH:
                raise refusals.too_deep(decoded.source)
