"""PDF with a text layer. It is read, and its result is plain text."""

import ctypes
import threading
from contextlib import closing

import numpy as np
import pypdfium2
from pypdfium2 import raw

from seogo.documents import refusals
from seogo.documents.document import Document, Written
from seogo.documents.page_layout import Line, read_lines
from seogo.documents.paragraphs import join_lines
from seogo.errors import Message, SeogoError
from seogo.text.scripts import to_codes

_PDFIUM = threading.Lock()  # it must never be called from two threads at once
# PDFium reports a hyphen at the end of a line as one of these.
_HYPHENS = (0x02, 0xFFFE)


def read_pdf(source: str, data: bytes) -> Document:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as file:
            pages = [_lines(page) for page in file]
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise refusals.protected(source) from error
        raise refusals.damaged(source, error) from error
    if not any(pages):
        raise SeogoError(
            f"{source} has no text layer: it is probably a scan. Run it through OCR first.",
            f"{source}: 글자 정보가 없는 PDF입니다. 스캔본이라면 먼저 문자 인식(OCR)을 하세요.",
        )
    notices = []
    if blank := sum(not lines for lines in pages):
        notices.append(
            Message(
                f"{blank} of {len(pages)} pages have no text layer, and were not read.",
                f"{len(pages)}쪽 가운데 {blank}쪽은 글자 정보가 없어 읽지 못했습니다.",
            )
        )
    text, page_starts = join_lines(pages)
    return Document(
        source,
        text,
        lambda edits: Written(edits.apply(text).encode()),
        notices=tuple(notices),
        page_starts=page_starts,
    )


def _lines(page: pypdfium2.PdfPage) -> list[Line]:
    with closing(page), closing(page.get_textpage()) as layer:
        handle, count = layer.raw, layer.count_chars()
        codes = to_codes(layer.get_text_range()).copy()
        if len(codes) != count:
            codes = np.array([raw.FPDFText_GetUnicode(handle, index) for index in range(count)], dtype=np.uint32)
        codes[np.isin(codes, _HYPHENS)] = ord("-")
        boxes = (raw.FS_RECTF * count)()
        for index in np.flatnonzero(codes > ord(" ")).data:
            raw.FPDFText_GetLooseCharBox(handle, index, boxes[index])
    return read_lines(codes, np.frombuffer(boxes, dtype=ctypes.c_float).reshape(-1, 4))
