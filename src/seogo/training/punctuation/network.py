"""The default punctuation model: the shared encoder, and a softmax for each part of a gap."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from seogo.punctuation import marks
from seogo.punctuation.marks import QUOTE_PART, STOP_PART, TITLE_PART
from seogo.text.scripts import Positions
from seogo.text.windows import Windows
from seogo.training.encoder import Encoder, Shape
from seogo.training.loop import tensor
from seogo.training.punctuation.corpus import MarkedCorpus

WINDOW, OVERLAP = 320, 32
BATCH_TOKENS = 8192


class Punctuator(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.encoder = Encoder(shape)
        self.head = nn.Linear(shape.width, QUOTE_PART.stop)

    def logits(self, codes: Tensor, hints: Tensor) -> Tensor:
        logits: Tensor = self.head(self.encoder(codes, hints))
        return logits.float()

    def forward(self, codes: Tensor, hints: Tensor) -> Tensor:
        logits = self.logits(codes, hints)
        return torch.cat([logits[..., part].softmax(-1) for part in (STOP_PART, TITLE_PART, QUOTE_PART)], -1)


@dataclass(frozen=True)
class MarkLessons:
    corpus: MarkedCorpus
    windows: Windows

    @property
    def fingerprint(self) -> str:
        return self.corpus.fingerprint

    def epoch(self, rng: np.random.Generator) -> list[Positions]:
        return list(self.windows.groups(BATCH_TOKENS, rng))

    def loss(self, network: nn.Module, batch: Positions, rng: np.random.Generator) -> Tensor:
        assert isinstance(network, Punctuator)
        index, real, answers = self.windows.spread(batch)
        codes = np.where(rng.random(index.shape) < 0.002, ord("□"), self.corpus.codes[index]) * real
        hints = self._hints(index, rng) * real[..., None]
        logits = network.logits(tensor(codes, network), tensor(hints, network))
        return self.surprise(logits, index, answers) / int(answers.sum())

    def surprise(self, logits: Tensor, index: Positions, answers: NDArray[np.bool_]) -> Tensor:
        """The negative log-likelihood of all that the editors' marks may mean."""
        corpus = self.corpus
        allowed = np.unpackbits(corpus.meanings[index][..., None], axis=-1, bitorder="little") > 0
        stops = logits[..., STOP_PART].log_softmax(-1).masked_fill(~tensor(allowed, logits), -1e4)
        likelihood = stops.logsumexp(-1)
        for part, labels, known, weight in (
            (TITLE_PART, corpus.titles, corpus.knows_titles, 1.0),
            (QUOTE_PART, corpus.quotes, corpus.knows_quotes, 0.5),
        ):
            chosen = logits[..., part].log_softmax(-1).gather(-1, tensor(labels[index][..., None], logits))
            likelihood = likelihood + weight * chosen[..., 0] * tensor(known[index], logits)
        return -(likelihood * tensor(answers, logits)).sum()

    def _hints(self, index: Positions, rng: np.random.Generator) -> marks.Labels:
        """Show a few windows some of their marks, or spaces in their place, as users' texts do."""
        stops, rows = self.corpus.stops[index], (len(index), 1)
        kind = rng.random(rows)
        shown = rng.random(index.shape) < rng.uniform(0, 1.3, rows)
        given = np.where(kind < 0.02, stops >= marks.PERIOD, shown & (kind < 0.07))
        stray = rng.random(index.shape) < rng.choice([0, 0, 0.01, 0.05, 0.3, 1], rows)
        pauses = (kind > 0.96) & ((shown & (stops > 0)) | stray)
        titles = self.corpus.titles[index] * (kind < 0.05)
        return marks.hint_rows(stops * given, titles, pauses, self.corpus.styles[index])
