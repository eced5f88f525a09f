"""Datings as SVG charts and as HTML, for notebooks, the workbench and `-o report.html`."""

from itertools import pairwise

import numpy as np

from seogo.charts import BLUE, GREY, ORANGE, Axis, Bars, Line, Markup, Points, Ranges, chart, escape, page, table
from seogo.dating.plain import headline, line_of, span
from seogo.dating.result import Dating, Named, Spelling
from seogo.dating.wording import wording
from seogo.text.old_hangul import readable

NOTEBOOK_CHARACTERS, MOST_IN_DETAIL = 5000, 100
_OLD_FONTS = "'HCR Batang', '함초롬바탕', 'Noto Serif CJK KR', 'Source Han Serif K', 'Malgun Gothic', serif"


def decades_chart(dating: Dating) -> Markup:
    """Decades that the interval touches are in colour."""
    say = wording(dating.language, dating.units)
    low, high = dating.interval or (0, 0)
    inside = [decade for decade in dating.decades if low - 10 < decade.start <= high]
    outside = [decade for decade in dating.decades if decade not in inside]
    return chart(
        Bars([d.start for d in outside], [d.probability for d in outside], 10, GREY),
        Bars([d.start for d in inside], [d.probability for d in inside], 10, BLUE, headline(dating)),
        title=say("decades"),
        x=Axis(say("year"), (dating.decades[0].start, dating.decades[-1].start + 10)),
        y=Axis(say("probability"), form=".0%"),
        height=260,
    )


def sections_chart(dating: Dating) -> Markup:
    say = wording(dating.language, dating.units)
    dated = [(s.start + s.end, s.year, *s.interval) for s in dating.sections if s.year and s.interval]
    places, years, lows, highs = np.array(dated).reshape(-1, 4).T.tolist()
    middles = [place / 2 for place in places]
    return chart(
        Ranges(middles, lows, highs, name=say("interval"), upright=True),
        Points(middles, years),
        title=say("along"),
        x=Axis(say("place"), (0, len(dating.text)), ",.0f"),
        y=Axis(say("year")),
    )


def timeline_chart(named: Named) -> Markup:
    """A row for each document. One without a date keeps its row, empty."""
    say = wording(named[0][1].language, named[0][1].units)
    dated = [(row, d.year, *d.interval) for row, (_, d) in enumerate(named) if d.year and d.interval]
    rows, years, lows, highs = np.array(dated).reshape(-1, 4).T.tolist()
    return chart(
        Ranges(rows, lows, highs, name=say("interval")),
        Points(years, rows, notes=[f"{named[row][0]}: {headline(named[row][1])}" for row in rows]),
        title=say("timeline"),
        x=Axis(say("year")),
        y=Axis(names=[name if len(name) <= 24 else "…" + name[-23:] for name, _ in named]),
        width=760,
        height=80 + 22 * len(named),
    )


def main_chart(named: Named) -> Markup | None:
    """The one chart that says most: the timeline, the sections or the decades. None if nothing has a date."""
    dating = named[0][1]
    if len(named) > 1:
        return timeline_chart(named) if any(d.year for _, d in named) else None
    if any(section.year for section in dating.sections):
        return sections_chart(dating)
    return decades_chart(dating) if dating.year else None


def fragment(dating: Dating, characters: int | None = NOTEBOOK_CHARACTERS) -> Markup:
    """One dating with all its evidence, and the text's first `characters`, or all of it."""
    say = wording(dating.language, dating.units)
    parts = [f"<p><strong>{escape(headline(dating))}</strong></p>"]
    if dating.year is not None:
        parts += [f'<p class="note">{say("read", size=dating.size)} {escape(dating.note)}</p>', decades_chart(dating)]
    if dating.sections:
        rows = [(f"{s.start}-{s.end}", s.year, span(s) or s.reason) for s in dating.sections]
        parts += [f"<h3>{say('along')}</h3>", sections_chart(dating) if any(s.year for s in dating.sections) else ""]
        parts.append(table([say("place"), say("year"), say("interval")], rows))
    for name, spellings, colour in (("earlier", dating.earlier, BLUE), ("later", dating.later, ORANGE)):
        if spellings:
            headings = [say(word) for word in ("spelling", "pull", "times", "first", "use")]
            parts += [f"<h3>{say(name)}</h3>", table(headings, [_spelling_row(dating, s, colour) for s in spellings])]
    if dating.nearest:
        works = [(work.title, work.year, work.similarity) for work in dating.nearest]
        parts += [f"<h3>{say('nearest')}</h3>", table([say("work"), say("year"), say("similarity")], works)]
    if dating.earlier or dating.later:
        parts += [f"<h3>{say('text')}</h3>", _highlighted(dating, dating.text[:characters])]
        if characters and len(dating.text) > characters:
            parts.append(f'<p class="note">{say("cut", size=characters)}</p>')
    return Markup("\n".join(parts))


def report(named: Named) -> Markup:
    """A self-contained page. Several documents are first compared on one timeline."""
    language, say = named[0][1].language, wording(named[0][1].language, named[0][1].units)
    parts: list[str] = []
    if len(named) > 1:
        rows = [(name, dating.year, span(dating) or dating.reason) for name, dating in named]
        parts += [main_chart(named) or "", table([say("document"), say("year"), say("interval")], rows)]
    if len(named) > MOST_IN_DETAIL:
        parts.append(f'<p class="note">{say("details", count=MOST_IN_DETAIL)}</p>')
    for name, dating in named[:MOST_IN_DETAIL]:
        parts += [f"<h2>{escape(name)}</h2>", fragment(dating, None)]
    return page(say("title"), "\n".join(parts), language)


def _spelling_row(dating: Dating, spelling: Spelling, colour: str) -> list[object]:
    say = wording(dating.language, dating.units)
    years, rates = [use.year for use in spelling.use], [use.per_thousand for use in spelling.use]
    curve = chart(
        Line([dating.year or 0] * 2, [0, max(rates)], GREY, dashed=True),
        Line(years, rates, colour),
        title=f"{spelling.form}: {say('use')}",
        x=Axis(limits=(years[0], years[-1])),
        y=Axis(),
        width=400,
        height=84,
    )
    first = say("line", line=line_of(dating.text, spelling.spans[0][0]))
    form = Markup(f'<span lang="ko" style="font: 1.2em {_OLD_FONTS}">{_marked(spelling.form, colour)}</span>')
    return [form, spelling.pull, len(spelling.spans), first, curve]


def _highlighted(dating: Dating, text: str) -> str:
    """Where spellings overlap, the stronger pull shows."""
    spellings = sorted(dating.earlier + dating.later, key=lambda spelling: abs(spelling.pull))
    directions = np.zeros(len(text), np.int8)
    for spelling in spellings:
        for start, end in spelling.spans:
            directions[start:end] = 1 if spelling.pull > 0 else -1
    pieces = []
    for start, end in pairwise([0, *(np.flatnonzero(np.diff(directions)) + 1).tolist(), len(text)]):
        piece, direction = readable(text[start:end]), directions[start]
        pieces.append(_marked(piece, ORANGE if direction > 0 else BLUE) if direction else escape(piece))
    style = f"white-space: pre-wrap; overflow-wrap: anywhere; font: 1.1em/1.9 {_OLD_FONTS}"
    return f'<p lang="ko" style="{style}">{"".join(pieces)}</p>'


def _marked(words: str, colour: str) -> str:
    """Later spellings are also underlined, for readers and printers without colour."""
    line = "; text-decoration: underline" if colour == ORANGE else ""
    return f'<mark style="background: {colour}44; color: inherit{line}">{escape(words)}</mark>'
