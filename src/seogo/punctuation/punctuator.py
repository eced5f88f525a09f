"""The punctuation job, from text to edits."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from seogo.errors import Message, require_choice
from seogo.punctuation.choices import WRITTEN, Style, choose
from seogo.punctuation.hanmun import hide_prose
from seogo.punctuation.marks import read_marks
from seogo.punctuation.model import PunctuationModel, load
from seogo.punctuation.placing import place
from seogo.punctuation.proofreading import disagreements
from seogo.punctuation.view import View
from seogo.punctuation.wrapping import detect_width, join_lines
from seogo.text.edits import Edits
from seogo.text.revision import Progress, Revision, stretch

BLOCK = 500_000


@dataclass(frozen=True)
class Punctuation:
    """`given` says what becomes of the marks that a text already has."""

    marks: Style = "seven"
    given: Literal["keep", "redo", "check"] = "keep"
    wrapped: bool | None = None
    model: Path | None = None

    def __post_init__(self) -> None:
        require_choice("marks", self.marks, tuple(WRITTEN))

    def __call__(self, text: str, flowing: bool = True, progress: Progress | None = None) -> Revision:
        model, seen, notices = load(self.model), hide_prose(text), []
        width = detect_width(seen, model) if flowing and self.wrapped is not False else None
        if width or (flowing and self.wrapped):
            seen = join_lines(seen, width)
        if width and self.wrapped is None:
            notices.append(_wrapped(width))
        parts = []
        for start, end in _blocks(seen):
            report = stretch(progress, start / len(text), end / len(text)) if progress and text else None
            parts.append((start, self._edits(View(text[start:end], seen[start:end]), model, report)))
        return Revision(text, Edits.joined(parts), tuple(notices))

    def _edits(self, edition: View, model: PunctuationModel, progress: Progress | None) -> Edits:
        view = edition if self.given == "keep" else edition.without_marks()
        marked = read_marks(view.text)
        prediction = model.predict(marked, progress)
        choices = choose(marked, prediction, self.marks, model.threshold)
        if self.given == "check":
            return disagreements(view, read_marks(edition.text), prediction, choices, self.marks)
        return place(view, marked, choices, prediction.unbroken)


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    """Whole passages, about BLOCK characters at a time."""
    start = 0
    while end := text.find("\n", start + BLOCK) + 1:
        yield start, end
        start = end
    yield start, len(text)


def _wrapped(width: int) -> Message:
    return Message(
        f"Lines of {width} characters were read as wrapped columns. If each line is a passage, use --no-wrapped.",
        f"{width}자씩 끊긴 행을 이어지는 글로 읽었습니다. 한 행이 한 문단이면 --no-wrapped를 쓰세요.",
    )
