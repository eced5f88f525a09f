"""Related words, distilled once from a multilingual sentence encoder."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

ENCODER = "sentence-transformers/LaBSE"
BATCH = 256

Vectors = NDArray[np.float32]
Encode = Callable[[Sequence[str]], Vectors]


def encode(texts: Sequence[str]) -> Vectors:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    model = AutoModel.from_pretrained(ENCODER, dtype=torch.bfloat16).eval()
    order = np.argsort([len(tokens) for tokens in tokenizer(list(texts))["input_ids"]], kind="stable")
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float32)
    with torch.inference_mode():
        for start in range(0, len(order), BATCH):
            rows = order[start : start + BATCH]
            batch = tokenizer([texts[row] for row in rows], padding=True, return_tensors="pt")
            vectors[rows] = model(**batch).pooler_output.float().numpy()
    return vectors


def nearest(queries: Vectors, targets: Vectors, count: int) -> tuple[NDArray[np.int64], Vectors]:
    """The closest targets of each query and their cosines, once each side's common direction is removed."""
    queries, targets = _centred(queries), _centred(targets)
    places, cosines = [], []
    for start in range(0, len(queries), 1000):
        block = queries[start : start + 1000] @ targets.T
        best = np.argpartition(-block, count - 1, axis=1)[:, :count]
        places.append(best)
        cosines.append(np.take_along_axis(block, best, axis=1))
    return np.concatenate(places), np.concatenate(cosines)


def _centred(vectors: Vectors) -> Vectors:
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(axis=0)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
