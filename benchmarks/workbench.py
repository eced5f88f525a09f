"""Time `seogo serve` against its targets: over HTTP, under load, and in Chromium.

    python benchmarks/workbench.py DATA [LOAD_SECONDS]

DATA holds the development sets and the catalogues. The server is the script's own, on 127.0.0.1.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from itertools import cycle
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from seogo.api.linking import open_catalogue
from seogo.documents import read_records

LARGE, RECORDS, CLIENTS = 200_000, 500, 20
# From a key to the frame after the one that shows its effect.
CORRECT = """(key) => new Promise((resolve) => {
  const began = performance.now();
  document.querySelector(".leaf").dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
})"""


def text_of(folder: Path, name: str) -> str:
    records = (record for path in sorted(folder.glob(name)) for record in read_records(path))
    return "\n".join(record["text"] for record in records)


def stretched(text: str) -> str:
    return (text * (LARGE // len(text) + 1))[:LARGE]


def inputs(data: Path) -> dict[str, tuple[dict[str, object], dict[str, object]]]:
    """For each route, a small body and a large one."""
    texts = {
        "punctuate": re.sub(r"[^\w\n]", "", text_of(data / "punctuation/dev", "sillok*")),
        "hanja": text_of(data / "hanja/dev", "magazines*"),
        "hangul": text_of(data / "hanja/dev", "reading-*"),
        "date": "\n".join(record["text"] for record in read_records(data / "dating/documents.jsonl.xz")[::100]),
    }
    left, right = (
        [record.title for record in open_catalogue(data / f"linking/catalogues/{name}.csv.xz").records[:RECORDS]]
        for name in ("arc-ja", "chazen-en")
    )
    return {route: ({"text": text[:60]}, {"text": stretched(text)}) for route, text in texts.items()} | {
        "link": ({"left": left[:1], "right": right[:5]}, {"left": left, "right": right}),
        "vocabulary": ({"top": 20}, {"top": 5000, "level": "all"}),
    }


def post(connection: HTTPConnection, route: str, body: object) -> float:
    began = time.perf_counter()
    connection.request("POST", f"/api/{route}", json.dumps(body).encode(), {"Content-Type": "application/json"})
    answer = connection.getresponse()
    answer.read()
    if answer.status != 200:
        raise HTTPException(f"{route}: {answer.status}")
    return time.perf_counter() - began


def load(address: str, bodies: dict[str, object], seconds: float) -> None:
    deadline = time.monotonic() + seconds

    def client(_: int) -> list[float | None]:
        times: list[float | None] = []
        with closing(HTTPConnection(address, timeout=60)) as connection:
            for route in cycle(bodies):
                if time.monotonic() > deadline:
                    break
                try:
                    times.append(post(connection, route, bodies[route]))
                except (OSError, HTTPException):
                    times.append(None)
                    connection.close()
        return times

    with ThreadPoolExecutor(CLIENTS) as pool:
        times = [each for found in pool.map(client, range(CLIENTS)) for each in found]
    print(
        f"{CLIENTS} clients for {seconds:g} s: {len(times):,} requests, {times.count(None)} errors (target 0),",
        f"median {1000 * median(filter(None, times)):.0f} ms",
    )


def in_browser(address: str, texts: dict[str, str]) -> None:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        page = browser.new_page(base_url=f"http://{address}")
        page.set_default_timeout(300_000)
        for job, text in texts.items():
            page.goto(f"/#/{job}")
            page.wait_for_selector(f"nav [aria-current][href$={job}]")
            page.locator("[type=file]").set_input_files({"name": "a.txt", "mimeType": "", "buffer": text.encode()})
            began = time.perf_counter()
            page.locator(".actions .primary").click()
            page.wait_for_url("**/work/*")
            drafted = time.perf_counter()
            page.wait_for_selector(".leaf .current")
            print(
                f"{job}, {LARGE:,} characters: drafted and saved in {drafted - began:.2f} s,",
                f"open {time.perf_counter() - drafted:.2f} s later (target 2 s)",
            )
            times = [page.evaluate(CORRECT, key) for key in ("2", "Enter") * 10]
            print(f"{job}: a correction shows in {median(times):.0f} ms, at worst {max(times):.0f} (target 100 ms)")
            page.wait_for_selector(".saving:text-is('Saved')")


def main(data: Path, seconds: float) -> None:
    bodies = inputs(data)
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "seogo", "serve", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stderr=subprocess.PIPE) as server:
            try:
                address = re.findall(r"127\.0\.0\.1:\d+", server.stderr.readline().decode())[0]
                for route, (small, large) in bodies.items():
                    with closing(HTTPConnection(address)) as connection:
                        first, *times = (post(connection, route, small) for _ in range(31))
                        print(
                            f"{route}: first {first:.2f} s; small {1000 * median(times):.1f} ms (a sentence: 30 ms);",
                            f"large {post(connection, route, large):.2f} s",
                        )
                in_browser(
                    address, {"punctuation": bodies["punctuate"][1]["text"], "hanja": bodies["hanja"][1]["text"]}
                )
                load(address, {route: small for route, (small, _) in bodies.items()}, seconds)
            finally:
                server.terminate()


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]) if len(sys.argv) > 2 else 60)
