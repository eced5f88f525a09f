"""The default method. It keeps no fitted weights: each forecast is fitted on the history that it is given.

1. A regression on the lexicon's traits says how often a word *like this one* comes up.
2. The word's own record, with recent exams weighing more, is shrunk towards that.
3. The recent exams are forecast in this way from the ones before each, and a second regression corrects what those
   forecasts got wrong. This is what makes the probabilities honest.
"""

import numpy as np
from numpy.typing import NDArray

from seogo.vocabulary.history import History
from seogo.vocabulary.lexicon import Lexicon

Floats = NDArray[np.float32]

HALF_LIFE, SHORT_HALF_LIFE, REHEARSAL_HALF_LIFE = 96, 24, 48  # months
PRIOR_EXAMS = 6  # what words like it do counts as this many exams of a word's own record
REHEARSALS = 12


def candidates(history: History, lexicon: Lexicon) -> NDArray[np.bool_]:
    """The words that a forecast offers unasked: those of the learners' lists, and those that the series has used."""
    return np.logical_or(lexicon.listed, history.counts.any(axis=0))


def past_frequency(history: History) -> Floats:
    """The baseline: the share of past exams that used each word."""
    return np.asarray((history.counts > 0).mean(axis=0), np.float32)


def predict(history: History, lexicon: Lexicon) -> Floats:
    """For each lemma of the lexicon, the chance that the next exam uses it."""
    months = np.array([exam.month for exam in history.exams])
    used = np.flatnonzero(history.counts.any(axis=0))
    counts = history.counts[:, used]
    present, repeats = (counts > 0).astype(np.float32), np.log(np.maximum(counts, 1), dtype=np.float32)
    sizes = present.sum(axis=1)
    whole = history.whole(range(len(months)))
    usual_size = np.median(sizes[whole[-5:]])

    # That a short paper, or part of one, lacks a word says little.
    fullness = np.minimum(sizes / usual_size, 1)

    def total(weights: Floats, values: Floats = present) -> Floats:
        """For each lemma of the lexicon, a weighted sum over the first exams."""
        sums = np.zeros(len(lexicon.entries), np.float32)
        sums[used] = weights @ values[: len(weights)]
        return sums

    def record(exams: int, half_life: int) -> Floats:
        """Two rows: how many of the first `exams` had each lemma, and how many lacked it."""
        fading = _fading(months[:exams], half_life)
        telling = fading * fullness[:exams]
        return np.stack([total(fading), np.maximum(telling.sum() - total(telling), 0)])

    hits, misses = record(len(months), HALF_LIFE)
    rates = hits / (hits + misses)
    prior = lexicon.traits @ _regress(lexicon.traits, rates, np.zeros_like(rates), np.ones_like(rates), ridge=0.1)

    def evidence(exams: int, size: float, words: NDArray[np.intp] | slice) -> Floats:
        """What the first `exams` say of `words` in an exam of `size` lemmas. Column 0 is the answer of step 2."""
        slow, fast = record(exams, HALF_LIFE)[:, words], record(exams, SHORT_HALF_LIFE)[:, words]
        like_it = _logistic(np.stack([prior[words], -prior[words]]))
        odds, recent, bold = (
            np.log(hits / misses)
            for hits, misses in (slow + PRIOR_EXAMS * like_it, fast + PRIOR_EXAMS * like_it, slow + like_it)
        )
        columns = [
            odds,
            np.maximum(odds, 0),
            np.maximum(odds + 1.5, 0),
            recent - odds,
            bold - odds,
            total(_fading(months[:exams], HALF_LIFE), repeats)[words] / (slow[0] + 1),
            np.full_like(odds, np.log(size / usual_size)),
            lexicon.traits[words],
        ]
        return np.column_stack(columns)

    features = evidence(len(months), usual_size, slice(None))
    odds = features[:, 0]
    if rehearsed := [n for n in whole if months[n] > months[0]][-REHEARSALS:]:
        rehearsals = []
        for n, weight in zip(
            rehearsed, _fading(months[rehearsed], REHEARSAL_HALF_LIFE) * fullness[rehearsed], strict=True
        ):
            earlier = history.before(history.exams[n])
            words = np.flatnonzero(candidates(earlier, lexicon))
            outcome = (history.counts[n, words] > 0).astype(np.float32)
            rehearsals.append((evidence(len(earlier.exams), sizes[n], words), outcome, np.full_like(outcome, weight)))
        x, y, weights = (np.concatenate(parts) for parts in zip(*rehearsals, strict=True))
        odds = odds + features @ _regress(x, y, x[:, 0], weights, ridge=10)
    return np.clip(_logistic(odds), 0.0001, 0.999)


def _fading(months: NDArray[np.int_], half_life: int) -> Floats:
    return np.asarray(0.5 ** ((months[-1] - months) / half_life), np.float32)


def _logistic(odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(odds, -30, 30))))


def _regress(x: Floats, y: Floats, offset: Floats, weights: Floats, ridge: float) -> Floats:
    """Logistic regression by Newton's method. Steps are capped, as a tiny history can make them overshoot."""
    slopes = np.zeros(x.shape[1], np.float32)
    for _ in range(40):
        p = _logistic(offset + x @ slopes)
        curvature = (x.T * (weights * p * (1 - p))) @ x + ridge * np.eye(len(slopes))
        step = np.linalg.solve(curvature, (weights * (y - p)) @ x - ridge * slopes).astype(np.float32)
        change = np.abs(x @ step).max()
        slopes += step / max(1, change / 4)
        if change < 0.01:
            break
    return slopes
