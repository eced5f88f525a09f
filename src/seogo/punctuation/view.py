"""The private copy of a text that the model reads. It has the length of the original."""

import re
from dataclasses import dataclass

import numpy as np

from seogo.punctuation.marks import ANY_STOP
from seogo.text.scripts import Positions, to_codes

REMOVED = "\x00"
JOINED = "\x01"

_STOPS = re.escape("".join(sorted(ANY_STOP)))
# With the space that belongs to it. The point of 3.5 or of a list's 1. is no mark.
_MARK = re.compile(rf"""(?:(?<![0-9A-Za-z])[{_STOPS}]|[^\x00-\x7f](?<=[{_STOPS}])|[《》『』「」“”‘’"'])(?: (?! ))?""")


@dataclass(frozen=True)
class View:
    original: str
    text: str
    stripped: bool = False

    def without_marks(self) -> "View":
        """The marks of the Classical Chinese are removed; those of prose, hidden already, stay."""

        def remove(mark: re.Match[str]) -> str:
            return REMOVED * len(mark[0]) if self.original[mark.start()] == mark[0][0] else mark[0]

        return View(self.original, _MARK.sub(remove, self.text), stripped=True)

    def removed(self) -> tuple[Positions, Positions]:
        """The starts and ends of the runs of removed marks."""
        if not self.stripped:
            return np.zeros(0, dtype=np.int64), np.zeros(0, dtype=np.int64)
        gone = (to_codes(self.text) == ord(REMOVED)) & (to_codes(self.original) != ord(REMOVED))
        edges = np.flatnonzero(np.diff(gone, prepend=False, append=False))
        return edges[0::2], edges[1::2]
