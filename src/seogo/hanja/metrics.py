"""Scoring Hanja against an author's, by syllable, by run and by labelled word."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from seogo.errors import SeogoError
from seogo.hanja.examples import Example, Span
from seogo.hanja.jobs import ToHanja
from seogo.hanja.model import HanjaModel, load
from seogo.text.edits import SURE
from seogo.text.revision import Progress, Revision
from seogo.text.scripts import HAN

RESAMPLES = 10_000
_RUN = re.compile(f"[{HAN}]+")


@dataclass(frozen=True)
class Sentence:
    hangul: str
    spans: list[Span]
    complete: bool


@dataclass(frozen=True)
class Scores:
    """The figures from `f1` on need texts that are labelled in full, and are None without any.

    A hard word is one whose Hanja are not the lexicon's most frequent for its Hangul. The three errors
    count syllables: left in Hangul, converted against the author, and given the wrong Hanja. A sure word
    is one with a confidence of 0.95 or more.
    """

    sentences: int
    span_accuracy: float | None
    hard_words: int
    hard_accuracy: float | None
    f1: float | None
    precision: float | None
    recall: float | None
    run_f1: float | None
    missed: int
    spurious: int
    wrong_hanja: int
    sure_words: int
    sure_accuracy: float | None


@dataclass(frozen=True)
class Comparison:
    """The first model's figure less the second's, by a paired bootstrap over sentences."""

    measure: str
    difference: float
    interval: tuple[float, float]
    p_value: float


def sentences_of(examples: Sequence[Example], model: Path | None) -> list[Sentence]:
    """Mixed script is read into Hangul, a line to a sentence."""
    sentences = []
    for example in examples:
        if example.spans or not example.complete:
            sentences.append(Sentence(example.text, [span for span in example.spans if span[2]], example.complete))
            continue
        for line, hangul in zip(
            example.text.split("\n"), load(model).reader.read_text(example.text).split("\n"), strict=True
        ):
            if line.strip():
                sentences.append(Sentence(hangul, [(*run.span(), run[0]) for run in _RUN.finditer(line)], True))
    if not any(sentence.spans for sentence in sentences):
        raise SeogoError(
            "There are no Hanja in these files. Score against mixed script, or text with glosses such as 경제(經濟).",
            "이 파일들에는 한자가 없습니다. 국한문 혼용문이나 경제(經濟)처럼 한자를 병기한 글로 평가하세요.",
        )
    return sentences


def tally(sentences: Sequence[Sentence], job: ToHanja, progress: Progress | None = None) -> list[Counter[str]]:
    revision, model = job("\n".join(s.hangul for s in sentences), False, progress), load(job.model)
    bounds = pairwise(accumulate((len(sentence.hangul) + 1 for sentence in sentences), initial=0))
    return [_tally(s, revision.part(start, end - 1), model) for s, (start, end) in zip(sentences, bounds, strict=True)]


def score(tallies: Sequence[Counter[str]]) -> Scores:
    total: Counter[str] = Counter()
    for counts in tallies:
        total.update(counts)

    def share(part: int, whole: int) -> float | None:
        return round(part / whole, 4) if whole else None

    return Scores(
        sentences=len(tallies),
        span_accuracy=share(total["right words"], total["words"]),
        hard_words=total["hard"],
        hard_accuracy=share(total["right hard"], total["hard"]),
        f1=share(2 * total["right"], total["expected"] + total["found"]),
        precision=share(total["right"], total["found"]),
        recall=share(total["right"], total["expected"]),
        run_f1=share(2 * total["right runs"], total["runs"]),
        missed=total["expected"] - total["right"] - total["wrong"],
        spurious=total["found"] - total["right"] - total["wrong"],
        wrong_hanja=total["wrong"],
        sure_words=total["sure"],
        sure_accuracy=share(total["right sure"], total["sure"]),
    )


def compare(first: Sequence[Counter[str]], second: Sequence[Counter[str]]) -> Comparison:
    complete = any(counts["expected"] for counts in first)

    def parts(tallies: Sequence[Counter[str]]) -> NDArray[np.int64]:
        if complete:
            return np.array([(2 * c["right"], c["expected"] + c["found"]) for c in tallies])
        return np.array([(c["right words"], c["words"]) for c in tallies])

    columns, rng = np.hstack([parts(first), parts(second)]).astype(np.float64), np.random.default_rng(0)
    draws = (np.bincount(rng.integers(len(first), size=len(first)), minlength=len(first)) for _ in range(RESAMPLES))
    totals = np.array([columns.sum(0), *(draw @ columns for draw in draws)])
    observed, *resampled = totals[:, 0] / totals[:, 1].clip(1) - totals[:, 2] / totals[:, 3].clip(1)
    low, high = np.quantile(resampled, [0.025, 0.975]).round(4).tolist()
    reversals = np.count_nonzero(np.array(resampled) * observed <= 0)
    p_value = min(1.0, 2 * (int(reversals) + 1) / (RESAMPLES + 1))
    return Comparison("f1" if complete else "span_accuracy", round(float(observed), 4), (low, high), round(p_value, 4))


def _tally(sentence: Sentence, revision: Revision, model: HanjaModel) -> Counter[str]:
    counts: Counter[str] = Counter()
    result, edits = revision.result, revision.edits
    for start, end, hanja in sentence.spans:
        right, hard = result[start:end] == hanja, _is_hard(model, sentence.hangul[start:end], hanja)
        counts.update({"words": 1, "right words": right, "hard": hard, "right hard": hard and right})
    if sentence.complete:
        expected = {start + n: c for start, _, hanja in sentence.spans for n, c in enumerate(hanja)}
        found = {n: c for n, (c, before) in enumerate(zip(result, sentence.hangul, strict=True)) if c != before}
        runs, wanted = {(run.start(), run[0]) for run in _RUN.finditer(result)}, {(a, h) for a, _, h in sentence.spans}
        agreed = len(expected.items() & found.items())
        counts.update(
            expected=len(expected), found=len(found), right=agreed, wrong=len(expected.keys() & found.keys()) - agreed
        )
        counts.update({"runs": len(runs) + len(wanted), "right runs": len(runs & wanted)})
        for start, end in zip(
            edits.starts[edits.confidences >= SURE], edits.ends[edits.confidences >= SURE], strict=True
        ):
            counts.update({"sure": 1, "right sure": all(found.get(n) == expected.get(n) for n in range(start, end))})
    return counts


def _is_hard(model: HanjaModel, hangul: str, hanja: str) -> bool:
    lexicon = model.lexicon
    words = lexicon.homographs(hangul)
    spellings = [lexicon.in_hanja(pairs) for pairs in lexicon.spellings[words]]
    uses = lexicon.historical[words].astype(np.int64) + lexicon.modern[words]
    return hanja in spellings and bool(uses[spellings.index(hanja)] < uses.max())
