"""One route for each job. Each gives the result of the Python call of the same name."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

import seogo
from seogo.api import vocabulary
from seogo.dating.result import Dating
from seogo.linking.results import Linkage
from seogo.text.revision import Revision
from seogo.vocabulary.backtest import Backtest
from seogo.vocabulary.forecast import Forecast
from seogo.web import shapes
from seogo.web.loading import Models
from seogo.web.problems import Speech

EDITS_AT_ONCE = 2000


def job_routes(models: Models) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["jobs"])

    @router.post("/punctuate", response_model=shapes.Revised)
    def punctuate(request: shapes.PunctuateRequest) -> Response:
        """Punctuate Classical Chinese."""
        return _streamed(seogo.punctuate(**dict(request), model=models.loaded("punctuation")))

    @router.post("/hanja", response_model=shapes.Revised)
    def to_hanja(request: shapes.HanjaRequest) -> Response:
        """Write a text's Sino-Korean words in Hanja."""
        return _streamed(seogo.to_hanja(**dict(request), model=models.loaded("hanja")))

    @router.post("/hangul", response_model=shapes.Revised)
    def to_hangul(request: shapes.HangulRequest) -> Response:
        """Read a text's Hanja as Hangul."""
        return _streamed(seogo.to_hangul(**dict(request), model=models.loaded("hanja")))

    @router.post("/date")
    def date(request: shapes.DateRequest, language: Speech) -> Dating:
        """Estimate when an old Hangul text was written down. Its words follow `Accept-Language`."""
        return seogo.date(**dict(request), model=models.loaded("dating"), language=language)

    @router.post("/link")
    def link(request: shapes.LinkRequest) -> Linkage:
        """Find the same works in two catalogues, across languages."""
        return seogo.link(**dict(request), model=models.loaded("linking"))

    @router.post("/vocabulary")
    def forecast_vocabulary(request: shapes.ForecastRequest) -> Forecast:
        """The words most likely to be in the next real exam."""
        return vocabulary.forecast_vocabulary(**with_exams(request))

    @router.post("/vocabulary/backtest")
    def backtest_vocabulary(request: shapes.BacktestRequest) -> Backtest:
        """Forecast each past exam from the ones before it, and score the lists."""
        return vocabulary.backtest_vocabulary(**with_exams(request))

    def with_exams(request: shapes.ExamsRequest) -> dict[str, Any]:
        model = models.loaded("vocabulary")
        return dict(request, model=model) | {
            role: [vocabulary.parse_exam(f"{exam.name}.txt", exam.text.encode("utf-8-sig"), model) for exam in exams]
            for role, exams in (("exams", request.exams), ("add", request.add))
            if exams is not None
        }

    return router


def _streamed(revision: Revision) -> Response:
    pieces = revision.json(notices=revision.notices)
    if len(revision.edits) <= EDITS_AT_ONCE:
        return Response("".join(pieces), media_type="application/json")

    def blocks() -> Iterator[str]:
        while block := "".join(islice(pieces, EDITS_AT_ONCE)):
            yield block

    return StreamingResponse(blocks(), media_type="application/json")
