"""Arguments and options that mean the same in every command."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

Inputs = Annotated[list[Path] | None, Argument(help="Files or folders. Without any, standard input is read.")]
Text = Annotated[str | None, Option("--text", help="Work on this text instead of files.")]
Output = Annotated[Path | None, Option("-o", "--output", help="Write here instead of to standard output.")]
Format = Annotated[Literal["text", "jsonl"], Option("--format", help="jsonl prints one JSON object a line.")]
Model = Annotated[Path | None, Option("--model", help="A folder that `seogo train` wrote.")]
Encoding = Annotated[str | None, Option("--encoding", help="The files' encoding, if it is detected wrongly.")]
Column = Annotated[str | None, Option("--column", help="The name or number of the column or field with the text.")]
InPlace = Annotated[bool, Option("--in-place", help="Write each result over its input.")]
Cluster = Annotated[str | None, Option("--cluster", help="The address of a Dask scheduler to run a folder on.")]

Data = Annotated[list[Path], Argument(help="Files or folders.")]
ModelOutput = Annotated[Path, Option("-o", "--output", help="The model folder to write.")]
Method = Annotated[Literal["default", "paper"], Option("--method", help="paper is the published system.")]
Minutes = Annotated[float, Option("--minutes", min=0.001, help="The time budget. The same command resumes.")]
StartFrom = Annotated[str | None, Option("--from", help="Go on from this model folder, or from `bundled`.")]
Blocks = Annotated[
    str | None,
    Option("--blocks", help="The network's layers, such as CCRACRC: convolutions, recurrences and attention."),
]
Device = Annotated[Literal["auto", "cpu", "cuda"], Option("--device", help="Where to train.")]
Seed = Annotated[int, Option("--seed", min=0, help="The seed of all random choices.")]
Credits = Annotated[list[str] | None, Option("--credit", help="A data credit for the model's card; may be repeated.")]
Encoder = Annotated[str, Option("--encoder", help="The Hugging Face encoder that --method paper fine-tunes.")]
