"""The workbench on a double click, with no terminal to show errors in or to stop it from."""

import json
import tempfile
import webbrowser
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from seogo.charts import escape, page
from seogo.errors import SeogoError
from seogo.web import PORT, share_cores


def main(port: int = PORT) -> None:
    share_cores()
    from seogo.web.server import PortUnavailable, Server

    try:
        try:
            server = Server(port=port, quit_button=True)
        except PortUnavailable:
            if _is_seogo(port):
                webbrowser.open(f"http://127.0.0.1:{port}")
                return
            server = Server(port=0, quit_button=True)
    except SeogoError as error:
        _show(error)
        return
    webbrowser.open(server.url)
    server.run()


def _is_seogo(port: int) -> bool:
    try:
        with closing(HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
            connection.request("GET", "/api/about")
            return bool(json.load(connection.getresponse())["name"] == "Seogo")
    except (OSError, HTTPException, ValueError, TypeError, KeyError):
        return False


def _show(error: SeogoError) -> None:
    body = f'<p lang="ko">{escape(error.message.korean)}</p><p>{escape(error.message.english)}</p>'
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".html", delete=False) as file:
        file.write(page("Seogo", body))
    webbrowser.open(Path(file.name).as_uri())
