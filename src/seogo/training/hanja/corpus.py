"""Examples as arrays: Hangul in, and for each syllable what is known of its Hanja."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seogo.hanja.examples import Example
from seogo.hanja.features import PRESETS, STYLES, Preset
from seogo.hanja.lexicon import LONGEST, Arcs, Index, Lexicon, Pairs, spell_hashes
from seogo.hanja.reader import Reader
from seogo.text.scripts import HAN, Codes, Positions, code_table, to_codes
from seogo.text.windows import BOUNDARY
from seogo.training.hanja.press import as_printed

# A target is a pair, or 0 for Hangul, or one of these.
SOME_HANJA, ANYTHING = 65534, 65535
LAST_HISTORICAL_YEAR = 1969
MOST_HOMOGRAPHS = 16
MOST_EMBEDDED = 70_000

_IS_HAN = code_table(HAN)


@dataclass(frozen=True)
class Corpus:
    codes: Codes
    targets: Pairs
    styles: NDArray[np.uint8]
    documents: NDArray[np.uint32]
    # Which partly labelled collection each token is from, or 0 in a text that is labelled in full.
    pools: NDArray[np.uint16]

    @property
    def boundaries(self) -> Positions:
        return np.flatnonzero(self.codes == BOUNDARY)

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.codes.tobytes() + self.targets.tobytes()).hexdigest()

    @property
    def spelt(self) -> Pairs:
        """The targets that name a pair; else 0."""
        return self.targets * (self.targets < SOME_HANJA)


def join(parts: Iterable[Corpus]) -> Corpus:
    listed = list(parts)
    return Corpus(*(np.concatenate([getattr(part, f.name) for part in listed]) for f in fields(Corpus)))


def encode(
    examples: Sequence[Example], reader: Reader, preset: Preset, guess: Callable[[str], str], pool: int
) -> Corpus:
    """`guess` labels a line of a partly annotated text, as `morphemes.Labeller.label` does."""
    styles = [_style(example, preset) for example in examples]
    texts, labels = [], []
    for example, kind in zip(examples, styles, strict=True):
        text = example.text if kind == PRESETS["modern"] or example.spans else as_printed(example.text)
        label = "-" * len(text) if example.complete else "-".join(map(guess, text.split("\n")))
        for start, end, hanja in example.spans:
            label = label[:start] + (hanja or "-" * (end - start)) + label[end:]
        texts.append(f"\n{text}\n")
        labels.append(f"-{label}-")
    lengths = list(map(len, texts))
    written, wanted = to_codes("".join(texts)), to_codes("".join(labels))
    style = np.repeat(np.array(styles, dtype=np.uint8), lengths)
    names = [int.from_bytes(hashlib.blake2b(e.document.encode(), digest_size=4).digest()) for e in examples]
    documents = np.repeat(np.array(names, dtype=np.uint32), lengths)

    # The press of the time often spelt by character (자동거, 연전), so some historical texts are read so.
    readings = np.where((style > 0) & (documents % 8 == 0), reader.by_character(written), reader.read(written).other)
    codes = np.where(readings > 0, readings, written)
    wanted = np.where(readings > 0, written, wanted)
    targets = reader.lexicon.pairs_of(codes, reader.known_forms(wanted))
    unpaired = (targets == 0) | ~reader.lexicon.regular[targets]
    targets[wanted == ord("+")] = SOME_HANJA
    targets[(wanted == ord("?")) | (unpaired & (_IS_HAN[wanted] > 0))] = ANYTHING
    targets[reader.lexicon.first_pairs[codes] == 0] = 0
    complete = np.repeat([example.complete for example in examples], lengths)
    pools = np.where(complete, 0, 1 + pool).astype(np.uint16)
    return Corpus(codes, targets, style, documents, pools)


def _style(example: Example, preset: Preset) -> int:
    if example.rate is None:
        return STYLES - 1
    if example.rate < 0.9:
        return 2 + (example.rate < 0.6) + (example.rate < 0.3)
    return PRESETS[preset] if example.year is None else int(example.year <= LAST_HISTORICAL_YEAR)


def use_keys(words: Positions, corpus: Corpus, at: Positions) -> Positions:
    """One number for a word, a kind of text, and the document that holds the token `at`."""
    return np.asarray((words * 2 + (corpus.styles[at] > 0)) << 32 | corpus.documents[at])


def occurrences(spellings: Pairs, corpus: Corpus) -> Iterator[tuple[Positions, Positions]]:
    """Where words stand in Hanja, and which they are, for a part of the corpus at a time."""
    index, spelt = Index(np.arange(spellings.max(initial=0) + 1), spellings, np.arange(len(spellings))), corpus.spelt
    for start in range(0, len(spelt), 2_000_000):
        arcs = index.match(spelt[start : start + 2_000_000])
        yield start + arcs.first, arcs.word


def word_uses(spellings: Pairs, corpus: Corpus) -> Positions:
    """The sorted keys of each word with each document that uses it."""
    uses = [np.unique(use_keys(words, corpus, at)) for at, words in occurrences(spellings, corpus)]
    return np.unique(np.concatenate(uses))


def learn_words(lexicon: Lexicon, corpus: Corpus) -> Lexicon:
    """Add the corpus's runs of Hanja to the lexicon, and count the documents that use each word.

    A count never falls, and never doubles when the same texts are seen again.
    """
    spelt = corpus.spelt
    edges = np.flatnonzero(np.diff(spelt > 0, prepend=False, append=False))
    first, length = edges[0::2], edges[1::2] - edges[0::2]
    fits = (length > 1) & (length <= LONGEST)
    runs = Arcs(first[fits], length[fits], first[fits])
    known = len(lexicon.spellings)
    spellings = np.concatenate([lexicon.spellings, spelt[runs.cells] * runs.inside])
    pairs = np.arange(len(lexicon.hanja))
    words = np.sort(np.unique(spell_hashes(pairs, spellings, np.arange(len(spellings))), return_index=True)[1])
    spellings = spellings[words]

    uses = word_uses(spellings, corpus)
    modern, historical = np.bincount(uses >> 32, minlength=2 * len(words)).reshape(-1, 2).T

    def column(name: str) -> NDArray[Any]:
        return np.pad(getattr(lexicon, name), (0, len(words) - known))

    columns = {name: column(name) for name in ("listed", "preferred", "frequency", "embedded")}
    for name, counted in (("historical", historical), ("modern", modern)):
        columns[name] = np.maximum(column(name), counted.clip(max=65535).astype(np.uint16))
    grown = replace(lexicon, spellings=spellings, **columns)
    return _select(grown, np.flatnonzero(is_attested(grown.listed, grown.historical, grown.modern)))


def is_attested(
    listed: NDArray[np.integer], historical: NDArray[np.integer], modern: NDArray[np.integer]
) -> NDArray[np.bool_]:
    """A run of Hanja in one historical document is more often a phrase than a word."""
    return (listed > 0) | (modern > 0) | (historical > 1)


def finish(lexicon: Lexicon) -> Lexicon:
    """Keep each Hangul word's likeliest spellings, and choose the words that get a vector of their own."""
    uses = lexicon.historical + 2.0 * lexicon.modern + lexicon.frequency + 0.3 * lexicon.listed + lexicon.preferred
    keys = spell_hashes(lexicon.syllables, lexicon.spellings, np.arange(len(uses)))
    order = np.lexsort((-uses, keys))
    rank = np.arange(len(order)) - keys[order].searchsorted(keys[order])
    kept = order[rank < MOST_HOMOGRAPHS]
    seen = (lexicon.historical + lexicon.modern.astype(np.int64))[kept]
    embedded = np.zeros(len(uses), dtype=np.bool_)
    embedded[kept[seen >= 4][(-seen[seen >= 4]).argsort(kind="stable")[:MOST_EMBEDDED]]] = True
    return _select(replace(lexicon, embedded=embedded), kept[np.lexsort(lexicon.spellings[kept].T[::-1])])


def _select(lexicon: Lexicon, words: Positions) -> Lexicon:
    names = ("spellings", "listed", "preferred", "frequency", "historical", "modern", "embedded")
    return replace(lexicon, **{name: getattr(lexicon, name)[words] for name in names})
