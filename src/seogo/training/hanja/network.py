"""The default Hanja model: the shared encoder, read once, scores every Hanja and every word.

It is a semi-Markov random field, trained on the marginal likelihood of whatever the labels allow.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from seogo.hanja.features import FEATURES, SLOTS, Counts, Features
from seogo.hanja.lattice import Scores, posteriors
from seogo.hanja.lexicon import Arcs, Pairs
from seogo.text.scripts import Positions
from seogo.text.windows import Windows
from seogo.training.encoder import Encoder, Shape
from seogo.training.hanja.corpus import ANYTHING, SOME_HANJA, Corpus, is_attested, use_keys
from seogo.training.loop import tensor

BATCH_TOKENS = 6144
HANJA_WIDTH, WORD_WIDTH = 48, 48
POOL_TOKENS = 6_500_000


class Converter(nn.Module):
    def __init__(self, shape: Shape, syllables: int, words: int) -> None:
        super().__init__()
        self.encoder = Encoder(shape)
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
        spans = opening.index_select(0, firsts) + closing.index_select(0, lasts)
        spelt = functional.pad(singles.flatten(), (1, 0)).index_select(0, slots.flatten()).view(-1, slots.shape[1])
        return singles, spelt.sum(1) + (spans * torch.cat([self.words(words), features], 1)).sum(1)


@dataclass(frozen=True)
class Lesson:
    """A batch with its arcs, as they would be had their own documents not been counted."""

    inputs: dict[str, NDArray[Any]]
    arcs: Arcs
    targets: Pairs
    allowed_arcs: NDArray[np.bool_]


@dataclass(frozen=True)
class HanjaLessons:
    corpus: Corpus
    windows: Windows
    features: Features
    uses: Positions

    @property
    def fingerprint(self) -> str:
        return self.corpus.fingerprint

    def epoch(self, rng: np.random.Generator) -> list[Positions]:
        pools = self.corpus.pools[self.windows.start]
        sizes = np.bincount(pools, self.windows.stop - self.windows.start)
        taken = np.flatnonzero(rng.random(len(pools)) * sizes[pools] < POOL_TOKENS)
        return [taken[group] for group in self.windows.select(taken).groups(BATCH_TOKENS, rng)]

    def lesson(self, batch: Positions, rng: np.random.Generator) -> Lesson:
        corpus, lexicon = self.corpus, self.features.lexicon
        index, real, answers = self.windows.spread(batch)
        codes, targets, styles = corpus.codes[index] * real, corpus.targets[index] * real, corpus.styles[index[:, 0]]
        # A few windows keep some of their Hanja, which the model must learn to use as context.
        spelt = targets * (targets < SOME_HANJA)
        runs = np.cumsum(np.diff(spelt > 0, prepend=False), 1)
        shown = rng.random(index.shape) < rng.uniform(-6, 0.7, (len(index), 1))
        given = spelt * np.take_along_axis(shown, np.minimum(runs, index.shape[1] - 1), 1)

        open_codes = codes * (self.features.rows(codes) > 0) * (given == 0)
        open_codes[:, -1] = 0
        arcs = lexicon.by_hangul.match(open_codes.ravel())
        spellings, counts = lexicon.spellings[arcs.word], self.features.counts(arcs)
        keys = use_keys(arcs.word, corpus, index.ravel()[arcs.first])
        own = np.isin(keys, self.uses.take(self.uses.searchsorted(keys), mode="clip") if len(self.uses) else [])
        past = styles[arcs.first // index.shape[1]] > 0
        historical, modern = (counts.historical - (own & past)).clip(0), (counts.modern - (own & ~past)).clip(0)
        kept = is_attested(lexicon.listed[arcs.word], historical, modern)
        arcs, spellings = arcs.select(kept), spellings[kept]
        inputs = self.features.inputs(
            codes, given, styles.astype(np.int64), arcs, Counts(historical[kept], modern[kept])
        )
        targets = np.where(answers, targets, ANYTHING).ravel()
        wanted = targets[arcs.cells]
        return Lesson(inputs, arcs, targets, ((wanted == spellings) | (wanted >= SOME_HANJA) | ~arcs.inside).all(1))

    def loss(self, network: nn.Module, batch: Positions, rng: np.random.Generator) -> Tensor:
        lesson = self.lesson(batch, rng)
        singles, words = network(*(tensor(array, network) for array in lesson.inputs.values()))
        return self.surprise(lesson, singles, words) / len(lesson.targets)

    def surprise(self, lesson: Lesson, singles: Tensor, words: Tensor) -> Tensor:
        """The log-weight of all coverings, less that of those which the labels allow."""
        places = lesson.inputs["places"]
        pairs, targets = self.features.slot_pairs[lesson.inputs["rows"]], lesson.targets[places, None]
        # The last slot takes a Hanja that has no slot, so that some covering is always allowed.
        exact = np.where(np.arange(SLOTS) < SLOTS - 1, pairs == targets, (pairs != targets).all(1, keepdims=True))
        offered = (pairs > 0) | (np.arange(SLOTS) == SLOTS - 1)
        allowed = offered & (targets > 0) & (exact | (targets >= SOME_HANJA))
        may_keep = (targets == 0) | (targets == ANYTHING)
        options = functional.pad(singles, (1, 0))
        free, bound = (
            options.masked_fill(~tensor(np.hstack(mask), options), -1e4).logsumexp(1)
            for mask in ([np.ones_like(may_keep), offered], [may_keep, allowed])
        )
        total = _log_weight(lesson, free, lesson.arcs, words)
        return total - _log_weight(
            lesson, bound, lesson.arcs.select(lesson.allowed_arcs), words[tensor(lesson.allowed_arcs, words)]
        )


def _log_weight(lesson: Lesson, singles: Tensor, arcs: Arcs, words: Tensor) -> Tensor:
    """The lattice's total, with its gradient: that of a score is its posterior probability."""
    places = lesson.inputs["places"]
    single = np.zeros(len(lesson.targets))
    single[places] = _array(singles)
    alone, together, total = posteriors(single, arcs, _array(words))
    expected = (singles * tensor(alone[places], singles).float()).sum() + (
        words * tensor(together, words).float()
    ).sum()
    return expected - expected.detach() + total


def _array(scores: Tensor) -> Scores:
    return scores.detach().cpu().double().numpy()
