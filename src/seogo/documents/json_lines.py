"""JSON Lines: one record on each line, with its text in one field."""

import json
from collections.abc import Iterator
from typing import Any

from seogo.documents.document import Document, Reading, Written
from seogo.documents.text import decode
from seogo.errors import SeogoError
from seogo.text.edits import Edits

Record = dict[str, Any]


def parse_records(source: str, text: str) -> Iterator[Record]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except ValueError:
            record = None
        if not isinstance(record, dict):
            raise SeogoError(
                f"{source}, line {number}: this is not a JSON object. Mend or remove the line.",
                f"{source}, {number}행: JSON 객체가 아닙니다. 그 행을 고치거나 지우세요.",
            )
        yield record


def read_json_lines(source: str, data: bytes, reading: Reading) -> Document:
    decoded = decode(source, data, reading.encoding)
    records, column = list(parse_records(source, decoded.text)), reading.column or "text"
    if not all(isinstance(record.get(column), str) for record in records):
        raise SeogoError(
            f"{source}: not every record has text in {column!r}. Name the field with --column.",
            f"{source}: {column!r} 필드에 글이 없는 레코드가 있습니다. --column으로 필드를 지정하세요.",
        )

    def write(edits: Edits) -> Written:
        lines, start = [], 0
        for record in records:
            text = record[column]
            result = edits.within(start, start + len(text)).apply(text)
            lines.append(json.dumps(record | {"result": result}, ensure_ascii=False) + "\n")
            start += len(text) + 1
        return decoded.encode("".join(lines))

    return Document(source, "".join(record[column] + "\n" for record in records), write, flowing=False)
