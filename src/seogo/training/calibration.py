"""What held-out text decides once a run is over: how much of the run to keep, and how sure the network may be."""

from collections.abc import Callable, Iterable

import numpy as np
import torch
from torch import Tensor, nn

from seogo.text.scripts import Codes
from seogo.text.windows import Windows

# Weights part of the way from a run's start to its end often do better than either.
SHARES = (1.0, 0.8, 0.6)
# Factors on a network's scores: inverse temperatures.
SCALES = (0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 1.0, 1.05, 1.1, 1.2)
FEWEST_HELD = 1000

Judge = Callable[[], Callable[[float], float]]
"""Runs the network as it stands on the held-out text, and gives its loss there for any scale."""


def hold_out(windows: Windows, codes: Codes) -> tuple[Windows, Windows]:
    """Windows to train on, and others to calibrate with: a tenth, or about 250,000 characters.

    The choice goes by content, so that a repeated passage falls on one side, and so that a later stage with more
    text holds out nothing that an earlier one learnt from.
    """
    totals = np.cumsum(codes, dtype=np.uint32)
    lots = (totals[windows.stop - 1] - totals[windows.start]) * np.uint32(0x9E3779B9) / 2**32
    held = lots < min(0.1, 250_000 / len(codes))
    held &= not held.all()
    return windows.select(~held), windows.select(held)


def weights_of(network: nn.Module) -> list[Tensor]:
    return [parameter.detach().clone() for parameter in network.parameters()]


@torch.no_grad()
def calibrate(
    network: nn.Module, heads: Iterable[Tensor], inherited: list[Tensor] | None, held: Windows, judge: Judge
) -> None:
    """`heads` are the weights that scale the scores. `inherited` are those of the model that the run went on from."""
    if (held.stop - held.start).sum() < FEWEST_HELD:
        return
    trained = weights_of(network)

    def blend(share: float) -> None:
        for parameter, first, last in zip(network.parameters(), inherited or trained, trained, strict=True):
            parameter.copy_(first.lerp(last, share))

    losses: dict[tuple[float, float], float] = {}
    for share in SHARES if inherited else SHARES[:1]:
        blend(share)
        loss = judge()
        losses |= {(share, scale): loss(scale) for scale in SCALES}
    share, scale = min(losses, key=losses.__getitem__)
    blend(share)
    for parameter in heads:
        parameter.mul_(scale)
