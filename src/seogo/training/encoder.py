"""The character encoder that the punctuation and Hanja networks share."""

from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from seogo.errors import SeogoError
from seogo.text.scripts import Codes

UNKNOWN_ROW = 1
# Code points from here on, which no corpus is likely to hold, share one row.
ALPHABET = 0x32400
HEADS, HEAD_WIDTH = 2, 64
# The share of character pairs that training hides.
HIDDEN_PAIRS = 0.15


@dataclass(frozen=True)
class Shape:
    """The sizes of an encoder. The manifest keeps them, so that training can go on later.

    `blocks` has a letter for each layer: C for a convolution, R for a recurrence, A for attention.
    """

    characters: int
    hints: int
    blocks: str = "CCRACRC"
    width: int = 256
    recurrent: int = 160
    character_width: int = 128
    bigram_width: int = 48
    bigram_rows: int = 262_139


class GatedConvolution(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(shape.width)
        self.mix = _silenced(nn.Linear(3 * shape.width, 2 * shape.width), shape.width)

    def forward(self, x: Tensor) -> Tensor:
        # A matrix product over shifted copies is faster on a CPU than Conv1d and its transposes.
        padded = functional.pad(self.norm(x), (0, 0, 1, 1))
        around = torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], -1)
        return functional.glu(self.mix(around))


class Recurrence(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(shape.width)
        self.lstm = nn.LSTM(shape.width, shape.recurrent, batch_first=True, bidirectional=True)
        self.project = _silenced(nn.Linear(2 * shape.recurrent, shape.width), shape.width)

    def forward(self, x: Tensor) -> Tensor:
        change: Tensor = self.project(self.lstm(self.norm(x))[0])
        return change


class Attention(nn.Module):
    """Needs no mask and no positions: padding is a character like any other, and the other layers know order."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(shape.width)
        self.spread = nn.Linear(shape.width, 3 * HEADS * HEAD_WIDTH)
        self.project = _silenced(nn.Linear(HEADS * HEAD_WIDTH, shape.width), shape.width)

    def forward(self, x: Tensor) -> Tensor:
        heads = self.spread(self.norm(x)).view(x.shape[0], -1, 3 * HEADS, HEAD_WIDTH).transpose(1, 2)
        queries, keys, values = heads.split(HEADS, 1)
        # On a CPU this learns three times as fast as scaled_dot_product_attention.
        heard = (queries * HEAD_WIDTH**-0.5 @ keys.transpose(2, 3)).softmax(-1) @ values
        change: Tensor = self.project(heard.transpose(1, 2).flatten(2))
        return change


BLOCKS = {"C": GatedConvolution, "R": Recurrence, "A": Attention}


def _silenced(layer: nn.Linear, outputs: int) -> nn.Linear:
    """With its first outputs at zero, so that a new block changes nothing until it has learnt something."""
    nn.init.zeros_(layer.weight[:outputs])
    nn.init.zeros_(layer.bias[:outputs])
    return layer


class Encoder(nn.Module):
    """Code points (batch, length) and hints (batch, length, any) to a vector for each character.

    `dropout` is the share of each block's channels that training hides, the same ones all along a window.
    """

    alphabet: Tensor

    def __init__(self, shape: Shape, dropout: float = 0) -> None:
        super().__init__()
        self.shape, self.dropout = shape, dropout
        self.register_buffer("alphabet", torch.full((ALPHABET,), UNKNOWN_ROW, dtype=torch.int16))
        self.characters = nn.Embedding(shape.characters, shape.character_width)
        self.hints = nn.Embedding(shape.hints, shape.character_width)
        self.bigrams = nn.Embedding(shape.bigram_rows, shape.bigram_width, sparse=True)
        self.join = nn.Linear(shape.character_width + 2 * shape.bigram_width, shape.width)
        self.blocks = nn.Sequential(*(BLOCKS[kind](shape) for kind in shape.blocks), nn.LayerNorm(shape.width))
        nn.init.normal_(self.characters.weight, std=0.3)
        nn.init.normal_(self.hints.weight, std=0.1)
        nn.init.normal_(self.bigrams.weight, std=0.01)

    def forward(self, codes: Tensor, hints: Tensor) -> Tensor:
        rows = self.alphabet[codes.clamp(max=ALPHABET - 1)].long()
        padded = functional.pad(rows, (1, 1))
        pairs = self.bigrams((padded[:, :-1] * 1_000_003 + padded[:, 1:]) % self.shape.bigram_rows)
        if self.training:
            pairs = pairs * functional.dropout(torch.ones_like(pairs[..., :1]), HIDDEN_PAIRS)
        single = self.characters(rows) + self.hints(hints).sum(2)
        x = self.join(self._thinned(torch.cat([single, pairs[:, :-1], pairs[:, 1:]], -1)))
        *blocks, norm = self.blocks
        for block in blocks:
            x = x + self._thinned(block(x))
        encoded: Tensor = norm(x)
        return encoded

    def _thinned(self, x: Tensor) -> Tensor:
        return x * functional.dropout(torch.ones_like(x[:, :1]), self.dropout) if self.training and self.dropout else x

    def grow(self, blocks: str) -> None:
        """Add the blocks that it lacks, which leaves its answers as they are."""
        remaining = iter(blocks)
        if not all(kind in remaining for kind in self.shape.blocks):
            raise SeogoError(
                f"The model has the blocks {self.shape.blocks}. --blocks may add letters, but not drop or move any.",
                f"이 모델의 블록은 {self.shape.blocks}입니다. --blocks로 글자를 더할 수만 있습니다.",
            )
        for place, kind in enumerate(blocks):
            if not isinstance(self.blocks[place], BLOCKS[kind]):
                self.blocks.insert(place, BLOCKS[kind](self.shape))
        self.shape = replace(self.shape, blocks=blocks)

    def learn_alphabet(self, codes: Codes) -> None:
        """Give a row to each of the commonest characters. Row 0 is the padding's."""
        counts = np.bincount(codes, minlength=ALPHABET)[:ALPHABET]
        common = np.argsort(-counts, kind="stable")[: self.shape.characters - 2]
        common = common[counts[common] > 1]
        self.alphabet[common] = torch.arange(2, len(common) + 2, dtype=torch.int16)
        self.alphabet[0] = 0
