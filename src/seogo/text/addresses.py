"""Web addresses. One changed character breaks them, so no job edits inside one."""

import re

# An address ends at a space, a quotation mark, an East Asian stop, or a bracket that it did not open.
_INSIDE = r'[^\s<>"“”‘’「」『』《》〈〉，。、；()（）\[\]]'
ADDRESS = re.compile(rf"(?:[Hh][Tt][Tt][Pp][Ss]?://|www\.)(?:{_INSIDE}++|\({_INSIDE}*+\))++")
