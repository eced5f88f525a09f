"""The command line: parse, call the API, present. Heavy modules load inside the commands."""

import io
import sys

from seogo.cli import dating, hanja, linking, punctuation, serve, vocabulary
from seogo.cli.app import app
from seogo.cli.console import say
from seogo.errors import SeogoError

__all__ = ["dating", "hanja", "linking", "main", "punctuation", "serve", "vocabulary"]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        app(prog_name="seogo")
    except SeogoError as error:
        say(error.message)
        sys.exit(2)
