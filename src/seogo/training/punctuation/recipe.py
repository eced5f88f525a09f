"""The recipe of `seogo train punctuation`."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any

import numpy as np
import torch

from seogo.models.folder import Model
from seogo.models.network import NETWORK
from seogo.punctuation import marks
from seogo.text.windows import Windows, cut
from seogo.training.calibration import calibrate, hold_out
from seogo.training.encoder import Shape
from seogo.training.encoder_plan import encoder_plan, first_shape, start
from seogo.training.export import export, restore
from seogo.training.loop import finish, fit, tensor
from seogo.training.punctuation.corpus import MarkedCorpus, gather
from seogo.training.punctuation.network import BATCH_TOKENS, OVERLAP, WINDOW, MarkLessons, Punctuator
from seogo.training.punctuation.verse import with_poems
from seogo.training.run import Run

CHARACTERS = 10_000
# F1 is best where a mark is set a little below even odds.
THRESHOLD = 0.43


def train(collections: Iterable[str], run: Run) -> Model:
    previous = run.previous("punctuation", "default")
    corpus = with_poems(gather(collections, going_on=previous is not None), run.seed)
    torch.manual_seed(run.seed)
    network = Punctuator(first_shape(Shape(CHARACTERS, marks.HINT_ROWS), previous, run))
    inherited = start(network, network.encoder, previous, corpus.codes, run)
    taught, held = hold_out(cut(corpus.boundaries, WINDOW, OVERLAP), corpus.codes)
    batches = fit(network, MarkLessons(corpus, taught), lambda n: encoder_plan(n, run, len(corpus.codes)), run)
    calibrate(network, network.head.parameters(), inherited, held, lambda: _judge(network, corpus, held))
    settings = {"window": WINDOW, "overlap": OVERLAP, "threshold": THRESHOLD, "shape": asdict(network.encoder.shape)}
    return _save(network, "default", settings | {"batches": batches}, run)


def train_paper(collections: Iterable[str], run: Run, encoder_name: str, batch: int) -> Model:
    from seogo.training import pretrained
    from seogo.training.punctuation import paper

    previous = run.previous("punctuation", "paper")
    corpus = gather(collections)
    torch.manual_seed(run.seed)
    if previous:
        network = paper.PaperPunctuator(pretrained.empty_encoder(previous.manifest.settings["encoder"]))
        restore(network, previous.read(NETWORK))
    else:
        encoder, tokenizer = pretrained.load_encoder(encoder_name)
        network = paper.PaperPunctuator(encoder)
        network.learn_alphabet(tokenizer)
    lessons = paper.PaperLessons(corpus, cut(corpus.boundaries, paper.WINDOW, paper.OVERLAP))
    batches = fit(network, lessons, lambda n: paper.paper_plan(n, batch), run)
    settings = {"window": paper.WINDOW, "overlap": paper.OVERLAP, "threshold": 0.5, "batches": batches}
    return _save(network, "paper", settings | {"encoder": pretrained.describe_encoder(network.encoder)}, run)


def _judge(network: Punctuator, corpus: MarkedCorpus, held: Windows) -> Callable[[float], float]:
    lessons, scored = MarkLessons(corpus, held), []
    for group in held.groups(BATCH_TOKENS):
        index, real, answers = held.spread(group)
        blank = np.zeros(index.shape, dtype=np.uint8)
        hints = marks.hint_rows(blank, blank, blank > 0, corpus.styles[index]) * real[..., None]
        scored.append(
            (network.logits(tensor(corpus.codes[index] * real, network), tensor(hints, network)), index, answers)
        )
    return lambda scale: sum(float(lessons.surprise(scale * logits, at, kept)) for logits, at, kept in scored)


def _save(network: torch.nn.Module, method: str, settings: dict[str, Any], run: Run) -> Model:
    example = {"codes": torch.full((2, 8), ord("之")), "hints": torch.zeros(2, 8, 3, dtype=torch.long)}
    return finish(run, "punctuation", method, settings, {NETWORK: export(network, example, ["marks"])})
