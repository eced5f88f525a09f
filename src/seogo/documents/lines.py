"""A short list that a person keeps by hand, in any format, with no header to find."""

from pathlib import Path

from seogo.documents.document import Document, Reading
from seogo.documents.packing import read_bytes
from seogo.documents.reading import open_file
from seogo.documents.text import Decoded, with_newlines


def read_lines(path: Path) -> list[str]:
    """The lines of a text, or the rows of a workbook with tabs between their cells."""
    opened = open_file(str(path), read_bytes(path), Reading())
    if isinstance(opened, Document | Decoded):
        return with_newlines(opened.text).split("\n")
    return ["\t".join(row) for grid in opened.grids(None).values() for row in grid.cells]
