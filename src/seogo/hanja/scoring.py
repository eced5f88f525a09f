"""Scoring a batch of windows with the default model: the text is encoded once, for all its candidates."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from seogo.hanja.features import PRESETS, SLOTS, Features
from seogo.hanja.lattice import Scores, best_arcs, posteriors
from seogo.hanja.lexicon import Arcs, Lexicon, Pairs
from seogo.hanja.topics import Vectors, lean_to_topic
from seogo.text.scripts import Codes, Positions
from seogo.text.spans import spread

NEGLIGIBLE = 0.002
# Weights in the gain of a spelling: for each syllable's being the right Hanja, and for being one word.
RIGHT_HANJA, ONE_WORD = 1.0, 0.3
# Authors gloss a rare homograph far more often than they use it, and glosses are what teaches modern prose.
# So its scores lean back towards the commoner spelling, by this weight on the logarithm of their frequencies.
COMMONNESS = 0.4
# A candidate never crosses a space, so the network cannot know that 수력 발전 is the lexicon's 水力發電.
# Both halves gain this much where a space parts them, or a character, such as 의, and a space.
COMPOUND_GAINS = {1: 4.0, 2: 2.0}


@dataclass(frozen=True)
class Batch:
    """`codes` are Hangul throughout. `given` has the Hanja that the text wrote; `arcs` avoid those."""

    codes: Codes
    given: Pairs
    free: NDArray[np.bool_]
    style: int
    arcs: Arcs


@dataclass(frozen=True)
class Beliefs:
    """The probability that a position holds a pair, in the order of position and then pair."""

    positions: Positions
    pairs: Positions
    odds: Scores

    @classmethod
    def summed(cls, positions: Positions, pairs: Pairs, odds: Scores) -> "Beliefs":
        keys, numbers = np.unique(positions << 16 | pairs, return_inverse=True)
        return cls(keys >> 16, keys & 0xFFFF, np.bincount(numbers, odds, len(keys)).astype(np.float64))

    def of(self, positions: Positions, pairs: Pairs) -> Scores:
        keys, wanted = np.append(self.positions << 16 | self.pairs, 1 << 62), positions << 16 | pairs
        at = keys.searchsorted(wanted)
        return np.where(keys[at] == wanted, np.append(self.odds, 0)[at], 0)


@dataclass(frozen=True)
class Decision:
    """The words that were chosen; a pair, or 0, for each position outside them; and what speaks for each."""

    words: Arcs
    singles: Pairs
    converted: Scores
    beliefs: Beliefs


class Scorer(Protocol):
    def decide(self, batch: Batch) -> Decision: ...


@dataclass(frozen=True)
class LatticeScorer:
    session: Any
    features: Features
    topics: Vectors
    # How much more a syllable's staying in Hangul counts than its being converted.
    caution: float

    def decide(self, batch: Batch) -> Decision:
        features, size = self.features, batch.codes.size
        styles = np.full(len(batch.codes), batch.style)
        inputs = features.inputs(batch.codes, batch.given, styles, batch.arcs, features.counts(batch.arcs))
        places, pairs = inputs["places"], features.slot_pairs[inputs["rows"]]
        singles, scores = (output.astype(np.float64) for output in self.session.run(None, inputs))
        for gap, gain in COMPOUND_GAINS.items():
            scores[_halves(features.lexicon, batch, gap)] += gain
        if batch.style == PRESETS["modern"]:
            scores -= COMMONNESS * _rarity(features.lexicon, batch.arcs)
        offered = ((pairs > 0) | (np.arange(SLOTS) == SLOTS - 1)) & batch.free.ravel()[places, None]
        weights = np.exp(singles.clip(max=200)) * offered
        totals = np.ones(size)
        totals[places] += weights.sum(1)
        alone, together, _ = posteriors(np.log(totals), batch.arcs, scores)
        kept = alone / totals

        likely = together > NEGLIGIBLE
        arcs = batch.arcs.select(likely)
        together = lean_to_topic(batch.codes, arcs, together[likely], self.topics[inputs["words"][likely]])
        spellings, single_odds = features.lexicon.spellings[arcs.word], weights * kept[places, None]
        rows, slots = np.nonzero((single_odds > NEGLIGIBLE) & (pairs > 0))
        beliefs = Beliefs.summed(
            np.concatenate([places[rows], arcs.cells[arcs.inside]]),
            np.concatenate([pairs[rows, slots], spellings[arcs.inside]]),
            np.concatenate([single_odds[rows, slots], np.repeat(together, arcs.length)]),
        )

        # The covering with the most syllables right, as far as the probabilities can tell.
        order = beliefs.odds.argsort(kind="stable")
        best, best_odds = np.zeros(size, dtype=np.uint16), np.zeros(size)
        best[beliefs.positions[order]], best_odds[beliefs.positions[order]] = beliefs.pairs[order], beliefs.odds[order]
        keeping, converting = self.caution * kept, 1 - kept + RIGHT_HANJA * best_odds
        gains = (1 - kept)[arcs.cells] + RIGHT_HANJA * beliefs.of(arcs.cells, spellings) + ONE_WORD * together[:, None]
        chosen = best_arcs(np.maximum(keeping, converting), arcs, (gains * arcs.inside).sum(1))
        return Decision(arcs.select(chosen), best * (converting > keeping), 1 - kept, beliefs)


def _halves(lexicon: Lexicon, batch: Batch, gap: int) -> Positions:
    """The arcs that make a word with another, across `gap` characters that end in a space."""
    arcs, width = batch.arcs, batch.codes.shape[1]
    after = arcs.first + arcs.length + gap
    spaced = batch.codes.take(after - 1, mode="clip") == ord(" ")
    heads = np.flatnonzero(spaced & (after // width == arcs.first // width))
    low, high = (arcs.first.searchsorted(after[heads] + step) for step in (0, 1))
    couples = np.stack([np.repeat(heads, high - low), spread(low, high)])
    return couples[:, lexicon.are_compounds(*arcs.word[couples])].ravel()


def _rarity(lexicon: Lexicon, arcs: Arcs) -> Scores:
    """The logarithm of how many times rarer each word is than the commonest over the same span."""
    uses = np.log1p(lexicon.frequency[arcs.word] + 0.2 * lexicon.historical[arcs.word])
    commonest = np.zeros(len(arcs))
    np.maximum.at(commonest, arcs.spans, uses)
    return np.asarray(commonest[arcs.spans] - uses)
