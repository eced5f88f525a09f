"""Yang's punctuation system: a BERT with seven sigmoid outputs, trained with masked BCE."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from seogo.punctuation import marks
from seogo.text.scripts import Positions
from seogo.text.windows import BOUNDARY, Windows
from seogo.training.encoder import ALPHABET
from seogo.training.loop import Plan, tensor
from seogo.training.pretrained import encode
from seogo.training.punctuation.corpus import MarkedCorpus

WINDOW, OVERLAP = 512, 50
# The paper's batch of 160 windows is reached by accumulating gradients.
BATCH, STEP = 160, 8


class PaperPunctuator(nn.Module):
    alphabet: Tensor

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        self.dropout = nn.Dropout(0.1)
        self.head = nn.Linear(encoder.config.hidden_size, 7)
        self.register_buffer("alphabet", torch.zeros(ALPHABET, dtype=torch.int32))

    def learn_alphabet(self, tokenizer: Any) -> None:
        """One token for each character. A passage's boundaries are [CLS] and [SEP]."""
        self.alphabet[:] = tokenizer.unk_token_id
        known = {ord(token): number for token, number in tokenizer.get_vocab().items() if len(token) == 1}
        known |= {0: tokenizer.pad_token_id, 1: tokenizer.cls_token_id, BOUNDARY: tokenizer.sep_token_id}
        for code, number in known.items():
            self.alphabet[min(code, ALPHABET - 1)] = number

    def logits(self, codes: Tensor) -> Tensor:
        first = torch.where(codes[:, :1] == BOUNDARY, 1, codes[:, :1])
        ids = self.alphabet[torch.cat([first, codes[:, 1:]], 1).clamp(max=ALPHABET - 1)].long()
        logits: Tensor = self.head(self.dropout(encode(self.encoder, ids, codes > 0)))
        return logits.float()

    def forward(self, codes: Tensor, hints: Tensor) -> Tensor:
        """The seven outputs in the layout of the default model's, so that one decoder serves both."""
        seven = self.logits(codes).sigmoid() * (codes != BOUNDARY)[..., None]
        comma, period, dot, question, exclamation, opens, closes = seven.unbind(-1)
        never = comma * 0
        stops = [1 - seven[..., :5].amax(-1), dot, comma, never, never, period, exclamation, question]
        titles = [(1 - opens) * (1 - closes), opens * (1 - closes), (1 - opens) * closes, opens * closes]
        return torch.stack([*stops, *titles, never + 1, *[never] * (marks.QUOTE_LABELS - 1)], -1)


@dataclass(frozen=True)
class PaperLessons:
    corpus: MarkedCorpus
    windows: Windows

    @property
    def fingerprint(self) -> str:
        return self.corpus.fingerprint

    def epoch(self, rng: np.random.Generator) -> list[Positions]:
        groups = self.windows.groups(len(self.corpus.codes), rng)
        return [group[n : n + STEP] for group in groups for n in range(0, len(group), STEP)]

    def loss(self, network: nn.Module, batch: Positions, rng: np.random.Generator) -> Tensor:
        assert isinstance(network, PaperPunctuator)
        index, real, _ = self.windows.spread(batch)
        codes, titles = self.corpus.codes[index] * real, self.corpus.titles[index]
        stops = marks.SEVEN[self.corpus.stops[index]]
        present = [stops == mark for mark in (marks.COMMA, marks.PERIOD, marks.DOT, marks.QUESTION, marks.EXCLAMATION)]
        labels = np.stack([*present, titles & marks.OPEN > 0, titles & marks.CLOSE > 0], -1).astype(np.float32)
        counted = tensor(real & (codes != BOUNDARY), network)
        logits = network.logits(tensor(codes, network))
        return functional.binary_cross_entropy_with_logits(logits[counted], tensor(labels, network)[counted])


def paper_plan(network: nn.Module, batch: int) -> Plan:
    optimizer = torch.optim.AdamW(network.parameters(), lr=2e-5, weight_decay=0.01, fused=True)
    return Plan([optimizer], warmup=0.1, decay=0.9, accumulate=max(1, batch // STEP), epochs=3)
