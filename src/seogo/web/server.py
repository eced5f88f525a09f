"""Listening on a port, and running the application there."""

import os
import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import uvicorn
from platformdirs import user_data_path

from seogo.errors import SeogoError
from seogo.linking.linker import Linker
from seogo.linking.records import Catalogue
from seogo.web import PORT
from seogo.web.app import create_app
from seogo.web.guard import is_loopback
from seogo.web.loading import Models
from seogo.web.store import Store
from seogo.web.tasks import Tasks

SHORTEST_TOKEN = 16


class Server:
    """It listens as soon as it is made, and answers once it runs. Port 0 is any free one.

    Where there is no terminal to stop it in, `quit_button` lets the page do so.
    """

    def __init__(
        self,
        host: str = "127.0.0.1",
        port: int = PORT,
        *,
        token: str | None = None,
        data: Path | None = None,
        models: Sequence[Path] = (),
        catalogue: Catalogue | None = None,
        quit_button: bool = False,
    ) -> None:
        _require_token(host, token)
        loader, self._tasks = Models(models), Tasks()
        self.store = Store(data or Path(os.environ.get("SEOGO_DATA") or user_data_path("Seogo", appauthor=False)))
        linker = Linker(catalogue, loader.loaded("linking")) if catalogue else None
        app = create_app(self.store, self._tasks, loader, linker, token, self.stop if quit_button else None)
        # No log of requests: their addresses hold users' words and the token.
        config = uvicorn.Config(
            app, log_config=None, access_log=False, ws="none", lifespan="off", timeout_graceful_shutdown=5
        )
        self._uvicorn, self._socket = uvicorn.Server(config), _listen(host, port)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        self.url = f"http://{f'[{shown}]' if ':' in shown else shown}:{self._socket.getsockname()[1]}"

    def run(self) -> None:
        try:
            with self._socket, suppress(KeyboardInterrupt):
                self._uvicorn.run([self._socket])
        finally:
            self._tasks.close()

    def stop(self) -> None:
        self._uvicorn.should_exit = True


class PortUnavailable(SeogoError):
    pass


def _require_token(host: str, token: str | None) -> None:
    if token is None and not is_loopback(host):
        raise SeogoError(
            f"Other machines can reach {host}, and could read your documents. Give --token, or leave out --host.",
            f"{host} 주소로 열면 다른 컴퓨터에서 문서를 읽을 수 있습니다. --token을 주거나 --host를 빼세요.",
        )
    if token is not None and not re.fullmatch(rf"[\w.~-]{{{SHORTEST_TOKEN},}}", token, re.ASCII):
        raise SeogoError(
            f"The token needs {SHORTEST_TOKEN} or more letters, digits, or any of - _ . ~",
            f"토큰은 영문자, 숫자, - _ . ~ 로 {SHORTEST_TOKEN}자 이상이어야 합니다.",
        )


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise PortUnavailable(
            f"Seogo cannot listen at {host}, port {port} ({cause}). It may be running already. Try another --port.",
            f"{host}의 {port}번 포트를 열 수 없습니다({cause}). 이미 실행 중이 아니라면 --port를 바꾸세요.",
        ) from error
    # Connections inherit this. Without it, each answer waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
