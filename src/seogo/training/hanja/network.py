"""The default Hanja model: the shared encoder, read once, scores every Hanja and every word."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from seogo.hanja.features import FEATURES, SLOTS
from seogo.training.encoder import Encoder, Shape

HANJA_WIDTH, WORD_WIDTH = 48, 48
# Mixed script is scarce and is read many times over, so training hides these shares of channels and of word vectors.
DROPOUT, HIDDEN_WORDS = 0.1, 0.15


class Converter(nn.Module):
    def __init__(self, shape: Shape, syllables: int, words: int) -> None:
        super().__init__()
        self.encoder = Encoder(shape, DROPOUT)
        self.heads = nn.Linear(shape.width, 1 + HANJA_WIDTH + 2 * (WORD_WIDTH + FEATURES))
        self.hanja = nn.Embedding(syllables, HANJA_WIDTH * SLOTS)
        self.priors = nn.Embedding(syllables, SLOTS)
        self.words = nn.Embedding(words, WORD_WIDTH, padding_idx=0, sparse=True)
        nn.init.normal_(self.hanja.weight, std=0.03)
        nn.init.zeros_(self.words.weight)

    def forward(
        self,
        codes: Tensor,
        hints: Tensor,
        places: Tensor,
        rows: Tensor,
        firsts: Tensor,
        lasts: Tensor,
        words: Tensor,
        features: Tensor,
        slots: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """Scores against 0 for leaving a syllable in Hangul: for each slot of each place, and for each arc."""
        heads = self.heads(self.encoder(codes, hints)).flatten(0, 1).float()
        own, opening, closing = heads.split([1 + HANJA_WIDTH, WORD_WIDTH + FEATURES, WORD_WIDTH + FEATURES], 1)
        own = own.index_select(0, places)
        with torch.autocast(codes.device.type, enabled=False):
            vectors = self.hanja(rows).view(-1, HANJA_WIDTH, SLOTS)
            singles = torch.bmm(own[:, None, 1:], vectors)[:, 0] + own[:, :1] + self.priors(rows)
        if self.training:
            words = words * (torch.rand_like(features[:, 0]) > HIDDEN_WORDS)
        spans = opening.index_select(0, firsts) + closing.index_select(0, lasts)
        spelt = functional.pad(singles.flatten(), (1, 0)).index_select(0, slots.flatten()).view(-1, slots.shape[1])
        return singles, spelt.sum(1) + (spans * torch.cat([self.words(words), features], 1)).sum(1)
