"""Scoring as the paper does: an encoder reads the sentence once for each candidate of each span."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seogo.errors import SeogoError
from seogo.hanja.lattice import best_arcs
from seogo.hanja.lexicon import Arcs, Lexicon
from seogo.hanja.scoring import Batch, Beliefs, Decision
from seogo.text.scripts import Codes, Positions, from_codes

TOKENIZER = "tokenizer.json"
MOST_CANDIDATES = 12
CONTEXT = 24
MARGIN = -0.3


def spans_of(lexicon: Lexicon, arcs: Arcs) -> list[Positions]:
    """For each span, the numbers of its most used arcs."""
    uses = lexicon.historical[arcs.word] + 2.0 * lexicon.modern[arcs.word] + lexicon.listed[arcs.word]
    order = np.lexsort((-uses, arcs.length, arcs.first))
    starts = np.flatnonzero(np.diff((arcs.first * 16 + arcs.length)[order], prepend=-1))
    return [span[:MOST_CANDIDATES] for span in np.split(order, starts)[1:]]


def text_pairs(lexicon: Lexicon, windows: Codes, arcs: Arcs) -> list[tuple[str, str]]:
    """The sentence with one span in 【】, beside KEEP (the span's own Hangul) and then each of its Hanja."""
    row, start = divmod(int(arcs.first[0]), windows.shape[1])
    text, end = from_codes(windows[row]), start + int(arcs.length[0])
    marked = f"{text[max(0, start - CONTEXT) : start]}【{text[start:end]}】{text[end : end + CONTEXT]}".strip("\0\n")
    return [(marked, text[start:end]), *((marked, lexicon.in_hanja(pairs)) for pairs in lexicon.spellings[arcs.word])]


def tokenize(tokenizer: Any, pairs: list[tuple[str, str]]) -> dict[str, NDArray[np.int64]]:
    encoded = tokenizer.encode_batch(pairs)
    return {
        "ids": np.array([pair.ids for pair in encoded], dtype=np.int64),
        "real": np.array([pair.attention_mask for pair in encoded], dtype=np.int64),
    }


def load_tokenizer(data: bytes) -> Any:
    try:
        from tokenizers import Tokenizer
    except ModuleNotFoundError:
        raise SeogoError(
            "A Hanja model of the paper's method needs its tokenizer. Run: pip install tokenizers",
            "논문 방식의 한자 모델에는 토크나이저가 필요합니다. pip install tokenizers를 실행하세요.",
        ) from None
    return Tokenizer.from_buffer(data)


@dataclass(frozen=True)
class CrossEncoder:
    session: Any
    tokenizer: Any
    lexicon: Lexicon

    def decide(self, batch: Batch) -> Decision:
        arcs, size = batch.arcs, batch.codes.size
        odds, gains = np.zeros(len(arcs)), np.full(len(arcs), -1.0)
        for span in spans_of(self.lexicon, arcs):
            pairs = text_pairs(self.lexicon, batch.codes, arcs.select(span))
            scores = self.session.run(None, tokenize(self.tokenizer, pairs))[0].astype(np.float64)
            keep, *hanja = np.exp(scores - np.logaddexp.reduce(scores))
            odds[span] = hanja
            gains[span] = arcs.length[span] * (odds[span] - keep - MARGIN)
        chosen = arcs.select(best_arcs(np.zeros(size), arcs, gains))
        rivals = np.isin(arcs.first * 16 + arcs.length, chosen.first * 16 + chosen.length)
        arcs, odds = arcs.select(rivals), np.repeat(odds[rivals], arcs.length[rivals])
        positions = arcs.cells[arcs.inside]
        beliefs = Beliefs.summed(positions, self.lexicon.spellings[arcs.word][arcs.inside], odds)
        return Decision(
            chosen, np.zeros(size, dtype=np.uint16), np.bincount(positions, odds, size).astype(np.float64), beliefs
        )
