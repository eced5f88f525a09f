"""DOCX and HWPX: zip packages of XML, where a sentence may be cut into any number of runs."""

import re
from collections.abc import Callable

import numpy as np

from seogo.documents import refusals
from seogo.documents.dialects import DOCX, HWPX, Dialect
from seogo.documents.document import Document, Written
from seogo.documents.excerpt import Splices, require_same
from seogo.documents.markup import Markup
from seogo.documents.packing import Package
from seogo.text.edits import Edits

_DOCX_PARTS = ("document", "footnotes", "endnotes", "header", "footer")


def read_docx(package: Package) -> Document:
    names = [name for part in _DOCX_PARTS for name in _numbered(package, f"word/{part}")]
    return _read(package, names, DOCX, ".docx", _keep_spaces)


def read_hwpx(package: Package) -> Document:
    if b"encryption-data" in package.parts.get("META-INF/manifest.xml", b""):
        raise refusals.protected(package.source)
    return _read(package, _numbered(package, "Contents/section"), HWPX, ".hwpx", _drop_layout)


def _numbered(package: Package, stem: str) -> list[str]:
    names = [name for name in package.parts if re.fullmatch(stem + r"\d*\.xml", name)]
    return sorted(names, key=lambda name: (len(name), name))


def _read(
    package: Package, names: list[str], dialect: Dialect, suffix: str, finish: Callable[[Markup, Splices], str]
) -> Document:
    source = package.source
    parts = {name: Markup.read(source, package.text(name), dialect) for name in names}
    text = "".join(part.excerpt.text for part in parts.values())

    def write(edits: Edits) -> Written:
        if edits.markup:
            raise refusals.no_ruby(source)
        rewritten, start = {}, 0
        for name, part in parts.items():
            size = len(part.excerpt.text)
            splices = part.splices(edits.within(start, start + size - 1))
            if splices.texts:
                rewritten[name] = finish(part, splices)
            start += size
        data = package.replacing(rewritten)
        stored = Package(source, data)
        read_back = (Markup.read(source, stored.text(name), dialect).excerpt.text for name in names)
        require_same(source, "".join(read_back), edits.apply(text))
        return Written(data)

    return Document(source, text, write, suffix=suffix)


def _keep_spaces(part: Markup, splices: Splices) -> str:
    """Word drops a space at the edge of a run unless it is told not to."""
    result = splices.apply(part.tags.source)
    return re.sub(r"<(\w+:t)>(?= |[^<]*+(?<= ))", r'<\1 xml:space="preserve">', result)


def _drop_layout(part: Markup, splices: Splices) -> str:
    """Hancom Office overprints an edited paragraph that keeps its cached lines."""
    tags = part.tags
    paragraphs = np.array(sorted(tags.elements({"p"})), dtype=np.int64).reshape(-1, 2)
    owners = np.zeros(len(tags.starts), dtype=np.int64)
    for number, (first, last) in enumerate(paragraphs.tolist(), 1):
        owners[first:last] = number
    edited = set(owners[tags.starts.searchsorted(splices.starts) - 1].tolist())
    caches = [
        (tags.starts[first], tags.ends[last], "")
        for first, last in tags.elements({"linesegarray"})
        if owners[first] in edited
    ]
    return splices.joined(Splices.of(caches)).apply(tags.source)
