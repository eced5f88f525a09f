"""The paper's recipe: word2vec for each language, and a linear map fitted on sentences and then on titles."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from seogo.documents import Reading, read_table
from seogo.errors import SeogoError
from seogo.linking.model import load_dictionary
from seogo.linking.network import Floats
from seogo.linking.pairs import Pair
from seogo.linking.paper import PaperModel, Space, cosine_features, nearest, tokens, unit
from seogo.linking.words import is_eastern, words
from seogo.models.folder import Manifest, open_model, save_model
from seogo.training.linking.descent import yes_or_no
from seogo.training.linking.rehearsal import fold_of
from seogo.training.run import Run

DIMENSIONS = 200
EPOCHS = 15
MOST_WORDS = 300_000
RIDGE = 0.3

Parallel = Sequence[tuple[str, str]]


def read_sentences(path: Path, reading: Reading) -> Parallel:
    rows = [row[:2] for row in read_table(path, reading).rows if len(row) > 1]
    found = [(a, b) if is_eastern(a) else (b, a) for a, b in rows if is_eastern(a) != is_eastern(b)]
    if not found:
        raise SeogoError(
            f"{path} has no parallel sentences. Put each sentence and its English in the first two columns.",
            f"{path}에 대역 문장이 없습니다. 첫 두 열에 문장과 그 영어 번역을 넣으세요.",
        )
    return found


def train(
    pairs: Sequence[Pair], sentences: Parallel, vectors: tuple[Path | None, Path | None], use_titles: bool, run: Run
) -> None:
    if not sentences and not use_titles:
        raise SeogoError(
            "With --no-titles there is nothing to fit the map on. Give --sentences.",
            "--no-titles를 쓰면 사상을 학습할 자료가 없습니다. --sentences를 지정하세요.",
        )
    titles = [(pair.left.title, pair.right.title) for pair in pairs]
    spaces = []
    for side, path in enumerate(vectors):
        run.progress(side * 0.4, "word vectors")
        spaces.append(_read_space(path) if path else _train_space([t[side] for t in (*sentences, *titles)], run.seed))
    eastern, english = spaces

    run.progress(0.8, "the map")
    untrained = np.zeros((eastern.vectors.shape[1], english.vectors.shape[1]), np.float32)
    model = _fit_map(PaperModel(eastern, english, untrained, np.zeros(3, np.float32)), sentences)
    held_out = [title for title, pair in zip(titles, pairs, strict=True) if fold_of(pair) == 0] or titles
    rest = [title for title, pair in zip(titles, pairs, strict=True) if fold_of(pair) != 0]
    calibration = _calibrate(_fit_map(model, rest) if use_titles else model, held_out)
    model = replace(_fit_map(model, titles) if use_titles else model, calibration=calibration)
    settings = {"sentences": len(sentences), "titles": len(titles) * use_titles}
    save_model(run.output, Manifest("linking", "paper", run.command, run.credits, settings), model.files())


def _train_space(texts: Sequence[str], seed: int) -> Space:
    from gensim.models import Word2Vec

    dictionary = load_dictionary(open_model("linking"))
    corpus = [tokens(text, dictionary) for text in texts]
    trained = Word2Vec(corpus, vector_size=DIMENSIONS, sg=1, min_count=1, epochs=EPOCHS, seed=seed, workers=1).wv
    # Vectors from a small corpus lie along a few directions, which would drown the sums, so they are whitened.
    whitened = np.linalg.svd(trained.vectors - trained.vectors.mean(axis=0), full_matrices=False).U
    return Space(dict(trained.key_to_index), unit(whitened))


def _read_space(path: Path) -> Space:
    from gensim.models import KeyedVectors

    try:
        with path.open("rb") as file:
            file.readline(100)
            binary = b"\0" in file.read(100_000) or path.suffix == ".bin"
        loaded = KeyedVectors.load_word2vec_format(str(path.resolve()), binary=binary, limit=MOST_WORDS)
    except (OSError, ValueError, EOFError, MemoryError) as error:
        raise SeogoError(
            f"{path} cannot be read as word vectors ({error}). Give a file in word2vec's text or binary format.",
            f"{path}을(를) 단어 벡터로 읽을 수 없습니다({error}). word2vec의 텍스트나 바이너리 형식 파일을 지정하세요.",
        ) from error
    # Titles are looked up by stem or folded form, for which the commonest spelling stands.
    rows: dict[str, int] = {}
    for row, word in enumerate(loaded.index_to_key):
        if len(found := words(word)) == 1:
            rows.setdefault(found[0].term, row)
    return Space({term: n for n, term in enumerate(rows)}, loaded.vectors[list(rows.values())])


def _fit_map(model: PaperModel, parallel: Parallel) -> PaperModel:
    """Least squares, held near the map as it stands: the second stage adjusts the first."""
    if not parallel:
        return model
    sources, targets = model.eastern.sums([s for s, _ in parallel]), model.english.sums([t for _, t in parallel])
    gram = sources.T @ sources + RIDGE * np.eye(sources.shape[1], dtype=np.float32)
    return replace(model, mapping=np.linalg.solve(gram, sources.T @ targets + RIDGE * model.mapping).astype(np.float32))


def _calibrate(model: PaperModel, titles: Parallel) -> Floats:
    """On titles that the map has not seen, half of whose counterparts are missing."""
    sources, targets = model.embed([s for s, _ in titles]), model.embed([t for _, t in titles[::2]])
    candidates, cosines = nearest(sources, targets, 10, lambda done: None)
    features = cosine_features(cosines).reshape(-1, 3)
    labels = (2 * candidates == np.arange(len(titles))[:, None]).ravel()
    loss = yes_or_no(labels, np.ones(len(labels), np.float32))

    def objective(weights: Floats) -> tuple[float, Floats]:
        value, slope = loss(features @ weights)
        return value + 0.05 * float(weights @ weights), slope @ features + 0.1 * weights

    fitted = minimize(objective, np.zeros(3), jac=True, method="L-BFGS-B", bounds=[(0, None), (0, None), (None, None)])
    return np.asarray(fitted.x, np.float32)
