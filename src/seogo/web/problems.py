"""Every refusal is `{"detail": one line}`, in the language of the request."""

import re
from typing import Annotated

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException

from seogo.errors import Language, Message, SeogoError

MAX_BODY = 128 * 2**20


class Problem(BaseModel):
    detail: str


class Refused(SeogoError):
    """An error with its own status. Any other `SeogoError` is a 422."""

    def __init__(self, status: int, english: str, korean: str) -> None:
        super().__init__(english, korean)
        self.status = status


def too_large() -> Refused:
    limit = MAX_BODY // 2**20
    return Refused(
        413,
        f"The request is over the limit of {limit} MB. Split the file, or use the command line.",
        f"요청이 한도({limit} MB)를 넘습니다. 파일을 나누거나 명령줄을 쓰세요.",
    )


async def language_of(request: Request) -> Language:
    """Browsers list their languages in order of preference."""
    first = re.search(r"\b(en|ko)\b", request.headers.get("accept-language", "").lower())
    return "ko" if first and first[1] == "ko" else "en"


Speech = Annotated[Language, Depends(language_of)]


async def answer(request: Request, error: Exception) -> JSONResponse:
    status, headers = 422, None
    if isinstance(error, HTTPException) and error.status_code == 413:
        error = too_large()
    if isinstance(error, RequestValidationError | ValidationError):
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        message = Message(
            f"The request is not valid at {place}: {first['msg']}. See /docs.",
            f"요청의 {place} 값이 올바르지 않습니다({first['msg']}). /docs를 참고하세요.",
        )
    elif isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
        message = Message(
            f"{error.detail}. See /docs.", f"처리할 수 없는 요청입니다({error.detail}). /docs를 참고하세요."
        )
    else:
        assert isinstance(error, SeogoError)
        status, message = error.status if isinstance(error, Refused) else status, error.message
    # A message may quote half a surrogate pair from the request.
    detail = message.said_in(await language_of(request)).encode(errors="replace").decode()
    return JSONResponse({"detail": detail}, status, headers)


def answer_problems(app: FastAPI) -> None:
    for kind in (SeogoError, RequestValidationError, ValidationError, HTTPException):
        app.add_exception_handler(kind, answer)
