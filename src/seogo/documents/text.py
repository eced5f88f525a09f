"""Plain text, in the encodings that East Asian scholars meet."""

import re
from dataclasses import dataclass

import charset_normalizer

from seogo.documents.document import Document, Reading, Written
from seogo.errors import Message, SeogoError

ENCODINGS = ["utf_8", "utf_16", "cp949", "cp932", "cp1252"]


@dataclass(frozen=True)
class Decoded:
    source: str
    text: str
    encoding: str

    def encode(self, text: str) -> Written:
        """In the source's encoding or, where that cannot hold the text, in UTF-8 with a BOM."""
        try:
            return Written(text.encode(self.encoding))
        except UnicodeEncodeError:
            notice = Message(
                f"{self.source}: {self.encoding} cannot hold the result, which is therefore in UTF-8.",
                f"{self.source}: 결과를 {self.encoding}(으)로 적을 수 없어 UTF-8로 저장했습니다.",
            )
            return Written(text.encode("utf_8_sig"), (notice,))


def decode(source: str, data: bytes, encoding: str | None) -> Decoded:
    best = charset_normalizer.from_bytes(data, cp_isolation=[encoding] if encoding else ENCODINGS).best()
    if best is None:
        raise SeogoError(
            f"{source} is not text in a known encoding. Name its encoding with --encoding.",
            f"{source}은(는) 알 수 없는 인코딩입니다. --encoding으로 인코딩을 지정하세요.",
        )
    return Decoded(source, str(best), "utf_8_sig" if best.bom and best.encoding == "utf_8" else best.encoding)


def read_text(source: str, data: bytes, reading: Reading) -> Document:
    decoded = decode(source, data, reading.encoding)
    text = re.sub("\r(?!\n)", "\n", decoded.text)
    return Document(source, text, lambda edits: decoded.encode(edits.apply(decoded.text)))
