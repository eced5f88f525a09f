import json
import os
import shutil
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from seogo.api.linking import Linker, open_catalogue
from seogo.web.app import STATIC, create_app
from seogo.web.loading import Models
from seogo.web.server import Server
from seogo.web.store import Store
from seogo.web.tasks import Tasks

EXAMPLES = STATIC / "examples"


class Client(TestClient):
    """With the steps that the page takes."""

    def start(self, job, *files, path="/api/works", **options):
        """A file is an example's name, or a name with its text or bytes."""
        given = [(file, (EXAMPLES / file).read_bytes()) if isinstance(file, str) else file for file in files]
        form = {"job": job, "options": json.dumps(options)}
        return self.post(path, data=form, files=[("files", file) for file in given]).raise_for_status().json()

    def finish(self, task):
        while task["state"] == "running":
            time.sleep(0.01)
            task = self.get(f"/api/tasks/{task['id']}").json()
        return task

    def draft(self, job, *files, **options):
        task = self.finish(self.start(job, *files, **options))
        assert task["state"] == "done", task
        return self.get(f"/api/works/{task['work']}").json()

    def correct(self, work, *changes):
        number = len(self.get(f"/api/works/{work['id']}").json()["steps"])
        return self.put(f"/api/works/{work['id']}/steps/{number}", json={"changes": changes})

    def download(self, work, **wish):
        return self.post(f"/api/works/{work['id']}/download", json=wish)


@pytest.fixture(scope="session")
def examples():
    return EXAMPLES


@pytest.fixture(scope="session")
def connect():
    """A client of an application that saves in `folder`."""
    models, tasks = Models(), Tasks()

    def make(folder, catalogue=None, **options):
        linker = catalogue and Linker(open_catalogue(catalogue))
        return Client(create_app(Store(folder), tasks, models, linker, **options), base_url="http://127.0.0.1:8470")

    yield make
    tasks.close()


@pytest.fixture(scope="module")
def client(connect, tmp_path_factory):
    with connect(tmp_path_factory.mktemp("새 폴더"), EXAMPLES / "prints-en.csv") as client:
        yield client


@pytest.fixture(scope="session")
def serving():
    """Run a real server, on a free port unless one is given."""

    @contextmanager
    def run(folder, port=0, **options):
        server = Server(port=port, data=folder, **options)
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            yield server.url
        finally:
            server.stop()
            thread.join()

    return run


@pytest.fixture(scope="module")
def url(serving, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), catalogue=open_catalogue(EXAMPLES / "prints-en.csv")) as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        yield browser


@pytest.fixture
def page(browser, url):
    """It must raise no error, and ask nothing of any other machine."""
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    faults = []
    with browser.new_context(base_url=url, locale="en-US", viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("pageerror", lambda error: error.name != "Error" and faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        local = ("http://127.0.0.1:", "blob:", "data:")
        page.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
        yield page
    assert not faults


@pytest.fixture
def inspect(page):
    """Check a screen's accessibility. If SEOGO_SCREENSHOTS names a folder, also put its picture there."""
    from axe_playwright_python.sync_playwright import Axe

    def run(name):
        if folder := os.environ.get("SEOGO_SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}.png", full_page=name.endswith("whole"))
        found = Axe().run(page, options={"runOnly": ["wcag2a", "wcag2aa", "wcag21aa"], "resultTypes": ["violations"]})
        assert not found.violations_count, found.generate_report()

    return run


@pytest.fixture
def download(page):
    """Choose an item of the Download menu. Gives the file's name and bytes."""

    def run(label):
        page.locator(".menu summary").click()
        with page.expect_download() as started:
            page.get_by_role("button", name=label).click()
        return started.value.suggested_filename, started.value.path().read_bytes()

    return run
