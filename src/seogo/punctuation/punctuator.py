"""The punctuation job, from text to edits."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from seogo.errors import Message, require_choice
from seogo.punctuation.choices import WRITTEN, Style, choose
from seogo.punctuation.hanmun import hide_prose
from seogo.punctuation.marks import read_marks
from seogo.punctuation.model import load
from seogo.punctuation.placing import place
from seogo.punctuation.proofreading import disagreements
from seogo.punctuation.view import View
from seogo.punctuation.wrapping import detect_width, join_lines
from seogo.text.revision import Progress, Revision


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
        view = View(text, seen) if self.given == "keep" else View(text, seen).without_marks()
        marked = read_marks(view.text)
        prediction = model.predict(marked, progress)
        choices = choose(marked, prediction, self.marks, model.threshold)
        if self.given == "check":
            edits = disagreements(view, read_marks(seen), prediction, choices, self.marks)
        else:
            edits = place(view, marked, choices, prediction.unbroken)
        return Revision(text, edits, tuple(notices))


def _wrapped(width: int) -> Message:
    return Message(
        f"Lines of {width} characters were read as wrapped columns. If each line is a passage, use --no-wrapped.",
        f"{width}자씩 끊긴 행을 이어지는 글로 읽었습니다. 한 행이 한 문단이면 --no-wrapped를 쓰세요.",
    )
