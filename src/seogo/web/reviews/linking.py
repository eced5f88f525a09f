"""Reviewing links. A change's key is a left record's row; its value is a candidate's place, or "none"."""

from dataclasses import dataclass, replace
from pathlib import PurePath

from pydantic import TypeAdapter

from seogo.api.linking import Catalogue, Columns, Link, Linkage, Linker, linked_table, open_catalogue
from seogo.documents import Reading, Table, parse_table, table_bytes
from seogo.errors import Language, Message, SeogoError, require_choice
from seogo.web.reviews.review import Download, Order, Review, Reviewed, Wish, is_index, training_file
from seogo.web.store import Draft, File

SHOWN_ROWS = 3
_CATALOGUE, _LINKS = TypeAdapter(Catalogue), TypeAdapter(list[Link])


@dataclass(frozen=True)
class Preview:
    headings: list[str]
    rows: list[list[str]]
    size: int
    columns: Columns


def preview(file: File, encoding: str | None) -> Preview:
    table = parse_table(*file, Reading(encoding))
    try:
        columns = open_catalogue(table).columns
    except SeogoError:
        # The person will say which column has the titles. A stand-in lets the others be recognised.
        titled = Table(table.source, [*table.columns, "title"], [[*row, ""] for row in table.rows])
        columns = replace(open_catalogue(titled).columns, title=None)
    return Preview(table.columns, table.rows[:SHOWN_ROWS], len(table.rows), columns)


def _draft(order: Order) -> Draft:
    """Of the right catalogue it keeps the candidates alone, and their rows count among those."""
    options = order.options
    tables = [parse_table(*file, options.reading) for file in order.files]
    left, right = map(open_catalogue, tables, (options.left_columns, options.right_columns))
    linkage = Linker(right, order.model).link(left, one_to_one=options.one_to_one, progress=order.progress)
    offered = sorted({candidate.row for link in linkage for candidate in link.candidates})
    rows = {row: number for number, row in enumerate(offered)}
    return {
        "left": left,
        "right": replace(right, rows=(), records=tuple(right.records[row] for row in offered)),
        "links": [
            vars(link) | {"candidates": [vars(each) | {"row": rows[each.row]} for each in link.candidates]}
            for link in linkage
        ],
        "notices": [Message(*(f"{t.source}: {words}" for words in notice)) for t in tables for notice in t.notices],
    }


def _allows(draft: Draft, key: str, value: str) -> bool:
    links = draft["links"]
    return is_index(key, len(links)) and (value == "none" or is_index(value, len(links[int(key)]["candidates"])))


def _decided(link: Link, verdict: str | None) -> Link:
    if verdict is None:
        return link
    if verdict == "none":
        return replace(link, decision="none")
    return replace(link, decision="match", candidates=(link.candidates[int(verdict)],))


def _export(reviewed: Reviewed, wish: Wish, language: Language) -> Download:
    require_choice("kind", wish.kind, ("xlsx", "csv", "training"))
    left, right = (_CATALOGUE.validate_python(reviewed.draft[side]) for side in ("left", "right"))
    verdicts, name = {int(key): value for key, value in reviewed.changes}, PurePath(left.source).stem
    links = tuple(_decided(link, verdicts.get(link.row)) for link in _LINKS.validate_python(reviewed.draft["links"]))
    if wish.kind == "training":
        pairs = (
            {
                f"{part}_{side}": getattr(record, part)
                for side, record in (("src", left.records[link.row]), ("en", right.records[link.best.row]))
                for part in ("title", "series", "artist")
            }
            for link in links
            if link.row in verdicts and link.best
        )
        return training_file(name, pairs, Message("Accept some matches.", "일치하는 짝을 승인하세요."))
    headings, rows = linked_table(left, right, Linkage(links, left.columns, right.columns))
    rows = [[*row, "person" if number in verdicts else "model"] for number, row in enumerate(rows)]
    return Download(f"{name}.linked.{wish.kind}", table_bytes(wish.kind, [*headings, "decided_by"], rows))


REVIEW = Review("linking", range(2, 3), _draft, _allows, _export)
