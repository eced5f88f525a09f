"""A page that needs no other file, and tables. Text is escaped unless it is `Markup`."""

import html
import re
from collections.abc import Iterable, Sequence

from seogo.errors import Language

# XML, and so SVG, has no way to write these.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:"
_STYLE = """
:root { color-scheme: light dark; --ink: #1d2026; --paper: #fff; --soft: #5b6270; --rule: #d5d8de }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e6e8ec; --paper: #16181d; --soft: #a3aab8; --rule: #3a3f4a }
}
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; color: var(--ink); background: var(--paper);
  font: 1rem/1.6 system-ui, "Malgun Gothic", "Apple SD Gothic Neo", "Noto Sans CJK KR", sans-serif }
h1, h2, h3 { line-height: 1.25; overflow-wrap: anywhere; break-after: avoid }
h2 { margin-top: 2.5rem }
table { border-collapse: collapse; margin: 1rem 0 }
th, td { padding: .25rem .6rem; border-bottom: 1px solid var(--rule); text-align: left }
td.number { text-align: right; font-variant-numeric: tabular-nums }
svg { max-width: 100%; height: auto }
tr, svg { break-inside: avoid }
.note { color: var(--soft) }
@media print { body { max-width: none; margin: 0; font-size: 10pt; print-color-adjust: exact } }
"""


class Markup(str):
    """HTML or SVG that Seogo made, which `escape` leaves as it is."""


def escape(value: object) -> str:
    if isinstance(value, Markup):
        return value
    return html.escape(_UNWRITABLE.sub("\ufffd", str(value)))


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Markup:
    head = "".join(f"<th>{escape(heading)}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in rows)
    return Markup(f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>")


def page(title: str, body: str, language: Language = "en", style: str = "") -> Markup:
    """A whole page, light or dark and printable, headed by `title`. `body` is HTML and `style` is further CSS."""
    return Markup(
        f'<!DOCTYPE html>\n<html lang="{language}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f"<title>{escape(title)}</title><style>{_STYLE}{style}</style></head>\n"
        f"<body><h1>{escape(title)}</h1>\n{body}\n</body></html>\n"
    )


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return f'<td class="number">{value}</td>'
    return f"<td>{'' if value is None else escape(value)}</td>"
