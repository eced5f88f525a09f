"""The paper's system for dating: its filters, frequencies, network and schedule."""

import numpy as np
import torch
from torch import nn

from seogo.dating.corpus import Dated
from seogo.dating.distribution import COVERAGE
from seogo.dating.features import Keys, Tally
from seogo.dating.network import HIDDEN, Network, frequencies
from seogo.text.old_hangul import is_old
from seogo.text.scripts import Positions
from seogo.training.dating.editions import gather

LAST_YEAR, KOREAN_RATIO, OLD_RATIO, RAREST = 1934, 0.4, 0.075, 5e-4
DROPOUT, BATCH, EPOCHS, VALIDATION = 0.05, 64, 300, 0.1
SIZES = (40, 200, 1000, 10_000)


def filtered(documents: list[Dated], units: str) -> list[Dated]:
    """Those of an exact year and, for Hangul, with enough of it and enough old syllables."""
    exact = [document for document in documents if document.year]
    if units != "syllables":
        return exact
    return [
        d
        for d in exact
        if (d.year or 0) <= LAST_YEAR
        and len(d.units) >= KOREAN_RATIO * (len(d.units) + d.han)
        and is_old(d.units).mean() >= OLD_RATIO
    ]


def build_network(inputs: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    for before, after in zip((inputs, *HIDDEN), HIDDEN, strict=False):
        layers += [nn.Linear(before, after), nn.ReLU(), nn.Dropout(DROPOUT)]
    return nn.Sequential(*layers, nn.Linear(HIDDEN[-1], 1), nn.Sigmoid())


def fit_network(documents: list[Dated], years: Positions, variant: str, seed: int) -> Network:
    """A tenth of the works is the validation set, which also gives the intervals."""
    works = np.random.default_rng(seed).permutation(sorted({d.work for d in documents}))
    held = set(works[: max(1, round(VALIDATION * len(works)))])
    learnt = [d for d in documents if d.work not in held]
    vocabulary = _vocabulary(documents, variant)
    span = np.array([min(d.year or 0 for d in documents), max(d.year or 0 for d in documents)], dtype=np.float64)
    inputs = torch.tensor(np.array([frequencies(Tally.of(d.units), vocabulary) for d in learnt]), dtype=torch.float32)
    targets = torch.tensor((np.array([d.year for d in learnt]) - span[0]) / np.ptp(span), dtype=torch.float32)
    torch.manual_seed(seed)
    network = build_network(inputs.shape[1])
    _optimise(network, inputs, targets)
    dense = [layer for layer in network if isinstance(layer, nn.Linear)]
    weights = tuple(layer.weight.detach().double().numpy() for layer in dense)
    biases = tuple(layer.bias.detach().double().numpy() for layer in dense)
    fitted = Network(years, vocabulary, span, weights, biases, np.array(SIZES, float), np.ones((len(SIZES), 1)))
    validation = gather([d for d in documents if d.work in held], years)
    for row, size in enumerate(SIZES):
        passages = [passage for edition in validation for passage in edition.passages(size, 6)]
        errors = [abs(fitted.estimate(Tally.of(p.units), 1)[0].year - p.first) for p in passages]
        fitted.spreads[row] = max(np.quantile(errors, COVERAGE), 1) / -np.log(1 - COVERAGE)
    return fitted


def _vocabulary(documents: list[Dated], variant: str) -> Keys:
    """The units that reach `RAREST` in some document."""
    counted = (np.unique(document.units, return_counts=True) for document in documents)
    units = np.unique(np.concatenate([units[counts >= RAREST * counts.sum()] for units, counts in counted]))
    return (units[is_old(units)] if variant == "old" else units).astype(np.int64)


def _optimise(network: nn.Module, inputs: torch.Tensor, targets: torch.Tensor) -> None:
    # Adam's moments for inputs that are nearly always zero decay into denormal numbers, which are very slow.
    torch.set_flush_denormal(True)
    optimiser = torch.optim.Adam(network.parameters(), fused=True)
    for _ in range(EPOCHS):
        for batch in torch.split(torch.randperm(len(inputs)), BATCH):
            optimiser.zero_grad()
            mean_square = nn.functional.mse_loss(network(inputs[batch])[:, 0], targets[batch])
            torch.autograd.backward(mean_square.clamp_min(1e-12).sqrt())
            optimiser.step()
