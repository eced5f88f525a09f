"""The three groups of commands, which each job's module adds to."""

from typing import Annotated

import typer

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
train = typer.Typer(no_args_is_help=True, help="Train a model on your own files.")
evaluate = typer.Typer(no_args_is_help=True, help="Score a model on files whose answers are known.")
app.add_typer(train, name="train")
app.add_typer(evaluate, name="evaluate")


def examples(*commands: str) -> str:
    """An epilog for a command's help."""
    return "\n\n".join(["Examples:", *commands])


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"seogo {version('seogo')}")
        raise typer.Exit


@app.callback(epilog=examples("seogo punctuate --text 學而時習之不亦說乎", "seogo serve"))
def seogo(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Seogo (書庫): offline tools for Korean and East Asian texts."""
