"""The routes behind the workbench's page: starting work, correcting it, and taking it away."""

import json
import re
from collections.abc import Sequence
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Body, Form, Path, Query, Response, UploadFile

from seogo.errors import SeogoError
from seogo.text.edits import Alternative
from seogo.text.revision import Progress
from seogo.web.loading import Models
from seogo.web.problems import Speech
from seogo.web.reviews import REVIEWS, hanja, linking, punctuation
from seogo.web.reviews.review import Options, Order, Reviewed, Wish
from seogo.web.shapes import Shape
from seogo.web.store import File, Job, Store, Summary
from seogo.web.tasks import Task, Tasks

Number = Annotated[int, Path(ge=0, lt=2**31)]
Dictionary = Literal["punctuation", "hanja"]


class Step(Shape):
    changes: list[tuple[str, str]]


class Term(Shape):
    term: str
    value: str


def desk_routes(store: Store, tasks: Tasks, models: Models) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["workbench"])

    def order_for(job: Job, files: Sequence[File], options: Options, progress: Progress) -> Order:
        model = REVIEWS[job].model
        return Order(files, options, models.loaded(model), store.terms(model), progress)

    @router.post("/works", status_code=202)
    def start_work(
        job: Annotated[Job, Form()], files: Sequence[UploadFile] = (), options: Annotated[str, Form()] = "{}"
    ) -> Task:
        """Start to draft. `options` is a JSON object. The work is saved when the task is done."""
        review, given, chosen = REVIEWS[job], _received(files), Options.model_validate_json(options)
        review.require_files(len(given))

        def run(progress: Progress) -> str:
            draft = review.draft(order_for(job, given, chosen, progress))
            progress(1)
            return store.add(job, _title(given), chosen.model_dump_json(exclude_unset=True), given, draft)

        return tasks.start(_title(given), run)

    @router.post("/works/{id}/files", status_code=202)
    def add_files(id: str, files: list[UploadFile]) -> Task:
        """Draft again with more documents to date, or more exams. The corrections stay."""
        work, added = store.work(id), _received(files)
        review, given = REVIEWS[work.job], list(dict.fromkeys([*store.files(id), *added]))
        review.require_files(len(given))

        def run(progress: Progress) -> str:
            draft = review.draft(order_for(work.job, given, Options.model_validate_json(work.options), progress))
            progress(1)
            return store.redraft(work, _title(given), given, draft)

        return tasks.start(_title(added), run)

    @router.get("/tasks")
    def running_tasks() -> list[Task]:
        return tasks.running()

    @router.get("/tasks/{id}")
    def read_task(id: str) -> Task:
        return tasks.find(id)

    @router.delete("/tasks/{id}", status_code=204)
    def cancel_task(id: str) -> None:
        tasks.cancel(tasks.find(id))

    @router.get("/works")
    def list_works() -> list[Summary]:
        return store.summaries()

    @router.get("/works/{id}")
    def read_work(id: str) -> Response:
        """The machine's `draft`, and the person's `steps`."""
        head = json.dumps(vars(store.work(id)), ensure_ascii=False)
        return Response(f'{head[:-1]}, "draft": {store.draft_json(id)}}}', media_type="application/json")

    @router.delete("/works/{id}", status_code=204)
    def delete_work(id: str) -> None:
        store.delete(id)

    @router.put("/works/{id}/steps/{number}", status_code=204)
    def add_step(id: str, number: Number, step: Step) -> None:
        """Save a correction. `number` counts the steps before it; if another window has added one, 409."""
        work = store.work(id)
        draft, allows = store.draft(work), REVIEWS[work.job].allows
        for key, value in step.changes:
            if re.search(r"[\x00-\x08\n-\x1f\ufffe\uffff]", value) or not allows(draft, key, value):
                raise SeogoError(
                    f"{value[:40]!r} cannot stand at {key[:40]!r} in this document, so it was not saved.",
                    f"이 문서의 {key[:40]!r} 자리에는 {value[:40]!r}을(를) 넣을 수 없어 저장하지 않았습니다.",
                )
        store.add_step(id, number, step.changes)

    @router.delete("/works/{id}/steps/{number}", status_code=204)
    def undo_step(id: str, number: Number) -> None:
        store.remove_step(id, number)

    @router.get("/works/{id}/charts")
    def draw_charts(id: str, language: Speech, row: Annotated[int, Query(ge=0)] = 0) -> dict[str, str]:
        """SVG charts by name."""
        work = store.work(id)
        return REVIEWS[work.job].charts(store.draft(work), row, language)

    @router.post("/works/{id}/download", response_class=Response)
    def download(id: str, wish: Wish, language: Speech) -> Response:
        """A file with the corrections applied. The header `Seogo-Notices` has any notices, percent-encoded."""
        work = store.work(id)
        changes = [(key, value) for step in work.steps for key, value in step]
        reviewed = Reviewed(store.draft(work), changes, store.files(id), Options.model_validate_json(work.options))
        made = REVIEWS[work.job].export(reviewed, wish, language)
        headers = {
            "Content-Disposition": f"attachment; filename*=UTF-8''{quote(made.name, safe='')}",
            "Seogo-Notices": quote(" ".join(notice.said_in(language) for notice in made.notices)),
        }
        return Response(made.data, headers=headers, media_type="application/octet-stream")

    @router.post("/columns")
    def read_columns(file: UploadFile, encoding: Annotated[str, Form()] = "") -> linking.Preview:
        """A catalogue's headings, its first rows, and the columns that Seogo recognises."""
        return linking.preview(_received([file])[0], encoding or None)

    @router.get("/candidates")
    def list_candidates(word: Annotated[str, Query(max_length=200)]) -> list[Alternative]:
        """Ways to write a word, or its beginning, in Hanja. They have glosses, but no probability."""
        return hanja.candidates(word, models.loaded("hanja"))

    @router.get("/dictionaries/{job}")
    def read_dictionary(job: Dictionary) -> dict[str, str]:
        return store.terms(job)

    @router.post("/dictionaries/{job}", status_code=204)
    def add_term(job: Dictionary, entry: Annotated[Term, Body()]) -> None:
        """Later drafts follow the entry. A Hanja entry whose value is its term is never converted."""
        if job == "hanja":
            store.add_term(job, *hanja.checked_term(entry.term, entry.value, models.loaded(job)))
        else:
            store.add_term(job, *punctuation.checked_term(entry.term, entry.value))

    @router.delete("/dictionaries/{job}", status_code=204)
    def remove_term(job: Dictionary, term: str) -> None:
        store.remove_term(job, term)

    return router


def _received(files: Sequence[UploadFile]) -> list[File]:
    return [File(re.split(r"[/\\]", file.filename or "")[-1] or "text.txt", file.file.read()) for file in files]


def _title(files: Sequence[File]) -> str:
    return ", ".join(file.name for file in files[:3]) + (f" +{len(files) - 3}" if len(files) > 3 else "")
