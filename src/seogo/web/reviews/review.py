"""What the reviews of all jobs have in common."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import Field

from seogo.documents import Document, Reading, parse_document
from seogo.errors import Language, Message, SeogoError
from seogo.hanja.features import Preset
from seogo.punctuation.choices import Style
from seogo.text.old_hangul import readable
from seogo.text.revision import Progress
from seogo.vocabulary.lexicon import LevelChoice
from seogo.web.shapes import MAX_CHARACTERS, Headings, Shape
from seogo.web.store import Changes, Draft, File

MOST_FILES = 200


class Options(Shape):
    """As on the command line. Each job reads its own."""

    encoding: str | None = None
    column: str | None = None
    marks: Style = "seven"
    redo: bool = False
    wrapped: bool | None = None
    preset: Preset = "modern"
    north: bool = False
    left_columns: Headings = Field({})
    right_columns: Headings = Field({})
    one_to_one: bool = False
    top: int = Field(1000, ge=1)
    level: LevelChoice = "secondary"

    @property
    def reading(self) -> Reading:
        return Reading(self.encoding or None, self.column or None)

    def read(self, file: File) -> Document:
        document = parse_document(*file, self.reading)
        if not document.text.strip():
            raise SeogoError(
                f"{file.name} has no text. Check the file.", f"{file.name}에 글이 없습니다. 파일을 확인하세요."
            )
        if len(document.text) > MAX_CHARACTERS:
            raise SeogoError(
                f"{file.name} has over {MAX_CHARACTERS:,} characters. Split it, or use the command line.",
                f"{file.name}의 글이 {MAX_CHARACTERS:,}자를 넘습니다. 파일을 나누거나 명령줄을 쓰세요.",
            )
        return document


class Wish(Shape):
    """`kind` is "own" for the file's own format, "training" for training data, or a suffix such as "xlsx"."""

    kind: str = "own"
    style: Literal["replace", "hangul-hanja", "hanja-hangul"] = "replace"
    words: list[str] | None = Field(None, description="Of a forecast, only these words, in this order")


@dataclass(frozen=True)
class Order:
    files: Sequence[File]
    options: Options
    model: Path | None
    terms: Mapping[str, str]
    progress: Progress


@dataclass(frozen=True)
class Reviewed:
    """`changes` are in the order in which they were made."""

    draft: Draft
    changes: Changes
    files: Sequence[File]
    options: Options


@dataclass(frozen=True)
class Download:
    name: str
    data: bytes
    notices: tuple[Message, ...] = ()


@dataclass(frozen=True)
class Review:
    """`model` is the job whose model and dictionary it uses. `files` says how many it takes."""

    model: str
    files: range
    draft: Callable[[Order], Draft]
    allows: Callable[[Draft, str, str], bool]
    export: Callable[[Reviewed, Wish, Language], Download]
    charts: Callable[[Draft, int, Language], dict[str, str]] = lambda draft, row, language: {}

    def require_files(self, count: int) -> None:
        if count not in self.files:
            wanted = f"{self.files[0]}–{self.files[-1]}" if len(self.files) > 1 else self.files[0]
            raise SeogoError(
                f"This job takes {wanted} file(s), not {count}.",
                f"이 작업에는 파일이 {wanted}개 필요한데 {count}개를 받았습니다.",
            )


def is_index(word: str, size: int) -> bool:
    return word.isdecimal() and len(word) < 10 and word == str(int(word)) and int(word) < size


def old_syllables(text: str) -> dict[str, str]:
    """The jamo to show for each of the text's Hanyang private-use syllables, which few fonts draw."""
    return {character: shown for character in set(text) if (shown := readable(character)) != character}


def training_file(name: str, records: Iterable[Mapping[str, object]], advice: Message) -> Download:
    data = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()
    if not data:
        raise SeogoError(f"Nothing is reviewed yet. {advice.english}", f"아직 검토한 내용이 없습니다. {advice.korean}")
    return Download(f"{name}.training.jsonl", data)
