"""The default linker, learnt from confirmed pairs. It needs no torch."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from seogo.errors import SeogoError
from seogo.linking.alignment import Comparison
from seogo.linking.dictionary import FILES, Dictionary
from seogo.linking.experience import Experience, total
from seogo.linking.links import Sources
from seogo.linking.model import Knowledge, load_dictionary
from seogo.linking.pairs import Pair
from seogo.linking.targets import Targets
from seogo.models.folder import open_model, save_model
from seogo.training.linking import stages
from seogo.training.linking.correspondences import learn_correspondences
from seogo.training.linking.descent import beyond_chance
from seogo.training.linking.rehearsal import FOLDS, fold_of, rehearsals
from seogo.training.run import Run

# Fewer pairs than this teach words, and leave the networks as they were.
ENOUGH_FOR_NETWORKS = 500


def train(pairs: Sequence[Pair], run: Run, afresh: bool = False) -> None:
    """Add to what the starting model knows or, `afresh`, keep only its dictionaries."""
    model = open_model("linking", run.start_from)
    if model.manifest.method != "default":
        raise SeogoError(
            f"{model.path} is a model of the paper's method, which cannot be trained further. Leave out --from.",
            f"{model.path}은(는) 논문 방식의 모델이라 이어서 학습할 수 없습니다. --from을 빼세요.",
        )
    start = None if afresh else Knowledge.load(model)
    knowledge = learn(pairs, start.dictionary if start else load_dictionary(model), start, run.seed, run.progress)
    settings = {"pairs": int(knowledge.experience.count(""))}
    manifest = replace(run, start_from=model.path).manifest("linking", "default", settings)
    save_model(run.output, manifest, {name: model.read(name) for name in FILES} | knowledge.learnt_files())


def learn(
    pairs: Sequence[Pair],
    dictionary: Dictionary,
    start: Knowledge | None,
    seed: int,
    progress: Callable[[float, str], None],
) -> Knowledge:
    known = start.experience if start else Experience()
    experience = known + learn_correspondences(pairs, dictionary)
    if len(pairs) < ENOUGH_FOR_NETWORKS:
        if not start:
            raise SeogoError(
                f"Training afresh needs {ENOUGH_FOR_NETWORKS} pairs, and there are {len(pairs)}. Leave out --afresh.",
                f"처음부터 학습하려면 짝이 {ENOUGH_FOR_NETWORKS}개 필요한데 {len(pairs)}개뿐입니다. --afresh를 빼세요.",
            )
        return replace(start, experience=experience)

    progress(0.05, "words")
    # Networks learn how far to trust the correspondences, so they must see them work on titles that are new to them.
    others = [[pair for pair in pairs if fold_of(pair) != fold] for fold in range(FOLDS)]
    without = [known + learn_correspondences(rest, dictionary) for rest in others]
    rehearsed = list(rehearsals(pairs, seed))

    progress(0.2, "links")
    random = np.random.default_rng(seed)
    examples = [
        example
        for each in rehearsed
        if each.kind != "small"
        for example in stages.link_examples(each, *each.describe(dictionary, without[each.fold])[1:], random)
    ]
    features, labels, chances, weights = map(np.concatenate, zip(*examples, strict=True))
    link = stages.LINK.fit(features, beyond_chance(labels, chances, weights), start.link if start else None, seed)

    progress(0.6, "pairs")
    comparisons = [each.compare(dictionary, without[each.fold], link) for each in rehearsed]
    explained = [
        (each.fold, each.explained(c))
        for each, c in zip(rehearsed, comparisons, strict=True)
        if each.kind == "translated"
    ]
    without = [
        replace(fold_experience, explained=total([known.explained, *(tally for n, tally in explained if n != fold)]))
        for fold, fold_experience in enumerate(without)
    ]
    lists = []
    for each, comparison in zip(rehearsed, comparisons, strict=True):
        sources, targets = (
            Sources(each.sources, without[each.fold]),
            Targets(each.targets, dictionary, without[each.fold]),
        )
        lists.append(stages.shortlist(each, Comparison(sources, targets, comparison.links)))
    pair = stages.fit_pairs(lists, start.pair if start else None, seed)

    progress(0.9, "decisions")
    decision = stages.fit_decisions(lists, pair, start.decision if start else None, seed)
    experience = replace(experience, explained=total([known.explained, *(tally for _, tally in explained)]))
    return Knowledge(dictionary, experience, link, pair, decision)
