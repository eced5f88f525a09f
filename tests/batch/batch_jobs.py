"""A job that other processes can import."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from seogo.errors import Message, SeogoError
from seogo.text.edits import Edit, Edits
from seogo.text.revision import Revision


@dataclass(frozen=True)
class MarkAfterYue:
    """Its process dies at 死: always, or only until the file `grave` exists."""

    mark: str = ","
    grave: str = ""

    def __call__(self, text, flowing=True, progress=None):
        if not self.mark:
            raise SeogoError("The model is missing.", "모델이 없습니다.")
        if "死" in text and not (self.grave and Path(self.grave).exists()):
            if self.grave:
                Path(self.grave).touch()
            os._exit(9)
        edits = [Edit(match.end(), match.end(), self.mark) for match in re.finditer("曰", text)]
        return Revision(text, Edits.of(edits), (Message("A notice.", "알림."),))
