"""XML and HTML files."""

import html
import re
from dataclasses import replace

from seogo.documents.dialects import HTML, Dialect
from seogo.documents.document import Document, Written
from seogo.documents.excerpt import require_same
from seogo.documents.markup import Markup
from seogo.documents.refusals import no_ruby
from seogo.documents.text import Decoded
from seogo.text.edits import Edits

_DECLARATION = re.compile(r"""(<\?xml[^>]*encoding|<meta[^>]*charset)(\s*=\s*["']?)[\w-]+""", re.IGNORECASE)


def read_tagged(decoded: Decoded, dialect: Dialect) -> Document:
    source = decoded.source
    markup = Markup.read(source, decoded.text, dialect)
    text = markup.excerpt.text

    def write(edits: Edits) -> Written:
        if edits.markup and dialect is not HTML:
            raise no_ruby(source)
        result = markup.splices(edits).apply(decoded.text)
        require_same(source, Markup.read(source, result, dialect).excerpt.text, _without_ruby(edits).apply(text))
        return decoded.encode(result, lambda written: _DECLARATION.sub(r"\1\2UTF-8", written))

    suffix = {"xml": ".xml", "html": ".html", "loose": ".txt"}[dialect.syntax]
    return Document(source, text, write, flowing=dialect.syntax != "xml", suffix=suffix)


def _without_ruby(edits: Edits) -> Edits:
    if not edits.markup:
        return edits
    bases = [html.unescape(re.sub("<r[tp]>.*?</r[tp]>|<.*?>", "", ruby)) for ruby in edits.replacements]
    return replace(edits, replacements=bases, markup=False)
