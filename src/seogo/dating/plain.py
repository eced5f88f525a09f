"""A dating as plain text, with charts made of characters."""

import math

from seogo.charts import sparkline
from seogo.dating.result import Dating, Named, Section, Spelling
from seogo.dating.wording import wording

SHOWN, WIDTH = 5, 27
COLUMNS = ["source", "start", "end", "year", "low", "high", "reason"]


def headline(dating: Dating) -> str:
    say = wording(dating.language, dating.units)
    if dating.interval is None:
        return say("undated", reason=dating.reason)
    return say("headline", year=dating.year, low=dating.interval[0], high=dating.interval[1])


def span(dated: Dating | Section) -> str:
    return "{}-{}".format(*dated.interval) if dated.interval else ""


def decades_line(dating: Dating) -> str:
    """The distribution between its first and last year, in at most `WIDTH` blocks."""
    if not dating.decades:
        return ""
    shares, step = [decade.probability for decade in dating.decades], math.ceil(len(dating.decades) / WIDTH)
    chart = sparkline([sum(shares[n : n + step]) for n in range(0, len(shares), step)])
    return f"{dating.decades[0].start} {chart} {dating.decades[-1].start + 9}"


def line_of(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def describe(dating: Dating) -> str:
    say = wording(dating.language, dating.units)
    lines = [headline(dating)]
    if dating.year is not None:
        lines += [decades_line(dating), f"{say('read', size=dating.size)} {dating.note}"]
    return "\n".join(lines + evidence_lines(dating))


def overview(named: Named) -> tuple[list[str], list[list[object]]]:
    """Headings, and a row for each document. The small charts share one scale, and so form a timeline."""
    say = wording(named[0][1].language, named[0][1].units)
    headings = [say(word) for word in ("document", "year", "interval", "probability")]
    return headings, [[source, d.year, span(d), decades_line(d) or d.reason] for source, d in named]


def footnotes(named: Named) -> list[str]:
    """What follows the overview."""
    lines = []
    for source, dating in named:
        if evidence := evidence_lines(dating):
            lines += ["", source, *evidence[1:]] if len(named) > 1 else evidence
    note = next((dating.note for _, dating in named if dating.note), None)
    return [*lines, "", note] if note else lines


def rows(source: str, dating: Dating) -> list[list[str | int]]:
    """For a spreadsheet, under `COLUMNS`: the whole document, then any sections."""
    whole = Section(0, len(dating.text), dating.year, dating.interval, dating.reason)
    return [
        [source, part.start, part.end, part.year or "", *(part.interval or ("", "")), part.reason or ""]
        for part in (whole, *dating.sections)
    ]


def evidence_lines(dating: Dating) -> list[str]:
    say, lines = wording(dating.language, dating.units), []
    for name, spellings in (("earlier", dating.earlier), ("later", dating.later)):
        if spellings:
            lines += ["", f"{say(name)}:", *(_spelling_line(dating, spelling) for spelling in spellings[:SHOWN])]
    if dating.nearest:
        lines += ["", f"{say('nearest')}:", *(f"  {work.year}  {work.title}" for work in dating.nearest)]
    if dating.sections:
        lines += ["", f"{say('along')}:", *_section_lines(dating)]
    return lines


def _section_lines(dating: Dating) -> list[str]:
    """Each section's place, and its interval as a bar on one scale."""
    say = wording(dating.language, dating.units)
    ends = [year for section in dating.sections for year in section.interval or ()]
    first = min(ends, default=0)
    step = math.ceil((max(ends, default=0) - first + 1) / 40)
    lines, line, passed = [], 1, 0
    for section in dating.sections:
        line, passed = line + dating.text.count("\n", passed, section.start), section.start
        place = f"{say('line', line=line)} [{section.start}, {section.end})"
        if section.year is None or section.interval is None:
            lines.append(f"  {section.reason}  {place}")
            continue
        low, year, high = ((y - first) // step for y in (section.interval[0], section.year, section.interval[1]))
        bar = " " * low + "-" * (year - low) + "o" + "-" * (high - year)
        lines.append(f"  {section.year}  {span(section)}  {bar:40}  {place}")
    return lines


def _spelling_line(dating: Dating, spelling: Spelling) -> str:
    line = wording(dating.language, dating.units)("line", line=line_of(dating.text, spelling.spans[0][0]))
    curve = f"{spelling.use[0].year} {sparkline([use.per_thousand for use in spelling.use])} {spelling.use[-1].year}"
    return f"  {curve}  {spelling.form} ×{len(spelling.spans)}, {line}"
