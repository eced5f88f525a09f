"""The recipe of `seogo train hanja`."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
import torch

from seogo.documents import Reading, find_files
from seogo.errors import SeogoError
from seogo.hanja.examples import read_examples
from seogo.hanja.features import Features, Preset
from seogo.hanja.lexicon import LEXICON, Lexicon
from seogo.hanja.reader import Reader
from seogo.hanja.topics import TOPICS
from seogo.models.folder import Model, open_model, pack_arrays
from seogo.models.network import NETWORK
from seogo.text.windows import cut
from seogo.training.calibration import calibrate, hold_out
from seogo.training.encoder import Shape
from seogo.training.encoder_plan import encoder_plan, first_shape, start
from seogo.training.export import export, restore
from seogo.training.hanja import corpus as corpora
from seogo.training.hanja.dictionaries import compile_dictionaries, read_dictionaries
from seogo.training.hanja.lessons import HanjaLessons
from seogo.training.hanja.morphemes import Labeller
from seogo.training.hanja.network import Converter
from seogo.training.hanja.topics import learn_topics
from seogo.training.loop import finish, fit, tensor
from seogo.training.run import Run

WINDOW, OVERLAP = 160, 12
CAUTION = 1.6


@dataclass(frozen=True)
class Sources:
    """`preset` is for the texts that give no `year`."""

    texts: Sequence[Path]
    dictionaries: Sequence[Path] = ()
    preset: Preset = "modern"
    reading: Reading = Reading()  # noqa: RUF009


def prepare(sources: Sources, run: Run) -> tuple[Lexicon, corpora.Corpus]:
    """Without dictionaries, the lexicon grows from that of the model to go on from, or of the bundled one."""
    dictionaries = read_dictionaries(sources.dictionaries)
    fresh = bool(sources.dictionaries) and not run.start_from
    lexicon = compile_dictionaries(dictionaries) if fresh else Lexicon.of(open_model("hanja", run.start_from))
    reader, labeller, parts = Reader(lexicon), Labeller(dictionaries, lexicon), []
    files = find_files(sources.texts)
    for number, path in enumerate(files):
        run.progress(0, f"reading {number + 1} of {len(files)} files")
        if examples := list(read_examples(path, sources.reading)):
            parts.append(corpora.encode(examples, reader, sources.preset, labeller.label, number))
    if not any(part.spelt.any() for part in parts):
        raise SeogoError(
            "There are no Hanja in these files. Train on mixed script, or on text with glosses such as 경제(經濟).",
            "이 파일들에는 한자가 없습니다. 국한문 혼용문이나 경제(經濟)처럼 한자를 병기한 글로 학습하세요.",
        )
    corpus = corpora.join(parts)
    lexicon = corpora.learn_words(lexicon, corpus)
    # A network's rows belong to the embedded words in their order, so going on must keep both.
    return (lexicon if run.start_from else corpora.finish(lexicon)), corpus


def train(sources: Sources, run: Run) -> Model:
    previous = run.previous("hanja", "default")
    lexicon, corpus = prepare(sources, run)
    features = Features(lexicon)
    torch.manual_seed(run.seed)
    shape = Shape(3000, features.hint_rows, recurrent=128, character_width=96, bigram_rows=98_299)
    network = Converter(first_shape(shape, previous, run), len(features.slot_pairs), int(lexicon.embedded.sum()) + 1)
    inherited = start(network, network.encoder, previous, corpus.codes, run)
    taught, held = hold_out(cut(corpus.boundaries, WINDOW, OVERLAP), corpus.codes)
    lessons = HanjaLessons(corpus, taught, features, corpora.word_uses(lexicon.spellings, corpus))
    batches = fit(network, lessons, lambda n: encoder_plan(n, run, len(corpus.codes)), run)
    heads = (*network.heads.parameters(), network.priors.weight)
    calibrate(network, heads, inherited, held, lambda: _judge(network, replace(lessons, windows=held)))
    example = lessons.lesson(np.arange(1), np.random.default_rng(0)).inputs
    exported = export(network, {name: tensor(array, network) for name, array in example.items()}, ["singles", "spans"])
    settings = {"caution": CAUTION, "shape": asdict(network.encoder.shape), "batches": batches}
    topics = previous.read(TOPICS) if previous else pack_arrays({"vectors": learn_topics(features, corpus)})
    return finish(run, "hanja", "default", settings, {NETWORK: exported, LEXICON: lexicon.pack(), TOPICS: topics})


def train_paper(sources: Sources, run: Run, encoder_name: str) -> Model:
    from seogo.hanja.cross_encoder import TOKENIZER, load_tokenizer
    from seogo.training import pretrained
    from seogo.training.hanja import paper

    previous = run.previous("hanja", "paper")
    lexicon, corpus = prepare(sources, run)
    torch.manual_seed(run.seed)
    if previous:
        network = paper.CandidateScorer(pretrained.empty_encoder(previous.manifest.settings["encoder"]))
        restore(network, previous.read(NETWORK))
        tokenizer = previous.read(TOKENIZER)
    else:
        encoder, pieces = pretrained.load_encoder(encoder_name)
        pieces.backend_tokenizer.enable_padding(pad_id=pieces.pad_token_id, pad_token=pieces.pad_token)
        network, tokenizer = paper.CandidateScorer(encoder), pieces.backend_tokenizer.to_str().encode()
    lessons = paper.SpanLessons(corpus, cut(corpus.boundaries, WINDOW, OVERLAP), lexicon, load_tokenizer(tokenizer))
    batches = fit(network, lessons, paper.paper_plan, run)
    example = {"ids": torch.full((2, 8), 5), "real": torch.ones(2, 8, dtype=torch.long)}
    files = {NETWORK: export(network, example, ["scores"]), LEXICON: lexicon.pack(), TOKENIZER: tokenizer}
    return finish(
        run, "hanja", "paper", {"encoder": pretrained.describe_encoder(network.encoder), "batches": batches}, files
    )


def _judge(network: Converter, lessons: HanjaLessons) -> Callable[[float], float]:
    rng, scored = np.random.default_rng(0), []
    for batch in lessons.epoch(rng):
        lesson = lessons.lesson(batch, rng)
        singles, words = network(*(tensor(array, network) for array in lesson.inputs.values()))
        scored.append((lesson, singles, words))
    return lambda scale: sum(float(lessons.surprise(lesson, scale * a, scale * b)) for lesson, a, b in scored)
