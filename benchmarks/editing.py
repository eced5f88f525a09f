"""Time punctuation, Hanja conversion and reading, and in the same run what a user would pick instead.

    python benchmarks/editing.py DATA

DATA holds punctuation/train and hanja/train. The peers need the train extra and PyPI's `hanja`.
"""

import json
import lzma
import re
import sys
import tempfile
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from timing import command, seconds

import seogo
from seogo.hanja.cross_encoder import spans_of, text_pairs
from seogo.hanja.model import load
from seogo.text.scripts import HAN, to_codes

SENTENCES = {
    "punctuate": "太祖康獻大王姓李諱成桂字君晉",
    "hanja": "정부는 경제 발전을 위해 노력했다.",
    "hangul": "音樂과 快樂",
}


def texts(path: Path, count: int) -> list[str]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in islice(lines, count)]


def result(job: Callable[[str], seogo.Revision], text: str) -> str:
    return job(text).result


def bert_rate(text: str) -> float:
    """Characters a second of BERT-base in float32, in the paper's windows."""
    import torch
    import transformers

    name = "google-bert/bert-base-chinese"
    encoder, tokenizer = transformers.AutoModel.from_pretrained(name), transformers.AutoTokenizer.from_pretrained(name)
    windows = [tokenizer(text[n : n + 510], return_tensors="pt") for n in range(0, 4600, 460)]
    with torch.inference_mode():
        encoder(**windows[0])
        return 4600 / seconds(lambda: [encoder(**window) for window in windows])


def cross_encoder_rate(sentences: list[str]) -> float:
    """Characters a second of XLM-R in float32, reading once for each candidate that the same lexicon offers."""
    import torch
    import transformers

    name, lexicon, batches = "FacebookAI/xlm-roberta-base", load().lexicon, []
    encoder, tokenizer = transformers.AutoModel.from_pretrained(name), transformers.AutoTokenizer.from_pretrained(name)
    for codes in map(to_codes, sentences):
        arcs = lexicon.by_hangul.match(codes)
        pairs = [
            pair for span in spans_of(lexicon, arcs) for pair in text_pairs(lexicon, codes[None], arcs.select(span))
        ]
        batches.append(tokenizer(pairs, padding=True, return_tensors="pt"))
    with torch.inference_mode():
        encoder(**tokenizer("가", return_tensors="pt"))
        return sum(map(len, sentences)) / seconds(lambda: [encoder(**batch) for batch in batches])


def reader_rate(text: str) -> float:
    import hanja

    hanja.translate("漢字", "substitution")
    return len(text) / seconds(lambda: hanja.translate(text, "substitution"))


def main(data: Path, folder: Path) -> None:
    hanmun = "".join(
        re.sub(f"[^{HAN}]+", "", text) for text in texts(data / "punctuation/train/sillok-2.jsonl.xz", 35_000)
    )
    sentences = texts(data / "hanja/train/annotated-kowiki.jsonl.xz", 8_000)
    large = {
        "punctuate": hanmun[:5_000_000],
        "hanja": "\n".join(sentences),
        "hangul": "\n".join(texts(data / "hanja/train/mixed-gaebyeok.jsonl.xz", 400)),
    }
    for job, text in large.items():
        (folder / job).write_text(text, encoding="utf-8")
        print(f"{job}, command, a sentence:", command(job, "--text", SENTENCES[job], times=3))
        print(f"{job}, command, {len(text):,} characters:", command(job, folder / job))

    rates = {}
    for job, call in {"punctuate": seogo.punctuate, "hanja": seogo.to_hanja, "hangul": seogo.to_hangul}.items():
        text = large[job][:300_000] if job == "punctuate" else large[job]
        warm = seconds(result, call, SENTENCES[job], times=20)
        rates[job] = len(text) / seconds(result, call, text)
        print(f"{job}, Python: a sentence {1000 * warm:.1f} ms; {rates[job]:,.0f} characters/s")
    print(f"hanja: {rates['hanja'] * len(sentences) / len(large['hanja']):,.0f} sentences/s")

    peers = {
        "punctuate": ("BERT-base", bert_rate(hanmun)),
        "hanja": ("XLM-R cross-encoder", cross_encoder_rate(sentences[:4])),
        "hangul": ("PyPI's hanja", reader_rate(large["hangul"][:300_000])),
    }
    for job, (name, rate) in peers.items():
        print(f"{job}: {name} does {rate:,.0f} characters/s; Seogo is {rates[job] / rate:,.1f} times as fast")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
