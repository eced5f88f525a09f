"""Xu's cross-encoder: a linear head on the first state, and a softmax over a span's Hanja and KEEP."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from seogo.hanja.cross_encoder import spans_of, text_pairs, tokenize
from seogo.hanja.lexicon import Lexicon
from seogo.text.windows import Windows
from seogo.training.hanja.corpus import SOME_HANJA, Corpus
from seogo.training.loop import Plan, tensor
from seogo.training.pretrained import encode

SPANS = 4


class CandidateScorer(nn.Module):
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = nn.Linear(encoder.config.hidden_size, 1)
        # Most of XLM-R's weights are its vocabulary, of which a batch touches very little.
        encoder.get_input_embeddings().sparse = True

    def forward(self, ids: Tensor, real: Tensor) -> Tensor:
        scores: Tensor = self.head(encode(self.encoder, ids, real)[:, 0])
        return scores[:, 0].float()


@dataclass(frozen=True)
class SpanLessons:
    corpus: Corpus
    windows: Windows
    lexicon: Lexicon
    tokenizer: Any

    @property
    def fingerprint(self) -> str:
        return self.corpus.fingerprint

    def epoch(self, rng: np.random.Generator) -> list[int]:
        """A batch is a few spans of one window, from a text that is labelled in full where there are any."""
        full = np.flatnonzero(self.corpus.styles[self.windows.start] < 2)
        return list(full.tolist() or range(len(self.windows.start)))

    def loss(self, network: nn.Module, batch: int, rng: np.random.Generator) -> Tensor:
        window = slice(self.windows.start[batch], self.windows.stop[batch])
        codes, targets = self.corpus.codes[window], self.corpus.targets[window]
        arcs = self.lexicon.by_hangul.match(codes * (self.lexicon.first_pairs[codes] > 0))
        right = ((targets[arcs.cells] == self.lexicon.spellings[arcs.word]) | ~arcs.inside).all(1)
        spans = [span for span in spans_of(self.lexicon, arcs) if (targets[arcs.cells[span[0]]] < SOME_HANJA).all()]
        losses = [tensor(np.zeros((), dtype=np.float32), network).requires_grad_()]
        for number in rng.permutation(len(spans))[:SPANS]:
            span = spans[number]
            inputs = tokenize(self.tokenizer, text_pairs(self.lexicon, codes[None], arcs.select(span)))
            scores = network(*(tensor(array, network) for array in inputs.values()))
            # KEEP comes first. It is the answer where the author kept Hangul, or where the span cuts across words.
            losses.append(-scores.log_softmax(0)[np.append(False, right[span]).argmax()])
        return torch.stack(losses).sum() / SPANS


def paper_plan(network: nn.Module) -> Plan:
    sparse = [module.weight for module in network.modules() if isinstance(module, nn.Embedding) and module.sparse]
    dense = [parameter for parameter in network.parameters() if all(parameter is not table for table in sparse)]
    optimizers = [torch.optim.SparseAdam(sparse, lr=2e-5), torch.optim.AdamW(dense, lr=2e-5, fused=True)]
    return Plan(optimizers, warmup=0.1, decay=0.9, epochs=1)
