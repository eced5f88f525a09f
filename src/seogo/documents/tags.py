"""A marked-up source cut into tags, kept as arrays. Parsers do not say where a text stood, which writing needs."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from xml.parsers import expat

import numpy as np

from seogo.documents import refusals
from seogo.text.scripts import Positions
from seogo.text.spans import Flags

CDATA_OPEN, CDATA_CLOSE = "<![CDATA[", "]]>"
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"}
_COMMENT = r"!--.*?(?:-->|\Z)"
_DOCTYPE = r"""!DOCTYPE[^\[>]*+(?:\[(?:<!--.*?-->|"[^"]*+"|'[^']*+'|[^\]])*+\]\s*)?>"""
# Each pattern has two groups: the whole tag, and its name with the slash of an end tag.
_TAGS = {
    "xml": rf"""(<(?:(/?[^\s/>!?]++)[^>"']*+(?:(?:"[^"]*+"|'[^']*+')[^>"']*+)*+>"""
    rf"|{_COMMENT}|!\[CDATA\[.*?\]\]>|\?.*?\?>|{_DOCTYPE}))",
    "html": rf"(?i)(<(?:{_COMMENT}|[!?][^>]*+>?"
    + "".join(rf"|{raw}(?=[\s>]).*?(?:</{raw}\s*>|\Z)" for raw in ("script", "style", "title", "textarea"))
    + r"|r[tp](?=[\s>]).*?(?:</r[tp]\s*>|(?=</ruby|<r[btp][\s>])|\Z)"
    + r"""|(/?[a-z][^\s/>]*+)(?:[^>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*+>?))""",
    # Sejong's transcribers also wrote [head] and [note].
    "loose": rf"(<{_COMMENT}|<{_DOCTYPE}|(?:<(?=[^\s<>][^<>\n]*+>)|\[(?=/?(?:head|note)\]))"
    r"(/?[^\s/<>\]]*+)(?:\]|[^<>\n]*+>))",
}


@dataclass(frozen=True)
class Tags:
    """`kinds` index `names`. `steps` are 1 for a start tag, -1 for an end tag, and 0 for anything else."""

    source: str
    starts: Positions
    ends: Positions
    names: list[str]
    kinds: Positions
    steps: Positions

    @classmethod
    def scan(cls, source: str, syntax: str) -> "Tags":
        parts = re.split(_TAGS[syntax], source, flags=re.DOTALL)
        written = parts[2::3]
        del parts[2::3]
        bounds = np.fromiter(map(len, parts), np.int64, len(parts)).cumsum()
        numbers = {name: number for number, name in enumerate(dict.fromkeys(written))}
        kinds = np.fromiter(map(numbers.__getitem__, written), np.int64, len(written))
        names = [(name or "").lstrip("/").rpartition(":")[2] for name in numbers]
        if syntax == "html":
            names = [name.lower() for name in names]
        steps = [
            0 if not name or (syntax == "html" and name in _VOID) else -1 if as_written[0] == "/" else 1
            for name, as_written in zip(names, numbers, strict=True)
        ]
        closed = np.frombuffer(source.encode("ascii", "replace"), np.uint8)[bounds[1::2] - 2] == ord("/")
        return cls(source, bounds[:-1:2], bounds[1::2], names, kinds, np.array(steps, dtype=np.int64)[kinds] * ~closed)

    def __getitem__(self, number: int) -> str:
        return self.source[self.starts[number] : self.ends[number]]

    def name(self, number: int) -> str:
        return self.names[int(self.kinds[number])]

    def named(self, names: Container[str]) -> Flags:
        return np.array([name in names for name in self.names], dtype=bool)[self.kinds]

    def elements(self, names: Container[str]) -> Iterator[tuple[int, int]]:
        """The numbers of the start and end tags of each element so named, in the order of their ends."""
        found = np.flatnonzero(self.named(names) & (self.steps != 0))
        unclosed: dict[str, list[int]] = {}
        for number, kind, step in zip(found.data, self.kinds[found].data, self.steps[found].data, strict=True):
            stack = unclosed.setdefault(self.names[kind], [])
            if step > 0:
                stack.append(number)
            elif stack:
                yield stack.pop(), number


def check_xml(name: str, source: str) -> dict[str, str]:
    """Refuse XML that is not well formed, and return the entities that it declares. Nothing is fetched or expanded."""
    entities: dict[str, str] = {}

    def declare(entity: str, parameter: bool, value: str | None, *_: object) -> None:
        if value and not parameter:
            entities.setdefault(entity, value)

    parser = expat.ParserCreate("utf-8")
    parser.EntityDeclHandler = declare
    # Having once had a default handler, expat no longer expands entities in content.
    parser.DefaultHandler = None
    try:
        parser.Parse(source.lstrip(), True)
    except expat.ExpatError as error:
        raise refusals.damaged(name, error) from error
    return entities
