"""Files to passages of text or rows of a table, and back with edits applied. One module for each format."""

from seogo.documents.document import Document, Passage, Reading, Record, Written
from seogo.documents.folders import find_files
from seogo.documents.reading import parse_document, parse_table, read_document, read_records, read_table
from seogo.documents.table import Table
from seogo.documents.writing import render, require_new_output, result_name, table_bytes, write_table

__all__ = [
    "Document",
    "Passage",
    "Reading",
    "Record",
    "Table",
    "Written",
    "find_files",
    "parse_document",
    "parse_table",
    "read_document",
    "read_records",
    "read_table",
    "render",
    "require_new_output",
    "result_name",
    "table_bytes",
    "write_table",
]
