"""The one error type, and messages in English and Korean."""

from typing import Literal, NamedTuple

Language = Literal["en", "ko"]


class Message(NamedTuple):
    english: str
    korean: str

    def __str__(self) -> str:
        return self.english

    def said_in(self, language: Language) -> str:
        return self.korean if language == "ko" else self.english


class SeogoError(Exception):
    """Bad input. The message names the file, the place, the cause and the cure, on one line."""

    def __init__(self, english: str, korean: str) -> None:
        super().__init__(english, korean)
        self.message = Message(english, korean)

    def __str__(self) -> str:
        return self.message.english


def require_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        listed = ", ".join(choices)
        raise SeogoError(
            f"{name} cannot be {value!r}. Choose one of {listed}.",
            f"{name}에 {value!r}을(를) 쓸 수 없습니다. {listed} 가운데 하나를 고르세요.",
        )


def require_text(text: object) -> str:
    if not isinstance(text, str):
        raise SeogoError(
            f"The text must be a str, not {type(text).__name__}.",
            f"글은 {type(text).__name__}이(가) 아니라 str이어야 합니다.",
        )
    return text
