"""The whole application."""

import mimetypes
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from seogo.linking.linker import Linker
from seogo.web.api import job_routes
from seogo.web.desk import desk_routes
from seogo.web.guard import LOOPBACK_ORIGIN, Guard
from seogo.web.loading import Models
from seogo.web.problems import MAX_BODY, Problem, Refused, answer_problems
from seogo.web.reconcile import reconciliation_routes
from seogo.web.store import Store
from seogo.web.tasks import Tasks

STATIC = Path(__file__).parent / "static"


@dataclass(frozen=True)
class About:
    name: str
    version: str
    can_quit: bool


def create_app(
    store: Store,
    tasks: Tasks,
    models: Models,
    linker: Linker | None = None,
    token: str | None = None,
    stop: Callable[[], None] | None = None,
) -> FastAPI:
    """With a `linker`, it also reconciles. With `stop`, the page has a button that calls it."""
    # On Windows the registry decides these, and often says text/plain, which browsers refuse for modules.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, suffix)
    app = FastAPIOffline(
        title="Seogo",
        version=version("seogo"),
        description=f"Errors follow `Accept-Language`: English or Korean. A body may have {MAX_BODY // 2**20} MB.",
        redoc_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
        favicon_url="/static/icon.svg",
        swagger_ui_parameters={"validatorUrl": None},
        responses={"4XX": {"model": Problem, "description": "Refused"}},
    )
    app.include_router(job_routes(models))
    app.include_router(desk_routes(store, tasks, models))
    if linker:
        app.include_router(reconciliation_routes(linker, token is not None))

    @app.get("/api/about", tags=["workbench"])
    def about() -> About:
        return About(app.title, app.version, stop is not None)

    @app.post("/api/quit", status_code=204, include_in_schema=False)
    def quit_server() -> None:
        if not stop:
            raise Refused(403, "Stop this server in its terminal.", "이 서버는 실행한 터미널에서 끄세요.")
        stop()

    @app.get("/", include_in_schema=False)
    def workbench() -> FileResponse:
        return FileResponse(STATIC / "index.html", media_type="text/html")

    app.mount("/static", StaticFiles(directory=STATIC))
    answer_problems(app)
    # The guard refuses a body that states its length. This stops one that does not.
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BODY)
    app.add_middleware(CORSMiddleware, allow_origin_regex=LOOPBACK_ORIGIN, allow_methods=["*"], allow_headers=["*"])
    app.add_middleware(Guard, token=token)
    return app
