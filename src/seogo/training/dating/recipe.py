"""Training a dating model by either method, and cross-validating the method."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import numpy as np

from seogo.dating.corpus import Dated
from seogo.dating.dater import Dater
from seogo.dating.linear import Linear
from seogo.dating.metrics import Evaluation, Outcome, summarise, try_on
from seogo.dating.network import Network
from seogo.dating.units import LAST_OLD_YEAR, MODERN_FROM, UNITS, looks_modern
from seogo.errors import SeogoError
from seogo.models.folder import require_model_place, save_model
from seogo.training.dating.atlas import compile_atlas
from seogo.training.dating.default import fit_linear
from seogo.training.dating.editions import gather
from seogo.training.run import Run

FOLDS, FEWEST_WORKS, WIDEST_RANGE = 5, 6, 100

Split = Literal["work", "document"]


def train(
    corpus: list[Dated],
    run: Run,
    method: str = "default",
    units: str = "syllables",
    variant: str = "all",
    split: Split | None = None,
) -> Evaluation | None:
    """Write a model of the whole corpus. With `split`, first write and score one without each fold, in subfolders."""
    folds = list(_folds(corpus, split, run.seed)) if split else []
    for name, _, _ in folds:
        require_model_place("dating", run.output / name)
    outcomes: list[Outcome] = []

    def save(dater: Dater, name: str, evaluation: Evaluation | None) -> None:
        manifest = run.manifest("dating", method, {"units": dater.units, "old_only": dater.old_only})
        scores = (
            {f"{len(folds)} folds by {split}, {row.size}": row.brief() for row in evaluation.sizes}
            if evaluation
            else {}
        )
        save_model(run.output / name, replace(manifest, scores=scores), dater.files())

    for number, (name, learnt, held_out) in enumerate(folds):
        run.progress(number / (len(folds) + 1), f"without fold {name}")
        dater = fit(learnt, method, units, variant, run.seed)
        save(dater, name, None)
        outcomes += try_on(dater, held_out)
    run.progress(len(folds) / (len(folds) + 1), "")
    evaluation = summarise(outcomes) if split else None
    save(fit(corpus, method, units, variant, run.seed), "", evaluation)
    return evaluation


def fit(corpus: list[Dated], method: str, units: str, variant: str, seed: int) -> Dater:
    documents = [d for d in corpus if d.first and d.last and d.last - d.first <= WIDEST_RANGE and len(d.units)]
    old_only = units == "syllables" and _mostly_old(documents)
    if old_only:
        # A modernised copy says nothing of its year's spelling.
        documents = [d for d in documents if (d.last or 0) > MODERN_FROM - 20 or not looks_modern(d.units)]
        documents = [_within_old_spelling(document) for document in documents]
    if method == "paper":
        from seogo.training.dating.paper import filtered

        documents = filtered(documents, units)
    _require_enough(documents, units)
    first, last = min(d.first or 0 for d in documents), max(d.last or 0 for d in documents)
    margin = (last - first) // 40 + 1
    years = np.arange(max(first - margin, min(first, UNITS[units].first_year)), last + margin + 1)
    editions = gather(documents, years)
    estimator: Linear | Network
    if method == "paper":
        from seogo.training.dating.paper import fit_network

        estimator = fit_network(documents, years, variant, seed)
    else:
        estimator = fit_linear(editions, years, units)
    return Dater(units, old_only, estimator, compile_atlas(editions, years))


def _mostly_old(documents: list[Dated]) -> bool:
    """A corpus with many late works in modern spelling teaches a model to date those too."""
    late = {d.work for d in documents if (d.first or 0) > MODERN_FROM}
    old = {d.work for d in documents if not looks_modern(d.units)}
    works = len({d.work for d in documents})
    return len(late) < works / 10 and len(old) > works / 2


def _within_old_spelling(document: Dated) -> Dated:
    """Old spelling "of the 20th century" is of its first third."""
    assert document.first and document.last
    return replace(document, last=max(document.first, min(document.last, LAST_OLD_YEAR)))


def _require_enough(documents: list[Dated], units: str) -> None:
    works, dates = len({d.work for d in documents}), len({(d.first, d.last) for d in documents})
    if works < FEWEST_WORKS or dates < 2:
        english, korean = ("", "")
        if units == "syllables":
            english, korean = (
                " For text that is not Hangul, use --units characters.",
                " 한글이 아닌 글에는 --units characters를 쓰세요.",
            )
        raise SeogoError(
            f"Training needs at least {FEWEST_WORKS} dated works, not all of one date; {works} can be used here. "
            f"Add more.{english}",
            f"학습에는 연대가 서로 다른 문헌이 {FEWEST_WORKS}종 이상 필요한데 "
            f"쓸 수 있는 것은 {works}종입니다. 문헌을 더 넣으세요.{korean}",
        )


def _folds(corpus: list[Dated], split: Split, seed: int) -> Iterator[tuple[str, list[Dated], list[Dated]]]:
    """Each fold's name, the documents outside it and those in it. The corpus's own folds serve if no work is split."""
    names = [document.fold for document in corpus]
    whole_works = len({(d.work, d.fold) for d in corpus}) == len({d.work for d in corpus})
    if split == "document" or not (whole_works and len(set(names)) > 1 and all(map(str.isdecimal, names))):
        members = (
            np.unique([d.work for d in corpus], return_inverse=True)[1] if split == "work" else np.arange(len(corpus))
        )
        names = [str(fold) for fold in np.random.default_rng(seed).permutation(members.max() + 1)[members] % FOLDS]
    for name in sorted(set(names)):
        outside = [d for d, fold in zip(corpus, names, strict=True) if fold != name]
        yield name, outside, [d for d, fold in zip(corpus, names, strict=True) if fold == name]
