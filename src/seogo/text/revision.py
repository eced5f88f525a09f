"""The result of the three jobs that edit text, and its JSON and HTML forms."""

import html
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from seogo.errors import Message
from seogo.text.edits import DOUBTFUL, Edit, Edits

# Told the share of the work that is done, from 0 to 1. It may raise to cancel the work.
Progress = Callable[[float], None]

_to_json = json.JSONEncoder(ensure_ascii=False).encode


@dataclass(frozen=True, repr=False)
class Revision:
    """`text` is the input as it came; `result` is `text` with the edits applied."""

    text: str
    edits: Edits
    notices: tuple[Message, ...] = ()

    @cached_property
    def result(self) -> str:
        return self.edits.apply(self.text)

    def __str__(self) -> str:
        return self.result

    def __repr__(self) -> str:
        shown = self.result if len(self.result) <= 200 else self.result[:200] + "…"
        return f"Revision({shown!r}, edits={len(self.edits)})"

    def _repr_html_(self) -> str:
        parts = []
        confidences = [*self.edits.confidences.tolist(), 1.0]
        for (kept, replacement), confidence in zip(self.edits.pieces(self.text), confidences, strict=True):
            shown = replacement if self.edits.markup else html.escape(replacement)
            if confidence < DOUBTFUL:
                shown = f'<mark title="{confidence:.0%}">{shown}</mark>'
            parts += [html.escape(kept), shown]
        return f'<p lang="ko" style="white-space: pre-wrap; font-family: serif">{"".join(parts)}</p>'

    def part(self, start: int, end: int) -> "Revision":
        return Revision(self.text[start:end], self.edits.within(start, end))

    def json(self, **fields: object) -> Iterator[str]:
        """One JSON object with `fields`, `text`, `result` and `edits`, in pieces, so that it can be streamed."""
        yield _to_json(fields | {"text": self.text, "result": self.result})[:-1] + ', "edits": ['
        for number, edit in enumerate(self.edits):
            yield (", " if number else "") + _to_json(_fields(edit))
        yield "]}"


class Reviser(Protocol):
    """A job with its options set. It is pickled to reach other processes.

    `flowing` is false where lines are separate records, such as a table's cells.
    """

    def __call__(self, text: str, flowing: bool = True, progress: Progress | None = None) -> Revision: ...


def _fields(edit: Edit) -> dict[str, object]:
    alternatives = [
        {"replacement": a.replacement, "probability": a.probability, "gloss": a.gloss} for a in edit.alternatives
    ]
    return {
        "start": edit.start,
        "end": edit.end,
        "replacement": edit.replacement,
        "confidence": edit.confidence,
        "alternatives": alternatives,
        "origin": edit.origin,
    }


def stretch(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a part of the work, which runs from `start` to `end` of the whole."""
    return lambda done: progress(start + (end - start) * done)
