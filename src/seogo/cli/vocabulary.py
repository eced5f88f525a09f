"""Commands: vocabulary."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from seogo.cli import options
from seogo.cli.app import app, evaluate, examples, train
from seogo.cli.console import language, print_json, print_table, say
from seogo.cli.output import protect, write_bytes
from seogo.errors import SeogoError

if TYPE_CHECKING:
    from seogo.vocabulary.backtest import Backtest

vocab = Typer(no_args_is_help=True, help="Forecast the English words of the next CSAT, or of any series of exams.")
app.add_typer(vocab, name="vocab")

LevelChoice = Literal["all", "secondary", "advanced"]
LEVELS = "secondary leaves out the elementary words, and advanced the general ones too."

Exams = Annotated[Path | None, Option("--exams", help="Use the exams in this folder, and none of the bundled ones.")]
Add = Annotated[list[Path] | None, Option("--add", help="Newer exams or mocks, named like 2026-06_mock.pdf.")]
# An option takes one value, so the rest of `--add A B C` arrives as arguments.
MoreAdded = Annotated[list[Path] | None, Argument(metavar="FILE", help="Further files for --add.")]
Glossary = Annotated[Path | None, Option("--glossary", help="Your own Korean equivalents: word, meaning.")]
Level = Annotated[LevelChoice, Option("--level", help=LEVELS)]
Length = Annotated[int, Option("--top", min=1, help="How many words each list has.")]
Since = Annotated[int | None, Option("--since", help="Score only the exams sat in this year or later.")]
Scores = Annotated[Path | None, Option("-o", "--output", help="Write .html (with charts), .csv, .xlsx or .jsonl.")]


@vocab.command(
    epilog=examples(
        "seogo vocab forecast --top 30",
        "seogo vocab forecast --add 2026-06_mock.pdf 2026-09_mock.pdf --known class.xlsx -o list.html",
        "seogo vocab forecast --top 40 --quiz -o quiz.html",
    )
)
def forecast(
    more: MoreAdded = None,
    add: Add = None,
    exams: Exams = None,
    top: Annotated[int | None, Option("--top", min=1, help="How many words: 300, or all of --only.")] = None,
    level: Annotated[
        LevelChoice | None, Option("--level", help=f"{LEVELS} Default: secondary; all with --only.")
    ] = None,
    known: Annotated[Path | None, Option("--known", help="Leave out the words in this list.")] = None,
    only: Annotated[Path | None, Option("--only", help="Rank just the words in this list.")] = None,
    glossary: Glossary = None,
    output: Annotated[
        Path | None, Option("-o", "--output", help="Write .html (to print), .xlsx, .csv, .apkg (Anki), .txt or .jsonl.")
    ] = None,
    quiz: Annotated[bool, Option("--quiz", help="Make the .html a quiz with its key.")] = False,
    seed: Annotated[int, Option("--seed", help="Another number gives another version of the quiz.")] = 0,
    format: options.Format = "text",
    model: options.Model = None,
) -> None:
    """List the words that the next exam is most likely to use."""
    from seogo.api.vocabulary import export_forecast, forecast_vocabulary
    from seogo.vocabulary.forecast import HEADINGS

    added, kind = _added(add, more), _kind(output, format)
    if quiz and kind != "html":
        raise SeogoError(
            "A quiz is a page to print. Add -o quiz.html.", "시험지는 인쇄용 페이지입니다. -o quiz.html을 덧붙이세요."
        )
    protect(output, [*added, exams, known, only, glossary])
    result = forecast_vocabulary(
        exams=exams, add=added, top=top, level=level, known=known, only=only, glossary=glossary, model=model
    )
    for message in (*result.notices, result.summary):
        say(message)
    if kind:
        write_bytes(output, export_forecast(result, "quiz" if quiz else kind, language(), seed))
    elif any(word.example for word in result.words):
        sentences = [word.example and word.example.sentence for word in result.words]
        print_table([*HEADINGS, "Example"], [(*row, s) for row, s in zip(result.rows(), sentences, strict=True)])
    else:
        print_table(HEADINGS, result.rows())


@vocab.command(epilog=examples("seogo vocab backtest --since 2015", "seogo vocab backtest -o backtest.html"))
def backtest(
    more: MoreAdded = None,
    add: Add = None,
    exams: Exams = None,
    top: Length = 1300,
    level: Level = "all",
    since: Since = None,
    output: Scores = None,
    format: options.Format = "text",
    model: options.Model = None,
) -> None:
    """Forecast each past exam from earlier ones only, and score it beside plain past frequency."""
    from seogo.api.vocabulary import backtest_vocabulary

    added = _added(add, more)
    protect(output, [*added, exams])
    result = backtest_vocabulary(exams=exams, add=added, top=top, level=level, since=since, model=model)
    _present(result, output, format)


@vocab.command(epilog=examples("seogo vocab compare book.xlsx my-list.txt --level secondary --since 2020"))
def compare(
    lists: Annotated[list[Path], Argument(help="Word books: text, CSV or workbooks.")],
    add: Add = None,
    exams: Exams = None,
    top: Annotated[int | None, Option("--top", min=1, help="Score only each book's first words.")] = None,
    level: Level = "all",
    since: Since = None,
    output: Scores = None,
    format: options.Format = "text",
    model: options.Model = None,
) -> None:
    """Score word books on past exams, each beside forecasts of the same length."""
    from seogo.api.vocabulary import compare_word_lists

    protect(output, [*lists, *(add or ()), exams])
    result = compare_word_lists(*lists, exams=exams, add=add or (), top=top, level=level, since=since, model=model)
    _present(result, output, format)


@vocab.command(epilog=examples("seogo vocab word evidence"))
def word(
    word: Annotated[str, Argument(help="An English word, in any of its forms.")],
    more: MoreAdded = None,
    add: Add = None,
    exams: Exams = None,
    top: Length = 15,
    glossary: Glossary = None,
    format: options.Format = "text",
    model: options.Model = None,
) -> None:
    """Show a word's chance, its history, and the words that share its sentences."""
    from seogo.api.vocabulary import look_up_word
    from seogo.vocabulary.companions import HEADINGS

    record = look_up_word(word, exams=exams, add=_added(add, more), top=top, glossary=glossary, model=model)
    for notice in record.notices:
        say(notice)
    if format == "jsonl":
        print_json(asdict(record.word) | {"uses": record.uses, "companions": list(map(asdict, record.companions))})
        return
    print(*record.lines(), "", sep="\n")
    if record.companions:
        print_table(HEADINGS, record.rows())


