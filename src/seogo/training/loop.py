"""The one training loop: a time budget, a schedule that fits it, and checkpoints to resume from."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Any, Protocol, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from seogo.errors import SeogoError
from seogo.models.folder import Model, save_model
from seogo.text.files import write_atomically
from seogo.training.run import Run

CHECKPOINT = "checkpoint.pt"
CHECKPOINT_SECONDS = 120

Batch = TypeVar("Batch")


class Lessons(Protocol[Batch]):
    """A job's training data. A batch is a light reference to it, so that resuming can skip ahead."""

    @property
    def fingerprint(self) -> str: ...

    def epoch(self, rng: np.random.Generator) -> Sequence[Batch]: ...

    def loss(self, network: nn.Module, batch: Batch, rng: np.random.Generator) -> Tensor: ...


@dataclass(frozen=True)
class Plan:
    optimizers: list[Optimizer]
    warmup: float = 0.02
    decay: float = 0.7
    accumulate: int = 1
    epochs: int = 30
    least_batches: int = 0

    def rate(self, done: float) -> float:
        """The share of the peak learning rate when `done` of the run has passed."""
        return max(0.0, min(1.0, done / self.warmup + 0.01, (1 - done) / self.decay))


def choose_device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise SeogoError(
            "PyTorch finds no CUDA device here. Train with --device cpu.",
            "PyTorch가 CUDA 장치를 찾지 못했습니다. --device cpu로 학습하세요.",
        )
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def tensor(array: np.ndarray, beside: nn.Module | Tensor) -> Tensor:
    """An array on the device of `beside`; whole numbers become the type that indexes need."""
    kind = torch.long if np.issubdtype(array.dtype, np.integer) else None
    device = beside.device if isinstance(beside, Tensor) else next(beside.parameters()).device
    return torch.tensor(array, dtype=kind, device=device)


def fit(network: nn.Module, lessons: Lessons[Batch], plan: Callable[[nn.Module], Plan], run: Run) -> int:
    """Train until the minutes or the plan's epochs are spent. Returns the number of batches."""
    device = choose_device(run.device)
    schedule = plan(network.to(device).train())
    peaks = [group["lr"] for optimizer in schedule.optimizers for group in optimizer.param_groups]
    checkpoint = run.output / CHECKPOINT
    step, seconds = _resume(checkpoint, network, schedule, lessons.fingerprint)
    # Loading an optimizer's state replaces its groups, so they are listed only now.
    groups = [group for optimizer in schedule.optimizers for group in optimizer.param_groups]
    most = max(schedule.least_batches, schedule.epochs * len(lessons.epoch(np.random.default_rng(0))))
    began = time.monotonic() - seconds
    saved, average = seconds, None
    # Without hardware support, bfloat16 is emulated and many times slower than float32.
    half = torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    for batch in islice(_batches(lessons, run.seed), step, None):
        done = max(seconds / (60 * run.minutes), step / most)
        if done >= 1:
            break
        with torch.autocast(device.type, torch.bfloat16, enabled=half):
            loss = lessons.loss(network, batch, np.random.default_rng([run.seed, step]))
        torch.autograd.backward(loss / schedule.accumulate)
        step += 1
        if step % schedule.accumulate == 0:
            for group, peak in zip(groups, peaks, strict=True):
                group["lr"] = peak * schedule.rate(done)
            _update(network, schedule.optimizers)
        seconds = time.monotonic() - began
        average = loss.item() if average is None else 0.98 * average + 0.02 * loss.item()
        run.progress(done, f"batch {step:,}, loss {average:.4f}")
        if seconds - saved > CHECKPOINT_SECONDS:
            _save(checkpoint, network, schedule, lessons.fingerprint, step, seconds)
            saved = seconds
    # Kept until the model is exported, so that a failure there costs no training.
    _save(checkpoint, network, schedule, lessons.fingerprint, step, seconds)
    network.cpu().eval()
    return step


def finish(run: Run, job: str, method: str, settings: dict[str, Any], files: dict[str, bytes]) -> Model:
    model = save_model(run.output, run.manifest(job, method, settings), files)
    (run.output / CHECKPOINT).unlink()
    return model


def _batches(lessons: Lessons[Batch], seed: int) -> Iterator[Batch]:
    for epoch in count():
        rng = np.random.default_rng([seed, epoch])
        batches = lessons.epoch(rng)
        yield from (batches[i] for i in rng.permutation(len(batches)))


def _update(network: nn.Module, optimizers: list[Optimizer]) -> None:
    dense = [p for p in network.parameters() if p.grad is not None and not p.grad.is_sparse]
    nn.utils.clip_grad_norm_(dense, 1.0)
    for optimizer in optimizers:
        optimizer.step()
    network.zero_grad()


def _save(path: Path, network: nn.Module, plan: Plan, data: str, step: int, seconds: float) -> None:
    optimizers = [optimizer.state_dict() for optimizer in plan.optimizers]
    state = {"network": network.state_dict(), "optimizers": optimizers}
    with write_atomically(path) as file:
        torch.save(state | {"data": data, "step": step, "seconds": seconds}, file)


def _resume(path: Path, network: nn.Module, plan: Plan, data: str) -> tuple[int, float]:
    if not path.exists():
        return 0, 0.0
    state = torch.load(path, map_location="cpu", weights_only=True)
    if state["data"] != data or state["network"].keys() != network.state_dict().keys():
        raise SeogoError(
            f"{path} belongs to a run on other texts or another method. Delete it, or choose another folder.",
            f"{path}은(는) 다른 자료나 방법으로 학습하던 것입니다. 지우거나 다른 폴더를 고르세요.",
        )
    network.load_state_dict(state["network"])
    for optimizer, saved in zip(plan.optimizers, state["optimizers"], strict=True):
        optimizer.load_state_dict(saved)
    return state["step"], state["seconds"]
