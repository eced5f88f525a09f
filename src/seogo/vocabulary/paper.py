"""The paper's method at inference: five bidirectional LSTMs over windows of years, merged into its "AI score"."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from seogo.errors import SeogoError
from seogo.vocabulary.history import History
from seogo.vocabulary.method import Floats

NETWORKS, TRIALS = "lstm.npz", "lstm-trials.npz"
WINDOWS = {3: 0.5, 5: 0.4, 7: 0.3, 10: 0.2, 13: 0.1}
SCREENED = 1300

# Each array is named by its window and by torch, like "5.lstm.weight_hh_l0_reverse".
Weights = Mapping[str, Floats]


def yearly_series(history: History) -> tuple[NDArray[np.intp], Floats]:
    """The most used words of the real exams, which stand in for the paper's experts' screening, and for each of
    them whether each sitting used it. Two papers of one month are one sitting."""
    rows = history.sittings()
    months, counts = np.array([history.exams[n].month for n in rows]), history.counts[rows]
    present = np.array([counts[months == month].any(axis=0) for month in np.unique(months)])
    ranked = np.lexsort((-counts.sum(axis=0, dtype=np.int64), -present.sum(axis=0)))[:SCREENED]
    words = ranked[present[:, ranked].any(axis=0)]
    return words, present[:, words].T.astype(np.float32)


def can_forecast(history: History) -> bool:
    return len({history.exams[n].month for n in history.sittings()}) >= min(WINDOWS)


def ai_scores(weights: Weights, history: History) -> Floats:
    """For each lemma of the lexicon, the weighted mean of the networks' outputs, from 0 to 1; 0 if screened out."""
    words, series = yearly_series(history)
    windows = [size for size in WINDOWS if size <= series.shape[1] and f"{size}.lstm.weight_hh_l0" in weights]
    if not windows:
        raise SeogoError(
            f"The paper's method needs {min(WINDOWS)} real exams or more. Add exams, or leave out --model.",
            f"논문의 방법에는 본시험이 {min(WINDOWS)}회 이상 필요합니다. 시험을 더하거나 --model을 빼세요.",
        )
    outputs = [run_network(weights, series[:, -size:]) for size in windows]
    scores = np.zeros(history.counts.shape[1], np.float32)
    scores[words] = np.clip(np.average(outputs, axis=0, weights=[WINDOWS[size] for size in windows]), 0, 1)
    return scores


def run_network(weights: Weights, windows: Floats) -> Floats:
    """The output for each row of `windows`, from the network of that width."""
    size = windows.shape[1]
    forward = _lstm(weights, f"{size}.lstm.{{}}_l0", windows)
    backward = _lstm(weights, f"{size}.lstm.{{}}_l0_reverse", windows[:, ::-1])[:, ::-1]
    x = np.concatenate([forward, backward], axis=2).reshape(len(windows), -1)
    for layer in range(3):
        x = np.maximum(x @ weights[f"{size}.dense.{layer}.weight"].T + weights[f"{size}.dense.{layer}.bias"], 0)
    return x[:, 0]


def _lstm(weights: Weights, name: str, windows: Floats) -> Floats:
    from_input, from_state = (weights[name.format(part)].T for part in ("weight_ih", "weight_hh"))
    bias = weights[name.format("bias_ih")] + weights[name.format("bias_hh")]
    state = cell = np.zeros((len(windows), len(from_state)), np.float32)
    states = []
    for year in windows.T:
        gates = year[:, None] @ from_input + state @ from_state + bias
        admit, keep, _, show = np.split((1 + np.tanh(gates / 2)) / 2, 4, axis=1)
        cell = keep * cell + admit * np.tanh(np.split(gates, 4, axis=1)[2])
        state = show * np.tanh(cell)
        states.append(state)
    return np.stack(states, axis=1)
