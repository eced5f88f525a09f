"""How a network on the shared encoder begins its training, and at what rates it learns."""

from dataclasses import replace

import torch
from torch import Tensor, nn

from seogo.models.folder import Model
from seogo.models.network import NETWORK
from seogo.text.scripts import Codes
from seogo.training.calibration import weights_of
from seogo.training.encoder import Encoder, Shape
from seogo.training.export import restore
from seogo.training.loop import Plan
from seogo.training.run import Run

TABLE_DECAY = 0.06


def first_shape(default: Shape, previous: Model | None, run: Run) -> Shape:
    if previous:
        return Shape(**previous.manifest.settings["shape"])
    return replace(default, blocks=run.blocks or default.blocks)


def start(network: nn.Module, encoder: Encoder, previous: Model | None, codes: Codes, run: Run) -> list[Tensor] | None:
    """Learn an alphabet; or take over the previous model's weights, add the blocks asked for, and return a copy."""
    if not previous:
        encoder.learn_alphabet(codes)
        return None
    restore(network, previous.read(NETWORK))
    encoder.grow(run.blocks or encoder.shape.blocks)
    return weights_of(network)


def encoder_plan(network: nn.Module, run: Run, characters: int) -> Plan:
    """Muon for the encoder's matrices, sparse Adam for large tables, and AdamW for the rest.

    Going on from a model is gentler with few texts or little time, so as not to undo what it knows.
    """
    scale = max(0.1, min(1.0, characters / 50e6, run.minutes / 90)) if run.start_from else 1.0
    sparse = [m.weight for m in network.modules() if isinstance(m, nn.Embedding) and m.sparse]
    named = dict(network.named_parameters())
    matrices = [p for name, p in named.items() if ".blocks." in name and p.ndim == 2]
    taken = {id(p) for p in sparse + matrices}
    rest = [p for p in named.values() if id(p) not in taken]
    tables = torch.optim.SparseAdam(sparse, lr=8e-3 * scale, betas=(0.9, 0.99))
    tables.register_step_post_hook(_fade)
    return Plan(
        [
            torch.optim.Muon(matrices, lr=2e-3 * scale, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            tables,
            torch.optim.AdamW(rest, lr=4e-3 * scale, betas=(0.9, 0.99), weight_decay=0.01, fused=True),
        ],
        decay=0.95 if run.start_from else 0.7,
        accumulate=2 if run.minutes >= 60 else 1,
        least_batches=80,
    )


def _fade(optimizer: torch.optim.Optimizer, *_: object) -> None:
    """Weight decay, which sparse Adam lacks. Without it, one pass is enough for a table to learn texts by heart."""
    for group in optimizer.param_groups:
        for table in group["params"]:
            table.data.mul_(1 - TABLE_DECAY * group["lr"])
