"""`seogo hanja` and `seogo hangul`, and the converter's training and evaluation."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from seogo.cli import options
from seogo.cli.app import app, evaluate, examples, train
from seogo.cli.console import print_json, print_table, progress_bar

Preset = Annotated[
    Literal["modern", "historical"],
    Option("--preset", help="modern: all Sino-Korean words of today's prose. historical: as the 1920s-40s press."),
]
MinConfidence = Annotated[
    float | None, Option("--min-confidence", min=0, max=1, help="A word less sure than this stays in Hangul.")
]
Style = Annotated[
    Literal["replace", "hangul-hanja", "hanja-hangul", "ruby"],
    Option("--style", help="The other script alone, 경제(經濟), 經濟(경제), or HTML ruby."),
]
Annotate = Annotated[
    Literal["all", "first", "homographs"],
    Option("--annotate", help="Annotate every word, only a word's first appearance, or only homographs."),
]
Dictionary = Annotated[
    Path | None, Option("--dictionary", help="Your own terms, a line each: `학교 → 學校`, or a word never to convert.")
]


@app.command(
    epilog=examples(
        'seogo hanja --text "정부는 경제 발전을 위해 공사를 시작했다."',
        "seogo hanja essay.docx -o glossed.docx --style hangul-hanja --annotate first",
        "seogo hanja article.txt --preset historical --dictionary names.txt",
    )
)
def hanja(
    inputs: options.Inputs = None,
    text: options.Text = None,
    output: options.Output = None,
    preset: Preset = "modern",
    min_confidence: MinConfidence = None,
    style: Style = "replace",
    annotate: Annotate = "all",
    dictionary: Dictionary = None,
    format: options.Format = "text",
    model: options.Model = None,
    encoding: options.Encoding = None,
    column: options.Column = None,
    in_place: options.InPlace = False,
    cluster: options.Cluster = None,
) -> None:
    """Turn Hangul into mixed script, choosing each word's Hanja by context."""
    from seogo.api.hanja import MIN_CONFIDENCE, Presentation, ToHanja, dictionary_of
    from seogo.cli.revise import revise

    least = MIN_CONFIDENCE if min_confidence is None else min_confidence
    job = ToHanja(preset, least, Presentation(style, annotate), dictionary_of(dictionary), model)
    revise(job, inputs, text, output, format, encoding, column, in_place, cluster)


@app.command(
    epilog=examples('seogo hangul --text "音樂과 快樂"', "seogo hangul charter.hwp -o read.hwp --style hanja-hangul")
)
def hangul(
    inputs: options.Inputs = None,
    text: options.Text = None,
    output: options.Output = None,
    north: Annotated[bool, Option("--north", help="Leave off the initial-sound law: 로동, 녀자.")] = False,
    style: Style = "replace",
    annotate: Annotate = "all",
    dictionary: Dictionary = None,
    format: options.Format = "text",
    model: options.Model = None,
    encoding: options.Encoding = None,
    column: options.Column = None,
    in_place: options.InPlace = False,
    cluster: options.Cluster = None,
) -> None:
    """Read mixed script into Hangul, word by word."""
    from seogo.api.hanja import Presentation, ToHangul, dictionary_of
    from seogo.cli.revise import revise

    job = ToHangul(north, Presentation(style, annotate), dictionary_of(dictionary), model)
    revise(job, inputs, text, output, format, encoding, column, in_place, cluster)


@train.command(
    "hanja",
    epilog=examples(
        "seogo train hanja rulings/ -o my-model --from bundled --minutes 10",
        "seogo train hanja texts/ --lexicon stdict.tsv -o xlm-r --method paper",
    ),
)
def train_hanja(
    inputs: options.Data,
    output: options.ModelOutput,
    lexicon: Annotated[
        list[Path] | None, Option(help="A table with the columns hangul and hanja; may be repeated.")
    ] = None,
    preset: Preset = "modern",
    minutes: options.Minutes = 30,
    start_from: options.StartFrom = None,
    blocks: options.Blocks = None,
    method: options.Method = "default",
    encoder: options.Encoder = "FacebookAI/xlm-roberta-base",
    device: options.Device = "auto",
    seed: options.Seed = 0,
    credit: options.Credits = None,
    encoding: options.Encoding = None,
    column: options.Column = None,
) -> None:
    """Learn to choose Hanja from mixed script, and from glosses such as 경제(經濟)."""
    from seogo.cli.training import training_run
    from seogo.documents import Reading

    with training_run(
        "hanja", output, minutes=minutes, start_from=start_from, device=device, seed=seed, credits=credit, blocks=blocks
    ) as run:
        from seogo.training.hanja import recipe

        sources = recipe.Sources(inputs, lexicon or [], preset, Reading(encoding, column))
        if method == "paper":
            recipe.train_paper(sources, run, encoder)
        else:
            recipe.train(sources, run)


@evaluate.command(
    "hanja",
    epilog=examples(
        "seogo evaluate hanja magazine.txt --preset historical",
        "seogo evaluate hanja rulings.jsonl --model my-model --against bundled",
    ),
)
def evaluate_hanja(
    inputs: options.Data,
    preset: Preset = "modern",
    min_confidence: MinConfidence = 0,
    model: options.Model = None,
    against: Annotated[str | None, Option(help="Compare with this model folder, or with `bundled`.")] = None,
    format: options.Format = "text",
    encoding: options.Encoding = None,
    column: options.Column = None,
) -> None:
    """Convert texts whose Hanja are known, and compare: by syllable, by run and by word."""
    from seogo.api.hanja import ToHanja
    from seogo.documents import Reading, find_files
    from seogo.hanja import metrics
    from seogo.hanja.examples import read_examples

    known = [example for path in find_files(inputs) for example in read_examples(path, Reading(encoding, column))]
    sentences, tallies = metrics.sentences_of(known, model), []
    for folder in [model, *([None if against == "bundled" else Path(against)] if against else [])]:
        with progress_bar("Scoring") as report:
            tallies.append(metrics.tally(sentences, ToHanja(preset, min_confidence or 0, model=folder), report))
    figures = asdict(metrics.score(tallies[0])) | (asdict(metrics.compare(*tallies)) if against else {})
    if format == "jsonl":
        print_json(figures)
    else:
        print_table(["figure", "value"], figures.items())
