"""The limits, and the errors that several formats share."""

from seogo.errors import SeogoError

MAX_BYTES = 512 * 2**20  # of a file, and again of what it unpacks to
MAX_DEPTH = 200
MAX_CELLS = 50_000_000


def too_large(source: str) -> SeogoError:
    limit = MAX_BYTES // 2**20
    return SeogoError(
        f"{source} is over the limit of {limit} MB, packed or unpacked. Split it into smaller files.",
        f"{source}: 파일 또는 압축을 푼 크기가 한도({limit} MB)를 넘습니다. 더 작은 파일로 나누세요.",
    )


def too_deep(source: str) -> SeogoError:
    return SeogoError(
        f"{source} is nested more than {MAX_DEPTH} levels deep. Export it again in a flatter form.",
        f"{source}: 중첩이 {MAX_DEPTH}단계를 넘습니다. 더 단순한 구조로 다시 내보내세요.",
    )


def damaged(source: str, detail: object) -> SeogoError:
    cause = " ".join(str(detail).split()).rstrip(".")[:200]
    return SeogoError(
        f"{source} is damaged or cut short ({cause}). Save or download it again.",
        f"{source}: 파일이 손상되었거나 중간에 잘렸습니다({cause}). 다시 저장하거나 내려받으세요.",
    )


def protected(source: str) -> SeogoError:
    return SeogoError(
        f"{source} is protected by a password or encryption. Save a copy without the protection.",
        f"{source}: 암호가 걸렸거나 배포용·보안 문서입니다. 보호를 해제한 사본을 저장하세요.",
    )


def unknown_format(source: str) -> SeogoError:
    formats = "text, CSV, xlsx, JSON, HWP 5, HWPX, DOCX, HTML, XML, PDF"
    return SeogoError(
        f"{source} is in a format that Seogo does not read. Unpack it, or save it as one of: {formats}.",
        f"{source}: 읽을 수 없는 형식입니다. 압축을 풀거나 다음 형식으로 저장하세요: {formats}.",
    )


def no_ruby(source: str) -> SeogoError:
    return SeogoError(
        f"{source}: ruby can be written only into plain text and HTML. Choose a style without ruby.",
        f"{source}: 루비는 일반 텍스트와 HTML에만 쓸 수 있습니다. 루비가 아닌 표기 방식을 고르세요.",
    )


def not_written(source: str) -> SeogoError:
    return SeogoError(
        f"{source}: the result did not read back as it should, so nothing was written. Write to a .txt file instead.",
        f"{source}: 결과를 다시 읽어 검사했더니 맞지 않아 저장하지 않았습니다. .txt 파일로 저장해 보세요.",
    )


def too_many_cells(source: str) -> SeogoError:
    return SeogoError(
        f"{source} spans more than {MAX_CELLS:,} cells. Delete stray rows and columns, or split it.",
        f"{source}: 표의 범위가 {MAX_CELLS:,}칸을 넘습니다. 불필요한 행과 열을 지우거나 파일을 나누세요.",
    )


def not_a_table(source: str) -> SeogoError:
    return SeogoError(
        f"{source} is not a table. Save it as CSV, TSV, xlsx or JSON.",
        f"{source}: 표 형식이 아닙니다. CSV, TSV, xlsx, JSON 가운데 하나로 저장하세요.",
    )


def not_as_named(source: str) -> SeogoError:
    return SeogoError(
        f"{source} is not what its name says: it is empty, damaged, encrypted or misnamed. Open it and save it again.",
        f"{source}: 내용이 확장자와 맞지 않습니다. 손상되었거나 보안이 걸렸을 수 있습니다. 열어서 다시 저장하세요.",
    )
