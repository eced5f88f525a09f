import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx2
import pytest

from seogo.errors import SeogoError
from seogo.models.folder import BUNDLED
from seogo.web import launcher
from seogo.web.loading import Models
from seogo.web.server import Server
from seogo.web.store import FILE_NAME


@contextmanager
def command(folder):
    """`seogo serve`, killed at the end."""
    arguments = [sys.executable, "-m", "seogo", "serve", "--port", "0", "--data", folder]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, env=os.environ | {"SEOGO_LANGUAGE": "en"}) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline().decode())[0]
        finally:
            process.kill()


def test_a_correction_survives_a_killed_server(connect, tmp_path):
    client = connect(tmp_path)
    work = client.draft("punctuation", ("a.txt", "子曰"))
    with command(tmp_path) as url:
        assert httpx2.get(f"{url}/static/js/main.js").headers["content-type"].startswith("text/javascript")
        httpx2.put(f"{url}/api/works/{work['id']}/steps/0", json={"changes": [["2:2", "!"]]}).raise_for_status()
    assert client.download(work).text == "子曰!"


def test_a_port_in_use_is_named(url, tmp_path):
    port = urlsplit(url).port
    with pytest.raises(SeogoError, match=f"port {port}"):
        Server(port=port, data=tmp_path)


def test_a_model_folder_serves_its_own_job(tmp_path):
    models = Models([BUNDLED / "dating"])
    assert (models.loaded("dating"), models.loaded("punctuation")) == (BUNDLED / "dating", None)
    with pytest.raises(SeogoError, match="not a model"):
        Models([tmp_path])


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """What the launcher shows in a browser. As under pythonw, it has no console."""
    addresses = []
    monkeypatch.setenv("SEOGO_DATA", str(tmp_path))
    monkeypatch.setattr("webbrowser.open", addresses.append)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    return addresses


def test_the_launcher_opens_one_server_which_the_page_can_stop(opened):
    first = threading.Thread(target=launcher.main, args=[0], daemon=True)
    first.start()
    while first.is_alive() and not opened:
        first.join(0.01)
    launcher.main(urlsplit(opened[0]).port)
    assert opened == [opened[0]] * 2
    httpx2.post(f"{opened[0]}/api/quit").raise_for_status()
    first.join(30)
    assert not first.is_alive()


def test_the_launcher_shows_an_error_as_a_page(opened, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 20)
    launcher.main(0)
    (page,) = tmp_path.glob("*.html")
    assert opened == [page.as_uri()]
    assert "읽거나 쓸 수 없습니다" in page.read_text("utf-8")
