"""Commands: date, train dating and evaluate dating."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Exit, Option

from seogo.cli import options
from seogo.cli.app import app, evaluate, examples, train
from seogo.cli.console import Report, language, print_json, print_table, progress_bar, say
from seogo.cli.output import protect, write_text
from seogo.cli.revise import SKIPPED, read_inputs
from seogo.errors import Message, SeogoError

if TYPE_CHECKING:
    from seogo.dating.metrics import Evaluation
    from seogo.dating.result import Dating
    from seogo.documents import Reading

PAGES, CHARTS, TABLES = (".html", ".htm"), (".svg",), (".csv", ".tsv", ".xlsx")


@app.command(
    "date",
    epilog=examples(
        "seogo date letter.hwp",
        "seogo date novel.txt --along -o report.html",
        "seogo date volumes/ -o timeline.svg",
    ),
)
def date(
    inputs: options.Inputs = None,
    text: options.Text = None,
    along: Annotated[bool, Option("--along", help="Also date each text section by section.")] = False,
    output: Annotated[
        Path | None, Option("-o", "--output", help="Write a report (.html), a chart (.svg) or a table (.csv, .xlsx).")
    ] = None,
    format: options.Format = "text",
    model: options.Model = None,
    encoding: options.Encoding = None,
    column: options.Column = None,
) -> None:
    """Estimate when an old Hangul text was written down, and show the evidence."""
    from seogo.dating.dater import load
    from seogo.documents import Reading

    protect(output, inputs)
    dater, suffix = load(model), output.suffix.lower() if output else ""
    as_json = format == "jsonl" or suffix == ".jsonl"
    unread: list[SeogoError] = []
    with progress_bar("Dating") as report:
        texts = _read(inputs, text, Reading(encoding, column), unread, report)
        # Several documents in a table or on a chart show no evidence, and so need none.
        named = (
            (source, dater.date(words, language(), along, evidence=as_json or alone or suffix in PAGES))
            for source, words, alone in texts
        )
        if as_json and suffix not in PAGES + CHARTS + TABLES:
            with _printing_to(output):
                for source, dating in named:
                    print_json({"source": source} | dating.as_dict())
            datings = []
        else:
            datings = list(named)
    if datings:
        _present(datings, output, suffix)
    if unread:
        raise Exit(SKIPPED)


def _read(
    inputs: list[Path] | None, text: str | None, reading: "Reading", unread: list[SeogoError], report: Report
) -> Iterator[tuple[str, str, bool]]:
    """Each document's source and text, and whether it is the only one. A file that cannot be read stops no other."""
    from seogo.dating.corpus import read_entries
    from seogo.documents import find_files

    if text is not None or not inputs:
        yield from ((document.source, document.text, True) for document in read_inputs(inputs, text, reading))
        return
    files = find_files(inputs)
    for done, path in enumerate(files):
        try:
            entries = read_entries(path, reading)
        except SeogoError as error:
            if len(files) == 1:
                raise
            say(error.message)
            unread.append(error)
            continue
        for number, entry in enumerate(entries):
            report((done + number / len(entries)) / len(files))
            yield entry.source, entry.text, len(files) == len(entries) == 1


def _present(named: list[tuple[str, "Dating"]], output: Path | None, suffix: str) -> None:
    from seogo.dating import plain, report
    from seogo.documents import write_table

    if output and suffix in PAGES:
        write_text(output, [report.report(named)])
    elif output and suffix in CHARTS:
        if (chart := report.main_chart(named)) is None:
            reason = named[0][1].reason
            raise SeogoError(f"Nothing has a date to draw. {reason}", f"연대가 없어 그릴 수 없습니다. {reason}")
        write_text(output, [chart])
    elif output and suffix in TABLES:
        write_table(output, plain.COLUMNS, [row for source, dating in named for row in plain.rows(source, dating)])
    else:
        with _printing_to(output):
            print_table(*plain.overview(named))
            for line in plain.footnotes(named):
                print(line)


