"""Fitting the small networks, by L-BFGS in NumPy."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from seogo.linking.network import Floats, Ints, Network, sigmoid

Loss = Callable[[Floats], tuple[float, NDArray[np.floating]]]
"""The loss of the network's outputs, and its slope by each of them."""


def new_network(features: Floats, units: int, seed: int) -> Network:
    random, inputs = np.random.default_rng(seed), features.shape[1]
    hidden = random.normal(0, 0.6 / inputs**0.5, (inputs + 1, units)).astype(np.float32)
    output = random.normal(0, 0.1, units).astype(np.float32)
    scale = np.maximum(features.std(axis=0, dtype=np.float64), 0.15).astype(np.float32)
    mean = features.mean(axis=0, dtype=np.float64).astype(np.float32)
    return Network(mean, scale, hidden, output, np.zeros(inputs + 1, np.float32))


def fit(start: Network, features: Floats, loss: Loss, decay: float, steps: int, anchored: bool = False) -> Network:
    """`decay` pulls the weights towards zero or, if `anchored`, towards where they began."""
    standard = (features - start.mean) / start.scale
    first = np.concatenate([start.hidden.ravel(), start.output, start.linear]).astype(np.float64)

    def network(weights: NDArray[np.float64]) -> Network:
        hidden, output, linear = np.split(weights.astype(np.float32), np.cumsum([start.hidden.size, start.output.size]))
        return replace(start, hidden=hidden.reshape(start.hidden.shape), output=output, linear=linear)

    def objective(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        current = network(weights)
        outputs, units = current.forward(standard)
        value, slope = loss(outputs)
        slope = slope.astype(np.float32)
        inner = (1 - units * units) * slope[:, None]
        parts = [standard.T @ inner * current.output, inner.sum(axis=0) * current.output, slope @ units]
        gradient = np.concatenate([*(part.ravel() for part in parts), slope @ standard, [slope.sum()]])
        pull = weights - first if anchored else weights
        return value + decay / 2 * float(pull @ pull), gradient + decay * pull

    return network(minimize(objective, first, jac=True, method="L-BFGS-B", options={"maxiter": steps}).x)


def averaged(networks: Sequence[Network]) -> Network:
    """One network that answers with the mean of several, which share their scaling."""
    return replace(
        networks[0],
        hidden=np.hstack([network.hidden for network in networks]),
        output=np.concatenate([network.output for network in networks]) / np.float32(len(networks)),
        linear=np.mean([network.linear for network in networks], axis=0),
    )


def yes_or_no(labels: NDArray[np.bool_], weights: Floats) -> Loss:
    signs = np.where(labels, -1, 1).astype(np.float32)

    def loss(outputs: Floats) -> tuple[float, Floats]:
        wrong = sigmoid(signs * outputs)
        losses = np.maximum(signs * outputs, 0) - np.log(np.maximum(wrong, 1 - wrong))
        return float((weights * losses).sum(dtype=np.float64)), weights * signs * wrong

    return loss


def beyond_chance(labels: NDArray[np.bool_], chances: Floats, weights: Floats) -> Loss:
    """A label may be true by mere chance, and the network is to give only the rest of its probability."""

    def loss(outputs: Floats) -> tuple[float, Floats]:
        own = sigmoid(outputs.clip(-15, 15))
        either = chances + (1 - chances) * own
        value = -(weights * np.log(np.where(labels, either, 1 - own))).sum(dtype=np.float64)
        return float(value), weights * own * np.where(labels, -(1 - chances) * (1 - own) / either, 1)

    return loss


def choice(lists: Ints, labels: NDArray[np.bool_], offsets: Floats) -> Loss:
    """Each list is asked twice: with its true candidate, which should win, and without, when none should."""
    lacking = np.bincount(lists, labels) == 0

    def loss(outputs: Floats) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp((outputs + offsets).astype(np.float64).clip(-60, 60))
        true, others = np.bincount(lists, odds * labels), 1 + np.bincount(lists, odds * ~labels)
        value = np.log((true + others) / (true + lacking)) + np.log(others)
        slope = 1 / (true + others)[lists] + np.where(labels, -1 / (true + lacking)[lists], 1 / others[lists])
        return float(value.sum()), odds * slope

    return loss
