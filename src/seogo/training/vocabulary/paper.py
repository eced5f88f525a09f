"""The paper's system: for each of five window sizes, a bidirectional LSTM trained with the log-cosh loss.

As in its authors' code, a word's series says whether each year's exam used it. The networks learn the years in
order, and forecast each exam before they see it; the backtest scores those trials, so it needs no retraining.
"""

import math

import torch
from torch import nn

from seogo.errors import SeogoError
from seogo.training.run import Run
from seogo.vocabulary import paper
from seogo.vocabulary.history import History
from seogo.vocabulary.method import Floats

UNITS, DROPOUT, BATCH = 64, 0.3, 128
# A new network has all to learn, and a trained one only the latest year.
FIRST_ROUND = 4


class Network(nn.Module):
    def __init__(self, window: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(1, UNITS, batch_first=True, bidirectional=True)
        output = nn.Linear(32, 1)
        # An output that starts under zero would never get a gradient through its ReLU.
        nn.init.constant_(output.bias, 0.5)
        self.dense = nn.ModuleList([nn.Linear(window * 2 * UNITS, 64), nn.Linear(64, 32), output])
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, windows: torch.Tensor) -> torch.Tensor:
        x = self.lstm(windows[..., None])[0].flatten(1)
        for layer in self.dense[:-1]:
            x = self.dropout(layer(x).relu())
        return torch.relu(self.dense[-1](x))[:, 0]


def train_networks(run: Run, history: History, steps: int) -> tuple[dict[str, Floats], dict[str, Floats]]:
    """The weights after the last exam, and by month the trials. Each network takes `steps` steps for each year."""
    sittings = list({history.exams[n].sat: history.exams[n] for n in history.sittings()}.values())
    if len(sittings) <= min(paper.WINDOWS):
        raise SeogoError(
            f"The paper's method learns from {min(paper.WINDOWS) + 1} real exams or more. Add exams.",
            f"논문의 방법을 학습하려면 본시험이 {min(paper.WINDOWS) + 1}회 이상 필요합니다. 시험을 더하세요.",
        )
    torch.manual_seed(run.seed)
    networks = {size: Network(size) for size in paper.WINDOWS}
    optimisers = {size: torch.optim.Adam(network.parameters()) for size, network in networks.items()}
    weights: dict[str, Floats] = {}
    trials = {}
    for years in range(min(paper.WINDOWS) + 1, len(sittings) + 1):
        known = history.before(sittings[years]) if years < len(sittings) else history
        series = torch.from_numpy(paper.yearly_series(known)[1])
        for size in (size for size in networks if size < years):
            examples = series.unfold(1, size + 1, 1).flatten(0, 1)
            _learn(networks[size], optimisers[size], examples, steps * (FIRST_ROUND if years == size + 1 else 1))
            weights |= {f"{size}.{name}": value.numpy().copy() for name, value in networks[size].state_dict().items()}
        if years < len(sittings):
            trials[sittings[years].sat] = paper.ai_scores(weights, known)
        run.progress((years / len(sittings)) ** 2, sittings[years - 1].name)
    return weights, trials


def _learn(network: Network, optimiser: torch.optim.Optimizer, examples: torch.Tensor, steps: int) -> None:
    for _ in range(steps):
        batch = examples[torch.randint(len(examples), (BATCH,))]
        error = network(batch[:, :-1]) - batch[:, -1]
        log_cosh = torch.logaddexp(error, -error) - math.log(2)
        optimiser.zero_grad()
        torch.autograd.backward(log_cosh.mean())
        optimiser.step()
