"""The paper's estimator: three frequencies of each common syllable, through a small dense network."""

from dataclasses import dataclass

import numpy as np

from seogo.dating.distribution import Estimate, Pulls, at_size, softmax
from seogo.dating.features import UNIT, Arrays, Keys, Tally, Values, find
from seogo.text.scripts import Positions

HIDDEN = (256, 128)


def frequencies(tally: Tally, vocabulary: Keys) -> Values:
    """Raw, logarithmic and binary."""
    raw = tally.totals(vocabulary, UNIT) / tally.counts.sum()
    return np.concatenate([raw, np.log1p(raw), np.sign(raw)])


@dataclass(frozen=True)
class Network:
    """The output runs from 0 to 1 over `span`.

    The paper gives a year alone. Its distribution here is a Laplace curve, whose `spreads` at some `sizes` of text
    come from the validation set.
    """

    years: Positions
    vocabulary: Keys
    span: Values
    weights: tuple[Values, ...]
    biases: tuple[Values, ...]
    sizes: Values
    spreads: Values

    def estimate(self, tally: Tally, trust: float) -> tuple[Estimate, Pulls]:
        layers = [frequencies(tally, self.vocabulary)]
        for weights, biases in zip(self.weights[:-1], self.biases, strict=False):
            layers.append(np.maximum(weights @ layers[-1] + biases, 0))
        output = (1 + np.tanh((self.weights[-1] @ layers[-1] + self.biases[-1]) / 2)) / 2
        first, last = self.span
        year = round(first + output[0] * (last - first))
        [spread] = at_size(self.sizes, self.spreads, tally.counts.sum())
        probabilities = softmax(-np.abs(self.years - year) * trust / spread)

        def pulls() -> Values:
            """Gradient times input."""
            gradient = output * (1 - output) * (last - first)
            for weights, layer in zip(self.weights[::-1], layers[::-1], strict=True):
                gradient = (gradient @ weights) * (layer > 0)
            by_unit = (gradient * layers[0]).reshape(3, -1).sum(0)
            each_time = np.append(by_unit / tally.totals(self.vocabulary, UNIT).clip(1), 0)
            alone = each_time[find(self.vocabulary, tally.pairs & UNIT)] * tally.counts
            return np.stack([alone, np.zeros_like(alone)])

        return Estimate(year, self.years, probabilities), pulls

    def arrays(self) -> Arrays:
        return {
            **{name: getattr(self, name) for name in ("years", "vocabulary", "span", "sizes", "spreads")},
            **{f"weights_{n}": array.astype(np.float32) for n, array in enumerate(self.weights)},
            **{f"biases_{n}": array for n, array in enumerate(self.biases)},
        }

    @classmethod
    def of(cls, arrays: Arrays) -> "Network":
        weights, biases = (
            tuple(arrays[f"{name}_{n}"].astype(np.float64) for n in range(len(HIDDEN) + 1))
            for name in ("weights", "biases")
        )
        years, vocabulary, span = arrays["years"], arrays["vocabulary"], arrays["span"]
        return cls(years, vocabulary, span, weights, biases, arrays["sizes"], arrays["spreads"])
