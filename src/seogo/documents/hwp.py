"""HWP 5. Edits go into the paragraphs' own records, and every other record and stream is kept as it is."""

import re
import struct
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

import numpy as np
from hwpx.hwp5 import cfb, records
from hwpx.hwp5.errors import Hwp5Error
from hwpx.hwp5.reader import Hwp5File, read_hwp5
from hwpx.hwp5.records import Record

from seogo.documents import refusals
from seogo.documents.document import Document, Written
from seogo.documents.excerpt import Excerpt, Splices, require_same
from seogo.errors import SeogoError
from seogo.text.edits import Edits
from seogo.text.scripts import Positions, from_codes
from seogo.text.spans import spread

# A control in a paragraph's text takes eight UTF-16 units. Its id is stored backwards.
_CONTROL = re.compile(r"[\x01-\x09\x0b\x0c\x0e-\x17].{0,7}", re.DOTALL)
_RUBY, _COMMENT = b"tudt", b"tmct"
_DELETED = 17  # the kind of range tag that marks a tracked deletion
# What the controls of one unit read as. The rest are not text.
_CHARACTERS = {9: "\t", 10: "\n", 13: "\n", 24: "\xad", 30: "\xa0", 31: "\u2007"}
_PROTECTED = ("hwp5-password", "hwp5-distribution", "hwp5-drm")


def read_hwp(source: str, data: bytes) -> Document:
    file = _open(source, data)
    body = _Body(file)

    def write(edits: Edits) -> Written:
        if edits.markup:
            raise refusals.no_ruby(source)
        splices = body.excerpt.splices(body.excerpt.changes(edits))
        if not splices.texts:
            return Written(data)
        if "view_text" in file.notes:
            raise SeogoError(
                f"{source} tracks changes, and Seogo cannot write those into HWP. Save it as HWPX.",
                f"{source}: 변경 추적이 켜진 HWP 문서에는 쓸 수 없습니다. HWPX로 저장하세요.",
            )
        written = _rebuild(file, body.payloads(splices))
        require_same(source, _Body(_open(source, written)).excerpt.text, edits.apply(body.excerpt.text))
        return Written(written)

    return Document(source, body.excerpt.text, write, suffix=".hwp")


def _open(source: str, data: bytes) -> Hwp5File:
    try:
        return read_hwp5(data)
    except Hwp5Error as error:
        if error.code in _PROTECTED:
            raise refusals.protected(source) from error
        if error.code in ("hwp5-not-hwp5", "hwp5-version-unsupported"):
            raise refusals.unknown_format(source) from error
        raise refusals.damaged(source, error) from error


def _rebuild(file: Hwp5File, payloads: dict[int, bytes | None]) -> bytes:
    """The file with new payloads for some records, found by their `id`. None removes a record."""
    streams = dict(cfb.read_all_streams(file.compound))
    for number, section in enumerate(file.sections):
        data = records.serialize_records(
            record if payload is record.payload else replace(record, payload=payload)
            for record in section.records
            if (payload := payloads.get(id(record), record.payload)) is not None
        )
        streams[f"BodyText/Section{number}"] = records.deflate(data) if file.header.compressed else data
    root = file.compound.root
    return cfb.build_compound_file(
        streams.items(),
        storage_times=cfb.storage_times(file.compound),
        root_modified=root.modified,
        root_clsid=root.clsid,
    )


