"""The character encoder that the punctuation and Hanja networks share."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from seogo.text.scripts import Codes

UNKNOWN_ROW = 1
# Code points from here on, which no corpus is likely to hold, share one row.
ALPHABET = 0x32400


@dataclass(frozen=True)
class Shape:
    """The sizes of an encoder. The manifest keeps them, so that training can go on later."""

    characters: int
    hints: int
    width: int = 256
    layers: int = 2
    recurrent: int = 160
    character_width: int = 128
    bigram_width: int = 48
    bigram_rows: int = 262_139


class GatedConvolution(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.mix = nn.Linear(3 * width, 2 * width)

    def forward(self, x: Tensor) -> Tensor:
        # A matrix product over shifted copies is faster on a CPU than Conv1d and its transposes.
        padded = functional.pad(self.norm(x), (0, 0, 1, 1))
        around = torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], -1)
        return x + functional.glu(self.mix(around))


class Recurrence(nn.Module):
    def __init__(self, width: int, units: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.lstm = nn.LSTM(width, units, batch_first=True, bidirectional=True)
        self.project = nn.Linear(2 * units, width)

    def forward(self, x: Tensor) -> Tensor:
        change: Tensor = self.project(self.lstm(self.norm(x))[0])
        return x + change


class Encoder(nn.Module):
    """Code points (batch, length) and hints (batch, length, any) to a vector for each character."""

    alphabet: Tensor

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        # The share of character pairs that training hides.
        self.forgetting = 0.1
        self.register_buffer("alphabet", torch.full((ALPHABET,), UNKNOWN_ROW, dtype=torch.int16))
        self.characters = nn.Embedding(shape.characters, shape.character_width)
        self.hints = nn.Embedding(shape.hints, shape.character_width)
        self.bigrams = nn.Embedding(shape.bigram_rows, shape.bigram_width, sparse=True)
        self.join = nn.Linear(shape.character_width + 2 * shape.bigram_width, shape.width)
        self.blocks = nn.Sequential(
            GatedConvolution(shape.width),
            *(Recurrence(shape.width, shape.recurrent) for _ in range(shape.layers)),
            GatedConvolution(shape.width),
            nn.LayerNorm(shape.width),
        )
        nn.init.normal_(self.characters.weight, std=0.3)
        nn.init.normal_(self.hints.weight, std=0.1)
        nn.init.normal_(self.bigrams.weight, std=0.01)

    def forward(self, codes: Tensor, hints: Tensor) -> Tensor:
        rows = self.alphabet[codes.clamp(max=ALPHABET - 1)].long()
        padded = functional.pad(rows, (1, 1))
        pairs = self.bigrams((padded[:, :-1] * 1_000_003 + padded[:, 1:]) % self.shape.bigram_rows)
        if self.training:
            pairs = pairs * (torch.rand_like(pairs[..., :1]) > self.forgetting) / (1 - self.forgetting)
        single = self.characters(rows) + self.hints(hints).sum(2)
        encoded: Tensor = self.blocks(self.join(torch.cat([single, pairs[:, :-1], pairs[:, 1:]], -1)))
        return encoded

    def learn_alphabet(self, codes: Codes) -> None:
        """Give a row to each of the commonest characters. Row 0 is the padding's."""
        counts = np.bincount(codes, minlength=ALPHABET)[:ALPHABET]
        common = np.argsort(-counts, kind="stable")[: self.shape.characters - 2]
        common = common[counts[common] > 1]
        self.alphabet[common] = torch.arange(2, len(common) + 2, dtype=torch.int16)
        self.alphabet[0] = 0
