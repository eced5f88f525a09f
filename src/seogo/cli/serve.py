"""`seogo serve`: the workbench and the HTTP API."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from seogo.cli import options
from seogo.cli.app import app, examples
from seogo.cli.console import say
from seogo.cli.linking import named_columns
from seogo.errors import Message
from seogo.web import PORT, share_cores

Port = Annotated[int, Option(min=0, max=65535, help="The port. 0 is any free one.")]
Host = Annotated[str, Option(help="The address to listen at. Any but this machine's own needs --token.")]
Token = Annotated[str | None, Option(envvar="SEOGO_TOKEN", help="A secret that every request must bring.")]
Data = Annotated[Path | None, Option(help="The folder for saved work. Default: SEOGO_DATA, or your data folder.")]
Models = Annotated[list[Path] | None, Option("--model", help="A folder that `seogo train` wrote; one for each job.")]
Catalogue = Annotated[Path | None, Option(help="A catalogue for OpenRefine to reconcile against, at /reconcile.")]
Columns = Annotated[list[str] | None, Option("--right", help="A column of the catalogue, as ROLE=HEADING.")]
Browser = Annotated[bool, Option(help="In a terminal, whether to open the workbench in a browser.")]


@app.command(
    epilog=examples(
        "seogo serve",
        "seogo serve --port 9000 --model my-model",
        "seogo serve --catalogue museum.xlsx --right title=Name",
    )
)
def serve(
    port: Port = PORT,
    host: Host = "127.0.0.1",
    token: Token = None,
    data: Data = None,
    models: Models = None,
    catalogue: Catalogue = None,
    columns: Columns = None,
    encoding: options.Encoding = None,
    browser: Browser = True,
) -> None:
    """Review the work of all five jobs in a browser, and call them over HTTP."""
    share_cores()
    import webbrowser
    from threading import Thread

    from seogo.api.linking import open_catalogue
    from seogo.web.server import Server

    records = open_catalogue(catalogue, named_columns(columns), encoding=encoding) if catalogue else None
    server = Server(host, port, token=token, data=data, models=models or (), catalogue=records)
    url, saved = server.url, server.store.path
    say(Message(f"The workbench is at {url} (Ctrl+C stops it)", f"작업대 주소: {url} (끝내려면 Ctrl+C)"))
    say(Message(f"Work is saved in {saved}", f"작업 저장 위치: {saved}"))
    if records:
        for notice in (*records.notices, records.summary()):
            say(notice)
        say(Message(f"OpenRefine can reconcile at {url}/reconcile", f"OpenRefine 대조 주소: {url}/reconcile"))
    if browser and sys.stderr.isatty():
        Thread(target=webbrowser.open, args=[f"{url}/?token={token}" if token else url], daemon=True).start()
    server.run()
