"""Turning scores into honest probabilities, from passages of works that the scores were learnt without."""

from typing import NamedTuple

import numpy as np
from scipy import optimize

from seogo.dating.distribution import COVERAGE, shortest_interval, softmax
from seogo.dating.features import Values
from seogo.text.scripts import Positions
from seogo.training.dating.editions import Passage, nearness

# Gains fitted on fewer works than this suit those works too well, and are scaled down.
ENOUGH_WORKS = 25


class Trial(NamedTuple):
    """`scores` has a row for each kind of score and a column for each year."""

    scores: Values
    size: int
    passage: Passage
    work: int


def calibrate(groups: list[list[Trial]], years: Positions) -> tuple[Values, Values]:
    """For each group of trials, their usual size and the gain of each kind of score."""
    sizes, gains = [], []
    for trials in groups:
        works = np.array([trial.work for trial in trials])
        weights = 1 / np.bincount(works)[works] / len(set(works))
        scores, passages = np.array([trial.scores for trial in trials]), [trial.passage for trial in trials]
        likeliest = _likeliest_gains(scores, nearness(passages, years, len(years) / 100), weights)
        sizes.append(np.median([trial.size for trial in trials]).clip(1))
        sharpness = _sharpness(likeliest @ scores, passages, weights, years)
        gains.append(likeliest * min(sharpness, len(set(works)) / ENOUGH_WORKS))
    return np.maximum.accumulate(sizes), np.array(gains)


def _likeliest_gains(scores: Values, truth: Values, weights: Values) -> Values:
    truth = truth / truth.sum(1, keepdims=True)
    scales = scores.std(2).mean(0) + 1e-9

    def loss(scaled: Values) -> tuple[float, Values]:
        probabilities = softmax(scaled / scales @ scores)
        gradient = np.einsum("nky,ny->k", scores, (probabilities - truth) * weights[:, None]) / scales
        surprise = -weights @ (truth * np.log(probabilities + 1e-300)).sum(1)
        return surprise + 1e-3 * scaled @ scaled, gradient + 2e-3 * scaled

    fitted = optimize.minimize(loss, np.ones(len(scales)), jac=True, bounds=[(0, None)] * len(scales), tol=1e-5)
    return np.asarray(fitted.x / scales)


def _sharpness(scores: Values, passages: list[Passage], weights: Values, years: Positions) -> float:
    """The greatest factor on the scores at which the intervals still cover as many works as they claim."""
    middles = np.array([(passage.first + passage.last) / 2 for passage in passages])
    flat, sharp = 1 / 3, 3.0
    for _ in range(8):
        factor = (flat * sharp) ** 0.5
        low, high = years[np.array([shortest_interval(row) for row in softmax(factor * scores)])].T
        covered = weights @ ((low <= middles) & (middles <= high))
        flat, sharp = (factor, sharp) if covered >= COVERAGE else (flat, factor)
    return flat
