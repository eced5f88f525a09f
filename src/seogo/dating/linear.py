"""The default estimator: two linear scores for each year, and a prior, weighed by the size of the text.

One score is a ridge regression on damped counts. The other adds up how much likelier each spelling was than its
rivals in that year.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seogo.dating.distribution import Estimate, Pulls, at_size, median, softmax
from seogo.dating.features import UNIT, Arrays, Features, Found, Tally, Values
from seogo.text.scripts import Positions


class Curves(NamedTuple):
    """A curve over the years for each feature, as a few bytes that weigh the rows of `basis`."""

    weights: NDArray[np.int8]
    scales: NDArray[np.float16]
    basis: Values

    @classmethod
    def of(cls, weights: Values, basis: Values) -> "Curves":
        scales = (np.abs(weights).max(1) / 63).clip(1e-4).astype(np.float16)
        return cls(np.round(weights / scales[:, None]).astype(np.int8), scales, basis)

    def total(self, features: Positions, values: Values) -> Values:
        scaled = (values * self.scales[features]).astype(np.float32)
        return np.asarray(scaled @ self.weights[features] @ self.basis)

    def each(self, features: Positions, values: Values, leverage: Values) -> Values:
        slopes = self.weights[features] @ (self.basis @ leverage).astype(np.float32)
        return np.asarray(values * self.scales[features] * slopes)


@dataclass(frozen=True)
class Linear:
    """`gains` weighs ridge, rivals and `prior`, with a row for each of `sizes`, which count distinct features."""

    years: Positions
    features: Features
    ridge: Curves
    rivals: Curves
    prior: Values
    sizes: Values
    gains: Values

    def estimate(self, tally: Tally, trust: float) -> tuple[Estimate, Pulls]:
        found = self.features.found_in(tally)
        gains = trust * at_size(self.sizes, self.gains, len(found.features))
        frequency, presence = gains[0] * found.frequency(), gains[1] * found.presence()
        scores = self.ridge.total(found.features, frequency) + self.rivals.total(found.features, presence)
        probabilities = softmax(scores + gains[2] * self.prior)
        estimate = Estimate(median(self.years, probabilities), self.years, probabilities)

        def pulls() -> Values:
            leverage = estimate.leverage()
            each = self.ridge.each(found.features, frequency, leverage)
            return self._share_out(each + self.rivals.each(found.features, presence, leverage), found, tally)

        return estimate, pulls

    def _share_out(self, pulls: Values, found: Found, tally: Tally) -> Values:
        each_time = np.zeros(len(self.features.keys) + 1)
        each_time[found.features] = pulls / found.counts
        by_view, alone = each_time[found.of_pairs] * tally.counts, self.features.masks <= UNIT
        return np.stack([by_view[alone].sum(0), by_view[~alone].sum(0)])

    def arrays(self) -> Arrays:
        curves = {"ridge": self.ridge, "rivals": self.rivals}
        return {
            **{name: getattr(self, name) for name in ("years", "prior", "sizes", "gains")},
            **{f"{name}_{part}": array for name, parts in curves.items() for part, array in parts._asdict().items()},
            "masks": self.features.masks,
            "keys": self.features.keys,
        }

    @classmethod
    def of(cls, arrays: Arrays) -> "Linear":
        ridge, rivals = (Curves(*(arrays[f"{name}_{part}"] for part in Curves._fields)) for name in ("ridge", "rivals"))
        features = Features(arrays["masks"], arrays["keys"])
        return cls(arrays["years"], features, ridge, rivals, arrays["prior"], arrays["sizes"], arrays["gains"])
