"""`seogo punctuate`, and its training and evaluation."""

from dataclasses import asdict, astuple
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from seogo.cli import options
from seogo.cli.app import app, evaluate, examples, train
from seogo.cli.console import print_json, print_table, progress_bar
from seogo.errors import SeogoError

if TYPE_CHECKING:
    from seogo.documents import Document
    from seogo.text.revision import Revision

Marks = Annotated[
    Literal["seven", "full", "breaks"],
    Option("--marks", help="seven: , 。 · ? ! 《 》. full: also colons, semicolons and quotes. breaks: 。 alone."),
]
Redo = Annotated[bool, Option("--redo", help="Strip the marks that are there, and punctuate afresh.")]
Check = Annotated[bool, Option("--check", help="List where the model confidently disagrees with the editor.")]
Wrapped = Annotated[
    bool | None,
    Option("--wrapped/--no-wrapped", help="Whether lines end with the column, not the passage. Default: detect."),
]
CONTEXT = 8


@app.command(
    epilog=examples(
        "seogo punctuate --text 太祖康獻大王姓李諱成桂字君晉",
        "seogo punctuate diary.hwp -o punctuated.hwp --marks full",
        "seogo punctuate edition.txt --check",
    )
)
def punctuate(
    inputs: options.Inputs = None,
    text: options.Text = None,
    output: options.Output = None,
    marks: Marks = "seven",
    redo: Redo = False,
    check: Check = False,
    wrapped: Wrapped = None,
    format: options.Format = "text",
    model: options.Model = None,
    encoding: options.Encoding = None,
    column: options.Column = None,
    in_place: options.InPlace = False,
    cluster: options.Cluster = None,
) -> None:
    """Punctuate Classical Chinese."""
    from seogo.api.punctuation import Punctuation
    from seogo.cli.revise import read_inputs, revise
    from seogo.documents import Reading

    if check and (redo or in_place or (output and format == "text")):
        raise SeogoError(
            "--check only lists doubts and changes no file. Leave out --redo and --in-place; -o needs --format jsonl.",
            "--check는 의심스러운 곳만 보여 줍니다. --redo와 --in-place를 빼고, -o는 --format jsonl과 함께 쓰세요.",
        )
    job = Punctuation(marks, "check" if check else "redo" if redo else "keep", wrapped, model)
    if not check or format == "jsonl":
        revise(job, inputs, text, output, format, encoding, column, in_place, cluster)
        return
    for document in read_inputs(inputs, text, Reading(encoding, column)):
        with progress_bar("Checking") as report:
            revision = job(document.text, document.flowing, report)
        _list_doubts(document, revision)


def _list_doubts(document: "Document", revision: "Revision") -> None:
    for line, start, end in document.passages():
        part = revision.part(start, end)
        for edit in part.edits:
            before, after = (
                part.text[max(0, edit.start - CONTEXT) : edit.start],
                part.text[edit.end : edit.end + CONTEXT],
            )
            change = f"[{part.text[edit.start : edit.end].strip()}→{edit.replacement.strip()}]"
            print(f"{document.source}:{line}:{edit.start + 1}: {before}{change}{after}  {edit.confidence:.1%}")


@train.command(
    "punctuation",
    epilog=examples(
        "seogo train punctuation editions/ -o my-model --from bundled --minutes 10",
        "seogo train punctuation corpus.jsonl -o bert --method paper --encoder google-bert/bert-base-chinese",
    ),
)
def train_punctuation(
    inputs: options.Data,
    output: options.ModelOutput,
    minutes: options.Minutes = 30,
    start_from: options.StartFrom = None,
    blocks: options.Blocks = None,
    method: options.Method = "default",
    encoder: options.Encoder = "google-bert/bert-base-chinese",
    batch: Annotated[int, Option(min=8, help="Windows to an update, with --method paper.")] = 160,
    device: options.Device = "auto",
    seed: options.Seed = 0,
    credit: options.Credits = None,
    encoding: options.Encoding = None,
    column: options.Column = None,
) -> None:
    """Learn to punctuate from any punctuated text."""
    from seogo.cli.training import training_run
    from seogo.documents import Reading
    from seogo.punctuation.editions import read_editions

    texts = (edition.text for edition in read_editions(inputs, Reading(encoding, column)))
    with training_run(
        "punctuation",
        output,
        minutes=minutes,
        start_from=start_from,
        device=device,
        seed=seed,
        credits=credit,
        blocks=blocks,
    ) as run:
        from seogo.training.punctuation import recipe

        if method == "paper":
            recipe.train_paper(texts, run, encoder, batch)
        else:
            recipe.train(texts, run)


@evaluate.command("punctuation", epilog=examples("seogo evaluate punctuation edition.txt --model my-model"))
def evaluate_punctuation(
    inputs: options.Data,
    model: options.Model = None,
    format: options.Format = "text",
    encoding: options.Encoding = None,
    column: options.Column = None,
) -> None:
    """Strip an edition's marks, punctuate it, and compare: for each mark and each genre."""
    from seogo.documents import Reading
    from seogo.punctuation.editions import read_editions
    from seogo.punctuation.metrics import score

    with progress_bar("Scoring") as report:
        scores = score(list(read_editions(inputs, Reading(encoding, column), by_genre=True)), model, report)
    if format == "jsonl":
        for row in scores:
            print_json(asdict(row))
    else:
        print_table(["genre", "mark", "editor's", "precision", "recall", "F1"], map(astuple, scores))
