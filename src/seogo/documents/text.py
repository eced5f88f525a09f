"""Plain text, in the encodings that East Asian scholars meet."""

import codecs
import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import charset_normalizer

from seogo.documents.document import Document, Written
from seogo.documents.refusals import unknown_format
from seogo.errors import Message, SeogoError

ENCODINGS = ["utf_8", "utf_16", "cp949", "cp932", "cp1252"]
MAX_CHAOS = 0.2  # the library's own default
BOM = "\ufeff"


@dataclass(frozen=True)
class Decoded:
    source: str
    text: str
    encoding: str
    bom: str = ""

    def encode(self, text: str, redeclare: Callable[[str], str] = str) -> Written:
        """In the source's encoding or, where that cannot hold the text, in UTF-8 with a BOM.

        `redeclare` makes a text that names its own encoding say UTF-8.
        """
        with suppress(UnicodeError):
            data = (self.bom + text).encode(self.encoding)
            # CP932 swaps some characters for look-alikes instead of refusing them.
            if self.encoding.startswith("utf") or data.decode(self.encoding) == self.bom + text:
                return Written(data)
        notice = Message(
            f"{self.encoding.upper()} cannot hold the result, which is therefore in UTF-8.",
            f"결과를 {self.encoding.upper()} 인코딩으로 적을 수 없어 UTF-8로 저장했습니다.",
        )
        return Written(redeclare(text).encode("utf_8_sig"), (notice,))


def decode(source: str, data: bytes, encoding: str | None) -> Decoded:
    """An encoding that the user names is applied strictly."""
    try:
        name = codecs.lookup(encoding or _detect(source, data)).name
        if name == "utf-16":
            name = "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
        # What people call EUC-KR and Shift JIS are Windows' supersets of them.
        name = {"utf-8-sig": "utf-8", "euc_kr": "cp949", "shift_jis": "cp932"}.get(name, name)
        text = data.decode(name)
    except LookupError as error:
        raise SeogoError(
            f"{encoding!r} is not a known encoding. Try utf-8, utf-16, cp949 or cp932.",
            f"{encoding!r} 인코딩은 없습니다. utf-8, utf-16, cp949, cp932 등을 쓰세요.",
        ) from error
    except UnicodeError as error:
        place = getattr(error, "start", 0)
        raise SeogoError(
            f"{source}, byte {place}: this is not {name} text. Name the right encoding with --encoding.",
            f"{source}, {place}번째 바이트: {name} 인코딩이 아닙니다. --encoding으로 맞는 인코딩을 지정하세요.",
        ) from error
    if "\0" in text:
        raise unknown_format(source)
    return Decoded(source, text.removeprefix(BOM), name, BOM if text.startswith(BOM) else "")


def _detect(source: str, data: bytes) -> str:
    matches = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    # Rare characters make a text look like chaos, but hardly anything is valid Unicode by chance.
    likely = [match for match in matches if match.encoding.startswith("utf") or match.chaos < MAX_CHAOS]
    best = min(likely, key=lambda match: not match.encoding.startswith("utf"), default=None)
    if best is None:
        raise SeogoError(
            f"{source} is neither a known kind of document nor whole text in a known encoding. "
            "If it is text, name its encoding with --encoding.",
            f"{source}: 형식이나 인코딩을 알 수 없거나 잘린 파일입니다. 텍스트라면 --encoding으로 인코딩을 지정하세요.",
        )
    return best.encoding


def with_newlines(text: str) -> str:
    """Lone carriage returns as line feeds. No character moves, so spans hold for both texts."""
    return re.sub("\r(?!\r?\n)", "\n", text) if "\r" in text else text


def read_text(decoded: Decoded) -> Document:
    return Document(
        decoded.source, with_newlines(decoded.text), lambda edits: decoded.encode(edits.apply(decoded.text))
    )
