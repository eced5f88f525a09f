"""The default dating model. Both of its scores have closed forms, and so do their values on held-out works."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse

from seogo.dating.features import PAIR, VIEW_SHIFT, Features, Found, Keys, Tally, Values
from seogo.dating.linear import Curves, Linear
from seogo.errors import SeogoError
from seogo.text.scripts import Positions
from seogo.training.dating.calibration import Trial, calibrate
from seogo.training.dating.editions import PERIODS, Edition, Passage, best_dated, nearness, smoothing
from seogo.training.dating.spellings import VIEWS, View

FEWEST_WORKS, MOST_IN_VIEW = 3, 30_000
# The size of a passage, and the most that one edition gives.
LESSONS = ((300, 7), (1500, 7), (10_000, 2))
TRIALS = ((40, 6), (200, 6), (1000, 6), (10_000, 3))
PENALTY, RANK = 0.1, 24


class Score(NamedTuple):
    """`weights(fold)` are the features' weights on the rows of `basis`, learnt without that fold."""

    weights: Callable[[int | None], Values]
    basis: Values


def fit_linear(editions: list[Edition], years: Positions, units: str) -> Linear:
    views = VIEWS[units]
    features = Features(np.array([view.mask for view in views]), common_keys(editions, [v.mask for v in views]))
    ridge, rivals = _ridge(editions, years, features), _rivals(editions, years, features, views)
    trials: dict[int, list[Trial]] = {size: [] for size, _ in TRIALS}
    judges = best_dated(editions)
    for fold in sorted({edition.fold for edition in judges}):
        by_ridge, by_rivals = ridge.weights(fold), rivals.weights(fold)
        prior = _prior([edition for edition in judges if edition.fold != fold] or judges, years)
        for edition in (e for e in judges if e.fold == fold):
            for size, most in TRIALS:
                for passage in edition.passages(size, most):
                    found = features.found_in(Tally.of(passage.units))
                    scores = [
                        found.frequency() @ by_ridge[found.features] @ ridge.basis,
                        found.presence() @ by_rivals[found.features] @ rivals.basis,
                        prior,
                    ]
                    trials[size].append(Trial(np.array(scores), len(found.features), passage, edition.work))
    sizes, gains = calibrate(list(trials.values()), years)
    curves = [Curves.of(score.weights(None), score.basis) for score in (ridge, rivals)]
    return Linear(years, features, curves[0], curves[1], _prior(judges, years), sizes, gains)


def common_keys(editions: list[Edition], masks: list[int]) -> Keys:
    """For each view, the values that the most works have. One that few have is a name or a subject."""
    works = [
        np.concatenate([edition.tally.pairs for edition in editions if edition.work == work])
        for work in {edition.work for edition in editions}
    ]
    chosen = []
    for number, mask in enumerate(masks):
        seen = np.concatenate([np.unique(pairs & mask, return_counts=True)[0] for pairs in works])
        keys, counts = np.unique(seen, return_counts=True)
        common = np.argsort(-counts, kind="stable")[: min(MOST_IN_VIEW, (counts >= FEWEST_WORKS).sum())]
        chosen.append(np.sort(keys[common]) | number << VIEW_SHIFT)
    if not all(map(len, chosen)):
        raise SeogoError(
            "The works have too few spellings in common to learn from. Add longer texts.",
            "문헌들에 공통된 표기가 너무 적어 학습할 수 없습니다. 더 긴 글을 넣으세요.",
        )
    return np.concatenate(chosen)


def _prior(editions: list[Edition], years: Positions) -> Values:
    """The log of how many works are of about each year."""
    works = np.array([edition.work for edition in editions])
    near = nearness([edition.whole for edition in editions], years, len(years) / 25)
    return np.asarray(np.log(1 / np.bincount(works)[works] @ near + 0.05))


