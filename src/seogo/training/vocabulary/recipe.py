"""Making a vocabulary model. The default method fits itself at each forecast, so its recipe only counts the exams."""

from dataclasses import asdict, replace
from pathlib import Path

from seogo.api.vocabulary import read_exams
from seogo.models.folder import Model, pack_arrays, save_model
from seogo.training.run import Run
from seogo.vocabulary import paper
from seogo.vocabulary.backtest import run_backtest
from seogo.vocabulary.companions import PAIRS, pack_pairs
from seogo.vocabulary.history import EXAMS, pack_history
from seogo.vocabulary.lexicon import MEASURES, WORDS
from seogo.vocabulary.model import load, open_series


def train(inputs: list[Path], run: Run, method: str, steps: int) -> Model:
    """A model of the exams in `inputs`, with the bundled lexicon; or with the lexicon and exams of `run.start_from`."""
    start = load(run.start_from)
    history = open_series(start, None if run.start_from else [], read_exams(inputs, start.lexicon)).history
    files = {name: start.folder.read(name) for name in (WORDS, MEASURES)}
    files[EXAMS] = pack_history(history)
    files[PAIRS] = pack_pairs(start.folder if run.start_from else None, history, start.lexicon)
    trials = start.trials if run.start_from else {}
    if method == "paper":
        from seogo.training.vocabulary.paper import train_networks

        networks, trials = train_networks(run, history, steps)
        files[paper.NETWORKS] = pack_arrays(networks)
    if trials:
        files[paper.TRIALS] = pack_arrays(trials)
    # The lexicon comes with its credits and its licence, even where the exams do not.
    credits, licence = start.folder.manifest.settings["lexicon_credits"], start.folder.manifest.licence
    credited = replace(run, credits=(*credits, *run.credits))
    manifest = replace(credited.manifest("vocabulary", method, {"lexicon_credits": credits}), licence=licence)
    model = save_model(run.output, manifest, files)
    series = open_series(load(run.output), None, [])
    if not series.history.testable():
        return model
    result = run_backtest(series, 1300, "all", None)
    scores = {"backtest": str(result.summary)} | {
        mean.name: {key: value for key, value in asdict(mean).items() if key not in ("exam", "name")}
        for mean in result.means
    }
    return save_model(run.output, replace(manifest, scores=scores), files)
