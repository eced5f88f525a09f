"""The small network that weighs links, pairs and decisions: one hidden layer beside a linear one."""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from seogo.text.spans import spread

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]


@dataclass(frozen=True)
class Network:
    mean: Floats
    scale: Floats
    hidden: Floats
    """The last row is the bias, as is the last element of `linear`."""
    output: Floats
    linear: Floats

    def __call__(self, features: Floats) -> Floats:
        """A log-odds for each row."""
        return self.forward((features - self.mean) / self.scale)[0]

    def forward(self, standard: Floats) -> tuple[Floats, Floats]:
        units = np.tanh(standard @ self.hidden[:-1] + self.hidden[-1])
        return units @ self.output + standard @ self.linear[:-1] + self.linear[-1], units

    def arrays(self, name: str) -> dict[str, Floats]:
        return {f"{name}_{field.name}": getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_arrays(cls, name: str, arrays: dict[str, NDArray[Any]]) -> Self:
        return cls(*(arrays[f"{name}_{field.name}"] for field in fields(cls)))


def sigmoid(log_odds: NDArray[Any]) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds.clip(-40, 40))), np.float32)


def columns(*features: NDArray[Any]) -> Floats:
    return np.stack(features, axis=-1, dtype=np.float32)


def members(starts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Every position in some ranges, and the number of the range that each is from."""
    return spread(starts, starts + sizes), np.repeat(np.arange(len(sizes)), sizes)
