"""What the Hanja model learns from: a semi-Markov random field's likelihood of whatever the labels allow."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from seogo.hanja.features import PRESETS, SLOTS, Counts, Features
from seogo.hanja.lattice import Scores, posteriors
from seogo.hanja.lexicon import Arcs, Pairs
from seogo.text.scripts import Positions
from seogo.text.windows import Windows
from seogo.training.hanja.corpus import ANYTHING, SOME_HANJA, Corpus, is_attested, use_keys
from seogo.training.loop import tensor

BATCH_TOKENS = 6144
# An epoch takes this much of each collection that is only partly labelled.
POOL_TOKENS = 5_000_000
# In a text that converts less than the presets do, what stays in Hangul is largely chance.
# This share of its windows teach only which Hanja, and not whether.
WHICH_ONLY = 0.75


@dataclass(frozen=True)
class Lesson:
    """A batch with its arcs, as they would be had their own documents not been counted.

    `granted` is the part of the `targets` that the model need not find for itself.
    """

    inputs: dict[str, NDArray[Any]]
    arcs: Arcs
    targets: Pairs
    granted: Pairs


@dataclass(frozen=True)
class HanjaLessons:
    corpus: Corpus
    windows: Windows
    features: Features
    uses: Positions

    @property
    def fingerprint(self) -> str:
        return self.corpus.fingerprint

    @cached_property
    def _chances(self) -> Scores:
        """Each window's chance of being in an epoch. Those of texts that convert less go by their Hanja."""
        corpus, start, stop = self.corpus, self.windows.start, self.windows.stop
        pools, spelt = corpus.pools[start], np.cumsum(corpus.spelt > 0, dtype=np.uint32)
        shares = np.where(pools > 0, POOL_TOKENS / np.bincount(pools, stop - start)[pools], 1)
        density = (spelt[stop - 1] - spelt[start]) / (stop - start)
        return np.where(corpus.styles[start] < len(PRESETS), shares, 5 * density + 0.05)

    def epoch(self, rng: np.random.Generator) -> list[Positions]:
        taken = np.flatnonzero(rng.random(len(self._chances)) < self._chances)
        return [taken[group] for group in self.windows.select(taken).groups(BATCH_TOKENS, rng)]

    def lesson(self, batch: Positions, rng: np.random.Generator) -> Lesson:
        corpus, lexicon = self.corpus, self.features.lexicon
        index, real, answers = self.windows.spread(batch)
        codes, targets, styles = corpus.codes[index] * real, corpus.targets[index] * real, corpus.styles[index[:, 0]]
        which_only = (styles >= len(PRESETS)) & (rng.random(len(styles)) < WHICH_ONLY)
        styles = np.where(which_only, PRESETS["historical"], styles)
        # A few windows keep some of their Hanja, which the model must learn to use as context.
        spelt = targets * (targets < SOME_HANJA)
        runs = np.cumsum(np.diff(spelt > 0, prepend=False), 1)
        shown = rng.random(index.shape) < rng.uniform(-6, 0.7, (len(index), 1))
        given = spelt * np.take_along_axis(shown, np.minimum(runs, index.shape[1] - 1), 1)

        open_codes = codes * (self.features.rows(codes) > 0) * (given == 0)
        open_codes[:, -1] = 0
        arcs = lexicon.by_hangul.match(open_codes.ravel())
        counts = self.features.counts(arcs)
        keys = use_keys(arcs.word, corpus, index.ravel()[arcs.first])
        own = np.isin(keys, self.uses.take(self.uses.searchsorted(keys), mode="clip") if len(self.uses) else [])
        past = styles[arcs.first // index.shape[1]] > 0
        historical, modern = (counts.historical - (own & past)).clip(0), (counts.modern - (own & ~past)).clip(0)
        kept = is_attested(lexicon.listed[arcs.word], historical, modern)
        arcs = arcs.select(kept)
        inputs = self.features.inputs(
            codes, given, styles.astype(np.int64), arcs, Counts(historical[kept], modern[kept])
        )
        targets = np.where(answers, targets, ANYTHING)
        granted = np.where(which_only[:, None], np.where(targets > 0, np.maximum(targets, SOME_HANJA), 0), ANYTHING)
        return Lesson(inputs, arcs, targets.ravel(), granted.ravel())

    def loss(self, network: nn.Module, batch: Positions, rng: np.random.Generator) -> Tensor:
        lesson = self.lesson(batch, rng)
        singles, words = network(*(tensor(array, network) for array in lesson.inputs.values()))
        return self.surprise(lesson, singles, words) / len(lesson.targets)

    def surprise(self, lesson: Lesson, singles: Tensor, words: Tensor) -> Tensor:
        granted, labelled = (self._log_weight(lesson, t, singles, words) for t in (lesson.granted, lesson.targets))
        return granted - labelled

    def _log_weight(self, lesson: Lesson, targets: Pairs, singles: Tensor, words: Tensor) -> Tensor:
        """The log-weight of the coverings that `targets` allow."""
        places, arcs = lesson.inputs["places"], lesson.arcs
        pairs, wanted = self.features.slot_pairs[lesson.inputs["rows"]], targets[places, None]
        # The last slot takes a Hanja that has no slot, so that some covering is always allowed.
        exact = np.where(np.arange(SLOTS) < SLOTS - 1, pairs == wanted, (pairs != wanted).all(1, keepdims=True))
        offered = (pairs > 0) | (np.arange(SLOTS) == SLOTS - 1)
        may_convert = offered & (wanted > 0) & (exact | (wanted >= SOME_HANJA))
        allowed = np.hstack([(wanted == 0) | (wanted == ANYTHING), may_convert])
        alone = functional.pad(singles, (1, 0)).masked_fill(~tensor(allowed, singles), -1e4).logsumexp(1)
        covered, spellings = targets[arcs.cells], self.features.lexicon.spellings[arcs.word]
        fitting = ((covered == spellings) | (covered >= SOME_HANJA) | ~arcs.inside).all(1)
        return _total(len(targets), places, alone, arcs.select(fitting), words[tensor(fitting, words)])


def _total(size: int, places: Positions, singles: Tensor, arcs: Arcs, words: Tensor) -> Tensor:
    """The lattice's total, with its gradient: that of a score is its posterior probability."""
    single = np.zeros(size)
    single[places] = _array(singles)
    alone, together, total = posteriors(single, arcs, _array(words))
    odds = tensor(np.concatenate([alone[places], together]), words).float()
    expected = (torch.cat([singles, words]) * odds).sum()
    return expected - expected.detach() + total


def _array(scores: Tensor) -> Scores:
    return scores.detach().cpu().double().numpy()
