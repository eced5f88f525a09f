"""The user's own table, with what linking found added on the right."""

from itertools import count

from seogo.linking.records import Catalogue
from seogo.linking.results import Linkage

Cell = str | float | None


def linked_table(left: Catalogue, right: Catalogue, linkage: Linkage) -> tuple[list[str], list[list[Cell]]]:
    """Headings and rows for `documents.write_table`. A record decided `none` shows no candidate."""
    roles = ["id", "title", *(role for role in ("series", "artist", "date") if getattr(right.columns, role))]
    added = [*(f"match_{role}" for role in roles), "probability", "decision", "evidence"]
    suffixes = ("" if n == 1 else f"_{n}" for n in count(1))
    suffix = next(suffix for suffix in suffixes if not any(name + suffix in left.headings for name in added))
    rows: list[list[Cell]] = []
    for row, link in zip(left.rows, linkage, strict=True):
        best = link.best
        found = [getattr(right.records[best.row], role) if best else "" for role in roles]
        rows.append([*row, *found, best.probability if best else None, link.decision, best.reasons if best else ""])
    return [*left.headings, *(name + suffix for name in added)], rows
