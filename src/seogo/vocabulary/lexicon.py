"""What is known of English apart from any exam: lemmas, their forms, frequency, school level and Korean equivalents."""

import gzip
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from seogo.errors import require_choice
from seogo.models.folder import Model, pack_arrays

WORDS, MEASURES = "lexicon.tsv.gz", "lexicon.npz"
Level = Literal["everyday", "elementary", "general", "advanced", "unlisted"]
LevelChoice = Literal["all", "secondary", "advanced"]
_LEFT_OUT = {"all": [], "secondary": ["everyday", "elementary"], "advanced": ["everyday", "elementary", "general"]}

WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ÿ]+(?:['-][A-Za-zÀ-ÖØ-öø-ÿ]+)*")
_CLITIC = re.compile(r"^.*n't$|'(?:s|d|m|ll|re|ve)$")
_PREFIXES = ("co-", "e-", "non-", "pre-", "re-")
_TYPOGRAPHY = re.compile("([’‘ʼ`´])|[‐‑]")


class Entry(NamedTuple):
    """A row of the lexicon's file.

    `word_list` is NGSL, NAWL or nothing. `root` is the word whose level this one
    takes, if it is only derived from a listed word. `name_like` words, such as "ruth", count only in lower case.
    """

    lemma: str
    forms: str
    word_list: str
    level: str
    root: str
    name_like: str
    korean: str


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Content words only. Everywhere, a lemma's number is its place in `entries`.

    `numbers` has that of each lemma, and `forms` that of each spelling: "found" is a lemma, but is read as "find".
    `listed` marks the headwords of the learners' lists. `traits` has a row of numbers for each lemma to forecast from.
    """

    entries: list[Entry]
    numbers: dict[str, int]
    forms: dict[str, int]
    levels: NDArray[np.str_]
    listed: NDArray[np.bool_]
    traits: NDArray[np.float32]

    def at_level(self, choice: LevelChoice) -> NDArray[np.bool_]:
        require_choice("level", choice, tuple(_LEFT_OUT))
        return ~np.isin(self.levels, _LEFT_OUT[choice])

    def look_up(self, word: str) -> tuple[int, ...]:
        """The lemmas in one match of `WORD`: none in "don't", one in "co-operated", two in "long-term"."""
        word = _CLITIC.sub("", word.lower())
        if not word.isascii():
            word = unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()
        joined = word.replace("-", "")
        parts = [joined] if word.startswith(_PREFIXES) and joined in self.forms else word.split("-")
        return tuple(self.forms[part] for part in parts if part in self.forms)

    def headword(self, entry: str) -> str:
        """A word as a user typed it, as its lemma. Phrases and unknown words are only tidied."""
        entry = " ".join(plain(entry).lower().split())
        found = self.look_up(entry) if WORD.fullmatch(entry) else ()
        whole = len(found) == 1 and ("-" not in entry or entry.replace("-", "") in self.forms)
        return self.entries[found[0]].lemma if whole else entry


def plain(text: str) -> str:
    """Without ligatures, full-width letters, and typographers' apostrophes and hyphens."""
    return unicodedata.normalize("NFKC", _TYPOGRAPHY.sub(lambda match: "'" if match[1] else "-", text))


def load_lexicon(model: Model) -> Lexicon:
    entries = [Entry._make(line.split("\t")) for line in gzip.decompress(model.read(WORDS)).decode().splitlines()]
    numbers = {entry.lemma: n for n, entry in enumerate(entries)}
    inflected = {form: n for n, entry in enumerate(entries) for form in entry.forms.split()}
    arrays = model.arrays(MEASURES)
    levels = np.array([entry.level or "unlisted" for entry in entries])
    lists = np.array([entry.word_list for entry in entries])
    derived = np.array([bool(entry.root) for entry in entries])
    zipf = arrays["frequency"] / 10 - 4
    traits = [
        np.ones(len(entries)),
        zipf,
        zipf**2,
        np.maximum(zipf - 1, 0),
        *(lists == name for name in ("NGSL", "NAWL")),
        *(levels == name for name in ("elementary", "general", "advanced")),
        derived,
        [bool(entry.name_like) for entry in entries],
        np.log([len(lemma) / 6 for lemma in numbers]),
        arrays["meaning"] / 50,
    ]
    listed = (lists != "") | ((levels != "unlisted") & ~derived)
    return Lexicon(entries, numbers, numbers | inflected, levels, listed, np.column_stack(traits).astype(np.float32))


def pack_lexicon(entries: Iterable[Entry], zipf: NDArray[np.float64], meaning: NDArray[np.float64]) -> dict[str, bytes]:
    """`meaning` places each lemma on a few axes of sense, such as concrete to abstract, in standard deviations."""
    words = "".join("\t".join(entry) + "\n" for entry in entries)
    tenths = {"frequency": zipf, "meaning": meaning}
    return {
        WORDS: gzip.compress(words.encode(), mtime=0),
        MEASURES: pack_arrays({name: np.round(values * 10).astype(np.int8) for name, values in tenths.items()}),
    }