@train.command(
    "vocabulary",
    epilog=examples(
        "seogo train vocabulary new-exams --from bundled -o my-model",
        "seogo train vocabulary exams --method paper -o lstm",
    ),
)
def train_vocabulary(
    output: options.ModelOutput,
    inputs: Annotated[list[Path] | None, Argument(help="Exams, or folders of them.")] = None,
    method: options.Method = "default",
    start_from: options.StartFrom = None,
    steps: Annotated[int, Option("--steps", min=1, help="For --method paper: steps for each year and network.")] = 60,
    seed: options.Seed = 0,
    credit: options.Credits = None,
) -> None:
    """Store the counts of a series of exams as a model; with --method paper, train the paper's LSTMs on them."""
    from seogo.cli.training import training_run

    with training_run("vocabulary", output, start_from=start_from, seed=seed, credits=credit) as run:
        from seogo.training.vocabulary import recipe

        recipe.train(inputs or [], run, method, steps)


@evaluate.command("vocabulary", epilog=examples("seogo evaluate vocabulary exams --since 2015"))
def evaluate_vocabulary(
    inputs: options.Data,
    top: Length = 1300,
    level: Level = "all",
    since: Since = None,
    output: Scores = None,
    format: options.Format = "text",
    model: options.Model = None,
) -> None:
    """Backtest on these exams. With --model, they are added to the model's own."""
    from seogo.api.vocabulary import backtest_vocabulary

    protect(output, inputs)
    result = backtest_vocabulary(
        exams=None if model else [], add=inputs, top=top, level=level, since=since, model=model
    )
    _present(result, output, format)


def _added(add: list[Path] | None, more: list[Path] | None) -> list[Path]:
    if more and not add:
        raise SeogoError(
            f"{more[0]} needs an option before it: --add for newer exams, or --exams for another series.",
            f"{more[0]} 앞에 옵션이 필요합니다. 새 시험을 더하려면 --add, 다른 시험으로 바꾸려면 --exams를 쓰세요.",
        )
    return [*(add or ()), *(more or ())]


def _kind(output: Path | None, format: str) -> str | None:
    """The type of file to make, or nothing for tables in the terminal."""
    if format == "jsonl":
        return format
    return (output.suffix[1:].lower() or output.name) if output else None


def _present(result: "Backtest", output: Path | None, format: str) -> None:
    from seogo.api.vocabulary import export_backtest
    from seogo.vocabulary.backtest import HEADINGS

    for message in (*result.notices, result.summary):
        say(message)
    if kind := _kind(output, format):
        write_bytes(output, export_backtest(result, kind, language()))
        return
    if result.calibration:
        print_table(HEADINGS, (score.row() for score in result.scores), "Each exam")
        print()
        bins = [(b.name, b.words, b.forecast, b.observed, _gauge(b.forecast, b.observed)) for b in result.calibration]
        print_table(("List", "Words", "Forecast", "Appeared", "| forecast, o appeared"), bins, "Calibration")
        print()
    print_table(HEADINGS[1:], (score.row()[1:] for score in result.means), "Means")


def _gauge(forecast: float, observed: float) -> str:
    """A row of the calibration plot, from 0 to 1."""
    cells = ["."] * 26
    cells[round(forecast * 25)] = "|"
    cells[round(observed * 25)] = "o"
    return "".join(cells)
