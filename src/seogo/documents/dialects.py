"""What the tags of each kind of markup mean for reading. A tag that is not listed is inline."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

Names = frozenset[str]


def _names(listed: str) -> Names:
    return frozenset(listed.split())


@dataclass(frozen=True)
class Dialect:
    """Names are local, without a prefix."""

    syntax: Literal["xml", "html", "loose"] = "xml"
    # Where there are any, only the text inside these elements is read.
    containers: Names = frozenset()
    blocks: Names = frozenset()
    # The apparatus. `hidden_if` is asked about an element's start tag.
    hidden: Names = frozenset()
    hidden_if: Mapping[str, Callable[[str], object]] = field(default_factory=dict)
    # Text that interrupts a passage, such as the author's own notes. It is read after that passage.
    asides: Names = frozenset()
    # Empty elements that stand for a character.
    characters: Mapping[str, str] = field(default_factory=dict)
    # Pairs of empty elements, with hidden text between them.
    milestones: Mapping[str, str] = field(default_factory=dict)
    spaced: Names = frozenset()
    preformatted: Names = frozenset()
    ruby_bases: Names = frozenset()
    # Whether a line break in the source ends a passage.
    lines: bool = False
    # Whether a mark after a tagged name belongs outside the tags. In a word processor, all text is inside a run.
    marks_outside: bool = True
    marks_as_pc: bool = False


def _attribute(name: str, value: str) -> Callable[[str], object]:
    return re.compile(rf"""\s{name}\s*=\s*["'](?:{value})""").search


def _unless(test: Callable[[str], object]) -> Callable[[str], object]:
    return lambda tag: not test(tag)


GETA = "〓"
_translation = _attribute("type", "trans|번역|국역|현대")

NIKH = Dialect(
    containers=_names("content"),
    blocks=_names("content paragraph br tr td th item"),
    hidden=_names("front back noteTitle illustration image"),
    hidden_if={"annotation": _unless(_attribute("type", "원주|원문주|세주"))},
    asides=_names("annotation"),
    characters={"newChar": GETA},
)
ITKC = Dialect(
    containers=_names("내용"),
    blocks=_names("내용 단락 단락제목 br tr td th"),
    hidden=_names("메타정보 연계정보 주석정보 주석 교감주 역주 삽화"),
    asides=_names("원주"),
    characters={"imghj": GETA, "신출자": GETA},
)
TEI = Dialect(
    containers=_names("text"),
    blocks=_names("text div p ab head l lg byline item cell juan trailer opener closer dateline speaker label entry"),
    hidden=_names("teiHeader front back rdg del fw mulu docNumber figDesc desc rt reg expan corr"),
    hidden_if={"note": _unless(_attribute("place", "inline|interlinear")), "div": _translation, "p": _translation},
    asides=_names("note"),
    characters={"g": GETA, "gap": GETA, "caesura": "\u3000"},
    marks_as_pc=True,
)
NIKL = Dialect(
    blocks=_names("sent mark c envelop p head title"),
    hidden=_names("meta teiHeader writer adressee addressee"),
    hidden_if={"sent": lambda tag: _translation(tag) or _attribute("lang", "mod|pho")(tag)},
    spaced=_names("g m s"),
)
JANGSEOGAK = Dialect(blocks=_names("title p br cover item"), hidden=_names("addinfo note trans"))
# Sejong's files look like TEI, but are seldom well formed.
SEJONG = Dialect("loose", blocks=_names("p head s l"), hidden=_names("teiHeader"), asides=_names("note"), lines=True)
# In some copies the header's outer tags were stripped, and its fields stand bare.
BARE_SEJONG = replace(
    SEJONG,
    hidden=_names(
        "title author sponsor date extent distributor idno availability pubPlace publisher creation catRef "
        "language resp name"
    ),
)
HTML = Dialect(
    "html",
    blocks=_names(
        "address article aside blockquote body br caption center dd details div dl dt fieldset figcaption figure "
        "form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th tr ul"
    ),
    hidden=_names("nav footer template noscript select button svg math del code"),
    preformatted=_names("pre"),
)
DOCX = Dialect(
    containers=_names("t"),
    blocks=_names("p br cr"),
    hidden=_names("del moveFrom tabs rt oMath Fallback"),
    asides=_names("txbxContent"),
    characters={"tab": "\t", "noBreakHyphen": "\u2011"},
    ruby_bases=_names("rubyBase"),
    marks_outside=False,
)
HWPX = Dialect(
    containers=_names("t mainText"),
    blocks=_names("p lineBreak"),
    hidden=_names("memogroup hiddenComment fieldBegin"),
    asides=_names("subList"),
    characters={"tab": "\t", "nbSpace": "\xa0", "fwSpace": "\u2007", "hyphen": "\xad"},
    milestones={"deleteBegin": "deleteEnd"},
    ruby_bases=_names("mainText"),
    marks_outside=False,
)

_ROOTS = {
    r"level\d": NIKH,
    r"아이템|레벨\d": ITKC,
    r"(?:\w+:)?(?:TEI|teiCorpus)": TEI,
    r"(?i:tei\.2)|teiHeader": SEJONG,
}
_OPENING = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+<([^\s/<>]+)", re.S | re.I)
_LEAF = re.compile(r"\s*<[^<>\s=]*\d[abㄱㄴ]>")


def recognise(suffix: str, text: str) -> Dialect | None:
    """The markup that a text is in, by its content first. None for plain text."""
    head = text[:20_000]
    opening = _OPENING.match(head)
    root = opening[1] if opening else ""
    declared = suffix == ".xml" or head.lstrip().startswith("<?xml")
    if root.lower() == "html" or head.lstrip().lower().startswith("<!doctype html"):
        return HTML
    for pattern, dialect in _ROOTS.items():
        if re.fullmatch(pattern, root):
            return dialect
    if root == "doc" and re.search(r"<(sent|meta|teiHeader)\b", head):
        return NIKL
    if root == "book" and "kh2_" in head:
        return JANGSEOGAK
    if (root == "title" and re.search("<(idno|catRef|extent)", head)) or _LEAF.match(head):
        return BARE_SEJONG
    if suffix in (".html", ".htm", ".xhtml"):
        return HTML
    if not declared:
        return None
    return NIKH if "<biblioData" in head else _other_xml(text)


def _other_xml(text: str) -> Dialect:
    """An element is inline if it ever stands beside text, and a block otherwise."""
    name = r"(?:[\w.-]++:)?([\w.-]++)"
    inline = {*re.findall(rf"[^>\s]\s*+<{name}", text), *re.findall(rf"</{name}>\s*+[^<]", text)}
    hidden = _names("meta metadata header teiHeader note footnote comment translation")
    return Dialect(blocks=frozenset(re.findall(f"<{name}", text)) - inline - hidden, hidden=hidden)