@train.command(
    "dating",
    epilog=examples(
        "seogo train dating documents.jsonl -o my-model --cross-validate work --report scores.html",
        "seogo train dating annals.jsonl -o annals-model --units characters",
    ),
)
def train_dating(
    inputs: options.Data,
    output: options.ModelOutput,
    method: options.Method = "default",
    units: Annotated[Literal["syllables", "characters"], Option(help="characters suits any script.")] = "syllables",
    variant: Annotated[
        Literal["all", "old"], Option(help="With --method paper: count all syllables, or only the old ones.")
    ] = "all",
    split: Annotated[
        Literal["work", "document"] | None,
        Option("--cross-validate", help="First score five folds, whose models go into subfolders."),
    ] = None,
    report: Annotated[Path | None, Option(help="Write those scores as a page (.html) or a plot (.svg).")] = None,
    format: options.Format = "text",
    seed: options.Seed = 0,
    credit: options.Credits = None,
    encoding: options.Encoding = None,
    column: options.Column = None,
) -> None:
    """Learn to date from documents with a year, or only a range."""
    from seogo.cli.training import training_run
    from seogo.dating.corpus import read_corpus
    from seogo.documents import Reading

    if variant == "old" and (method, units) != ("paper", "syllables"):
        raise SeogoError(
            "--variant old needs --method paper and Hangul syllables.",
            "--variant old는 --method paper와 한글 음절에만 씁니다.",
        )
    if report and not split:
        raise SeogoError("--report needs --cross-validate.", "--report에는 --cross-validate가 필요합니다.")
    protect(report, inputs)
    corpus = read_corpus(inputs, units, Reading(encoding, column))
    with training_run("dating", output, seed=seed, credits=credit) as run:
        from seogo.training.dating import recipe

        evaluation = recipe.train(corpus, run, method, units, variant, split)
    if evaluation:
        _show_scores(evaluation, report, format)


@evaluate.command("dating", epilog=examples("seogo evaluate dating documents.jsonl --model my-model -o scores.html"))
def evaluate_dating(
    inputs: options.Data,
    model: options.Model = None,
    output: Annotated[Path | None, Option("-o", "--output", help="Write a page (.html) or a plot (.svg).")] = None,
    format: options.Format = "text",
    encoding: options.Encoding = None,
    column: options.Column = None,
) -> None:
    """Date documents whose dates are known, and compare: by size of text, century and genre."""
    from seogo.dating.corpus import read_corpus
    from seogo.dating.dater import load
    from seogo.dating.metrics import Outcome, summarise, try_on
    from seogo.documents import Reading

    protect(output, inputs)
    dater = load(model)
    corpus = read_corpus(inputs, dater.units, Reading(encoding, column))
    if seen := len({document.work for document in corpus} & set(dater.atlas.works.tolist())):
        say(
            Message(
                f"The model learnt from {seen} of these works, which flatters it. "
                "`seogo train dating --cross-validate work` gives a fair figure.",
                f"이 가운데 {seen}종은 모델이 학습한 문헌이라 점수가 실제보다 좋게 나옵니다. "
                "`seogo train dating --cross-validate work`로 공정한 점수를 얻으세요.",
            )
        )
    outcomes: list[Outcome] = []
    with progress_bar("Scoring") as report:
        for done, document in enumerate(corpus):
            report(done / len(corpus))
            outcomes += try_on(dater, [document])
    _show_scores(summarise(outcomes), output, format)


def _show_scores(evaluation: "Evaluation", output: Path | None, format: str) -> None:
    from seogo.dating.score_report import plot, score_page, sheets

    suffix = output.suffix.lower() if output else ""
    if output and suffix in PAGES + CHARTS:
        write_text(output, [score_page(evaluation) if suffix in PAGES else plot(evaluation)])
        output = None
    with _printing_to(output):
        if format == "jsonl" or suffix == ".jsonl":
            print_json(asdict(evaluation))
            return
        for title, headings, rows in sheets(evaluation):
            print_table(headings, [list(map(str, row)) for row in rows], title)
            print()


@contextmanager
def _printing_to(output: Path | None) -> Iterator[None]:
    if output is None:
        yield
        return
    with redirect_stdout(io.StringIO()) as printed:
        yield
    write_text(output, [printed.getvalue()])
