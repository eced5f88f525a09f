"""`seogo link`, and its training and evaluation."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from seogo.cli import options
from seogo.cli.app import app, evaluate, examples, train
from seogo.cli.console import print_json, print_table, progress_bar, say
from seogo.cli.output import protect, write_text
from seogo.errors import Message, SeogoError

if TYPE_CHECKING:
    from seogo.linking.results import Linkage

_COLUMN_HELP = "ROLE=HEADING, where ROLE is id, title, series, artist, date or number. ROLE= leaves it out."
LeftColumns = Annotated[list[str] | None, Option("--left", help=f"A column of LEFT: {_COLUMN_HELP}")]
RightColumns = Annotated[list[str] | None, Option("--right", help="A column of RIGHT, named in the same way.")]
Top = Annotated[int | None, Option("--top", help="Candidates to list for each record. Default: 1, or 5 in jsonl.")]
OneToOne = Annotated[bool, Option("--one-to-one", help="Give no right record to two left ones.")]
Pairs = Annotated[list[Path], Argument(help="Tables of title_src and title_en, or reviewed output of `seogo link`.")]
Sentences = Annotated[Path | None, Option(help="--method paper: a table of parallel sentences, the English second.")]
Vectors = Annotated[Path | None, Option(help="--method paper: word2vec vectors. Without them, gensim trains some.")]


@app.command(
    epilog=examples(
        "seogo link japanese.csv english.xlsx",
        "seogo link 소장품.xlsx museum.csv -o linked.xlsx --left title=국문명 --right date=",
        "seogo link japanese.csv english.csv --top 15 --format jsonl",
    )
)
def link(
    left: Annotated[Path, Argument(help="The catalogue to find counterparts for.")],
    right: Annotated[Path, Argument(help="The catalogue to find them in.")],
    output: Annotated[Path | None, Option("-o", "--output", help="Write LEFT with its matches: CSV or xlsx.")] = None,
    top: Top = None,
    one_to_one: OneToOne = False,
    left_columns: LeftColumns = None,
    right_columns: RightColumns = None,
    format: options.Format = "text",
    model: options.Model = None,
    encoding: options.Encoding = None,
) -> None:
    """Find the same works in two catalogues, across languages."""
    from seogo.api.linking import Linker, linked_table, open_catalogue
    from seogo.documents import table_bytes, write_table

    protect(output, [left, right])
    if output and format == "text":
        table_bytes(output.suffix, [], [])  # refuses an unknown format before the work, not after
    lefts = open_catalogue(left, named_columns(left_columns), encoding=encoding)
    rights = open_catalogue(right, named_columns(right_columns), encoding=encoding)
    for notice in (*lefts.notices, lefts.summary(), *rights.notices, rights.summary()):
        say(notice)
    top = top if top is not None else 5 if format == "jsonl" else 1
    with progress_bar("Linking") as report:
        linkage = Linker(rights, model).link(lefts, top=top, one_to_one=one_to_one, progress=report)
    if format == "jsonl":
        write_text(output, (f"{each.json()}\n" for each in linkage))
    elif output:
        write_table(output, *linked_table(lefts, rights, linkage))
    else:
        _print(linkage, top)
    match, review, none = linkage.counts().values()
    say(
        Message(f"{match:,} match, {review:,} review, {none:,} none", f"일치 {match:,}, 검토 {review:,}, 없음 {none:,}")
    )


def named_columns(columns: list[str] | None) -> dict[str, str]:
    for column in columns or ():
        if "=" not in column:
            raise SeogoError(
                f"{column!r} names no role. Write ROLE=HEADING, as in title={column}.",
                f"{column!r}에 역할이 없습니다. title={column}처럼 역할=열이름 형식으로 쓰세요.",
            )
    return {role.strip().lower(): heading for role, heading in (column.split("=", 1) for column in columns or ())}


def _print(linkage: "Linkage", top: int) -> None:
    from seogo.linking.results import HEADINGS

    rows = []
    for each in linkage:
        rows.append(each.cells())
        others = each.candidates[bool(each.best) :] if top > 1 else ()
        rows += [("", "", "", other.probability, other.right, other.title, other.reasons) for other in others]
    print_table(HEADINGS, rows)


@train.command(
    "linking",
    epilog=examples(
        "seogo train linking confirmed.xlsx -o my-model",
        "seogo train linking pairs.csv -o word2vec --method paper --sentences parallel.csv",
    ),
)
def train_linking(
    inputs: Pairs,
    output: options.ModelOutput,
    start_from: options.StartFrom = None,
    afresh: Annotated[bool, Option("--afresh", help="Keep only the starting model's dictionaries.")] = False,
    method: options.Method = "default",
    sentences: Sentences = None,
    source_vectors: Vectors = None,
    english_vectors: Vectors = None,
    titles: Annotated[bool, Option(help="--method paper: whether the map is fitted on the title pairs too.")] = True,
    seed: options.Seed = 0,
    credit: options.Credits = None,
    encoding: options.Encoding = None,
) -> None:
    """Learn from confirmed pairs of records, adding to the bundled model."""
    from seogo.cli.training import training_run
    from seogo.documents import Reading
    from seogo.linking.pairs import read_pairs

    if (start_from or afresh) if method == "paper" else (sentences or source_vectors or english_vectors or not titles):
        raise SeogoError(
            "--from and --afresh are for the default method; --sentences, vectors and --no-titles for --method paper.",
            "--from과 --afresh는 기본 방식에, --sentences와 벡터, --no-titles는 --method paper에만 씁니다.",
        )
    pairs = read_pairs(inputs, Reading(encoding))
    with training_run("linking", output, start_from=start_from, seed=seed, credits=credit) as run:
        from seogo.training.linking import paper, recipe

        if method == "paper":
            parallel = paper.read_sentences(sentences, Reading(encoding)) if sentences else []
            paper.train(pairs, parallel, (source_vectors, english_vectors), titles, run)
        else:
            recipe.train(pairs, run, afresh)


@evaluate.command("linking", epilog=examples("seogo evaluate linking confirmed.xlsx --model my-model"))
def evaluate_linking(
    inputs: Pairs,
    titles_only: Annotated[bool, Option("--titles-only", help="Leave out series and artists.")] = False,
    model: options.Model = None,
    format: options.Format = "text",
    encoding: options.Encoding = None,
) -> None:
    """Part confirmed pairs and link them again: precision at 1, 5, 10 and 15, and the quality of the decisions."""
    from seogo.documents import Reading
    from seogo.linking.metrics import score
    from seogo.linking.pairs import read_pairs

    with progress_bar("Scoring") as report:
        scores = asdict(score(read_pairs(inputs, Reading(encoding)), model, titles_only, report))
    flat = {f"p@{rank}": value for rank, value in scores.pop("precision_at").items()} | scores
    if format == "jsonl":
        print_json(flat)
    else:
        print_table(["measure", "value"], flat.items())