class _Body:
    """The stored texts of a document end to end, one character for each UTF-16 unit, and the excerpt that is read.

    A stored text is a paragraph's, or the base of a ruby, which lies in a record of its own.
    """

    def __init__(self, file: Hwp5File) -> None:
        self._holders: list[tuple[Record, Record]] = []
        texts = []
        for paragraph in _paragraphs([root for section in file.sections for root in section.roots]):
            for record in paragraph.children:
                if record.tag == records.PARA_TEXT or _is_control(record, _RUBY):
                    self._holders.append((paragraph, record))
                    # The spare unit keeps the end of one text apart from the start of the next.
                    texts.append(record.payload[_text_slice(record)] + b"\0\0")
        codes = np.frombuffer(b"".join(texts), dtype="<u2").astype(np.uint32)
        self._units = from_codes(codes)
        self._bounds = list(accumulate((len(text) // 2 for text in texts), initial=0))

        spans = np.array(list(self._spans()), dtype=np.int64).reshape(-1, 3)
        starts = spread(spans[:, 0], spans[:, 1])
        guarded = np.repeat(spans[:, 2], spans[:, 1] - spans[:, 0]).astype(bool)
        codes, ends = codes[starts], starts + 1
        pairs = np.flatnonzero((codes[:-1] >> 10 == 0x36) & (codes[1:] >> 10 == 0x37))
        codes[pairs] = 0x10000 + ((codes[pairs] & 0x3FF) << 10) + (codes[pairs + 1] & 0x3FF)
        ends[pairs] += 1
        ends[codes == ord("\t")] += 7
        controls = np.flatnonzero(codes < 32)
        codes[controls] = np.array([ord(_CHARACTERS.get(code, "\0")) for code in range(32)])[codes[controls]]
        kept = np.flatnonzero((codes != 0) & (codes >> 11 != 0x1B))
        newlines = codes[kept] == ord("\n")
        kept = kept[~(newlines & np.append(True, newlines[:-1]))]
        guarded |= codes == ord("\n")
        self.excerpt = Excerpt(from_codes(codes[kept]), starts[kept], ends[kept], guarded[kept])

    def _spans(self) -> Iterator[tuple[int, int, bool]]:
        """What is read, in order, and whether it is a ruby's base."""
        for number, (paragraph, record) in enumerate(self._holders):
            if record.tag != records.PARA_TEXT:
                continue
            offset, end = self._bounds[number : number + 2]
            gaps = [(match.start(), match.end()) for match in _CONTROL.finditer(self._units, offset, end)]
            gaps += [(offset + a, min(offset + b, end)) for a, b, tag in _ranges(paragraph) if tag >> 24 == _DELETED]
            start, ruby = offset, number + 1
            for first, last in sorted(gaps):
                if first >= start:
                    yield start, min(first + self._units.startswith("\t", first), end), False
                if self._units[first + 1 : first + 3].encode("utf-16-le", "surrogatepass") == _RUBY:
                    if ruby < len(self._holders) and self._holders[ruby][0] is paragraph:
                        yield self._bounds[ruby], self._bounds[ruby + 1], True
                    ruby += 1
                start = max(start, last)
            yield start, end, False

    def payloads(self, splices: Splices) -> dict[int, bytes | None]:
        starts, ends, texts = splices.in_order()
        encoded = [text.encode("utf-16-le") for text in texts]
        owners = np.searchsorted(self._bounds, starts, "right") - 1
        growth = np.fromiter(map(len, encoded), np.int64, len(encoded)) // 2 - (ends - starts)
        payloads: dict[int, bytes | None] = {}
        edited, firsts = np.unique(owners, return_index=True)
        for number, first, last in zip(
            edited.tolist(), firsts.tolist(), [*firsts[1:].tolist(), len(owners)], strict=True
        ):
            paragraph, record = self._holders[number]
            place, offset = _text_slice(record), self._bounds[number]
            old, pieces, position = record.payload[place], [], 0
            for start, end, new in zip(
                starts[first:last].data, ends[first:last].data, encoded[first:last], strict=True
            ):
                pieces += [old[position : 2 * (start - offset)], new]
                position = 2 * (end - offset)
            text = b"".join(pieces) + old[position:]
            header = bytearray(payloads.get(id(paragraph)) or paragraph.payload)
            if record.tag == records.PARA_TEXT:
                payloads[id(record)] = text
                _move_formatting(paragraph, header, ends[first:last] - offset, growth[first:last], payloads)
            else:
                payloads[id(record)] = _RUBY + struct.pack("<H", len(text) // 2) + text + record.payload[place.stop :]
            # Hancom Office overprints an edited paragraph that keeps its cached lines.
            payloads |= {id(child): None for child in paragraph.children if child.tag == records.PARA_LINE_SEG}
            header[16:18] = b"\0\0"
            payloads[id(paragraph)] = bytes(header)
        return payloads


def _move_formatting(
    paragraph: Record, header: bytearray, ends: Positions, growth: Positions, payloads: dict[int, bytes | None]
) -> None:
    """Bring the paragraph's length, its runs and its range tags into line with its new text."""
    shifts = [0, *accumulate(growth.tolist())]

    def moved(position: int) -> int:
        return position and position + shifts[ends.searchsorted(position, "right")]

    header[:4] = struct.pack("<I", int.from_bytes(header[:4], "little") + shifts[-1])
    for child in paragraph.children:
        if child.tag == records.PARA_CHAR_SHAPE:
            shapes = {moved(position): shape for position, shape in _rows(child, "<II")}
            payloads[id(child)] = b"".join(struct.pack("<II", *run) for run in shapes.items())
            header[12:14] = struct.pack("<H", len(shapes))
        elif child.tag == records.PARA_RANGE_TAG:
            ranges = _rows(child, "<III")
            payloads[id(child)] = b"".join(struct.pack("<III", moved(a), moved(b), tag) for a, b, tag in ranges)


def _paragraphs(roots: list[Record]) -> Iterator[Record]:
    """Each paragraph, then those of its tables and notes. Memos and hidden comments are left out."""
    stack = roots[::-1]
    while stack:
        record = stack.pop()
        if record.tag == records.PARA_HEADER:
            yield record
        if record.children and not _is_control(record, _COMMENT):
            tags = [child.tag for child in record.children] + [records.MEMO_LIST]
            stack += record.children[: tags.index(records.MEMO_LIST)][::-1]


def _is_control(record: Record, name: bytes) -> bool:
    return record.tag == records.CTRL_HEADER and record.payload.startswith(name)


def _text_slice(record: Record) -> slice:
    size = len(record.payload) // 2 * 2
    if record.tag == records.PARA_TEXT:
        return slice(0, size)
    return slice(6, min(size, 6 + 2 * int.from_bytes(record.payload[4:6], "little")))


def _ranges(paragraph: Record) -> list[tuple[int, ...]]:
    return [row for child in paragraph.children if child.tag == records.PARA_RANGE_TAG for row in _rows(child, "<III")]


def _rows(record: Record, layout: str) -> Iterator[tuple[int, ...]]:
    size = struct.calcsize(layout)
    return struct.iter_unpack(layout, record.payload[: len(record.payload) // size * size])
