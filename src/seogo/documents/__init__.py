"""Files to passages of text, and back with edits applied. One module for each format."""

from seogo.documents.document import Document, Passage, Reading, Written
from seogo.documents.reading import find_files, parse_document, read_document, read_records

__all__ = [
    "Document",
    "Passage",
    "Reading",
    "Written",
    "find_files",
    "parse_document",
    "read_document",
    "read_records",
]