def _ridge(editions: list[Edition], years: Positions, features: Features) -> Score:
    """Ridge regression from passages to a peak at their year, solved in the dual."""
    lessons = [(p, e.fold) for e in editions for size, most in LESSONS for p in e.passages(size, most)]
    passages, folds = [p for p, _ in lessons], np.array([fold for _, fold in lessons])
    rows = _rows((features.found_in(Tally.of(p.units)) for p in passages), Found.frequency, features)
    targets = _peaks(passages, years)
    basis = np.linalg.eigh(targets.T @ targets)[1].T[::-1][:RANK]
    inverse = linalg.inv(_products(rows) + PENALTY * np.eye(len(lessons), dtype=np.float32), assume_a="pos")
    dual = inverse @ (targets @ basis.T).astype(np.float32)

    def weights(fold: int | None) -> Values:
        held = np.flatnonzero(folds == fold)
        without = dual - inverse[:, held] @ np.linalg.solve(inverse[np.ix_(held, held)], dual[held])
        return np.asarray(rows.T @ without)

    return Score(weights, basis)


def _peaks(passages: list[Passage], years: Positions) -> Values:
    """Slopes that fall away from the date, so that a near miss is better than a far one, under a narrow bell."""
    middles = np.array([(p.first + p.last) / 2 for p in passages])[:, None]
    peaks = nearness(passages, years, len(years) / 33) - 4 * np.abs(years - middles) / len(years)
    return np.asarray(peaks - peaks.mean(1, keepdims=True))


def _products(rows: sparse.csr_array) -> Values:
    """Each row times each row. Common features go through dense arithmetic, which is far quicker for them."""
    common = np.bincount(rows.indices, minlength=rows.shape[1]) > rows.shape[0] / 25
    dense, rare = rows[:, common].toarray(), rows[:, ~common]
    return np.asarray(dense @ dense.T + (rare @ rare.T).toarray())


def _rivals(editions: list[Edition], years: Positions, features: Features, views: tuple[View, ...]) -> Score:
    """The log of each spelling's share among its rivals in each period, over its share in all periods."""
    periods = np.linspace(years[0], years[-1], PERIODS + 1)
    counts = _rows((features.found_in(e.tally) for e in editions), lambda found: found.counts, features)
    contests = []
    for number, view in enumerate(views):
        columns = np.flatnonzero(features.keys >> VIEW_SHIFT == number)
        for rivalry, weight in view.rivalries.items():
            teams = np.unique(rivalry(features.keys[columns] & PAIR) & view.mask, return_inverse=True)[1]
            members = sparse.csr_array((np.ones(len(teams), np.float32), (np.arange(len(teams)), teams)))
            # An edition has one vote, or less where it seldom had the choice.
            chances = (counts[:, columns] @ members).toarray()
            shares = counts[:, columns].multiply(1 / (chances[:, teams] + 5)).tocsr()
            contests.append((weight, columns, teams, shares, chances / (chances + 5)))

    def weights(fold: int | None) -> Values:
        near = smoothing(editions, periods, len(years)) * [edition.fold != fold for edition in editions]
        near = (near / near.sum(1, keepdims=True)).astype(np.float32)
        total = np.zeros((len(features.keys), len(periods)), np.float32)
        for weight, columns, teams, shares, votes in contests:
            won, cast = shares.T @ near.T, (votes.T @ near.T)[teams]
            overall = (won.mean(1, keepdims=True) + 1e-4) / (cast.mean(1, keepdims=True) + 2e-4)
            total[columns] += weight * np.log((won / overall + 0.1) / (cast + 0.1))
        return np.asarray(total - total.mean(1, keepdims=True))

    return Score(weights, np.array([np.interp(years, periods, row) for row in np.eye(len(periods))]))


def _rows(texts: Iterable[Found], value: Callable[[Found], Values], features: Features) -> sparse.csr_array:
    columns, values = zip(*((found.features, value(found)) for found in texts), strict=True)
    starts = np.cumsum([0, *map(len, columns)])
    shape = len(columns), len(features.keys)
    return sparse.csr_array((np.concatenate(values, dtype=np.float32), np.concatenate(columns), starts), shape)
