"""Labels for modern prose, from a morphological analysis and the dictionaries.

Particles and endings stay in Hangul, and a word with one likely spelling has that spelling. Where
the dictionaries cannot tell, the label says only that the word is Sino-Korean, or says nothing.
"""

import re
from collections import defaultdict
from functools import cache

import mecab_ko

from seogo.hanja.lexicon import Lexicon
from seogo.hanja.reader import SURNAME_READINGS, SURNAMES
from seogo.text.scripts import HAN, to_codes
from seogo.training.hanja.dictionaries import Dictionaries

# A label is a string with a character for each of the text's: its Hanja, or one of these.
KEEP, SINO, UNKNOWN = "-", "+", "?"
DOMINANT = 0.95
# About how often a word of each level occurs in the frequency list's corpus.
LEVELS = {"초급": 600, "중급": 60, "고급": 10, "": 3}
PARTS = {
    "명사": ("NNG", "NNP", "XR"),
    "의존 명사": ("NNB", "NNBC"),
    "대명사": ("NP",),
    "수사": ("NR",),
    "관형사": ("MM", "XPN"),
    "부사": ("MAG", "MAJ"),
    "감탄사": ("IC",),
    "접사": ("XSN", "XPN"),
}
GRAMMAR = ("J", "E", "VCP", "VCN", "XSV", "XSA")

# A noun before 하다 is looked up as that verb: 정당한 is 正當한, however common 政黨 may be.
_ROOT, _AS_ROOT = re.compile(r"\tNNG(?=\t.*\n[^\t]*\tXS[AV])"), r"\tXR"
_NOT_HAN = re.compile(f"[^{HAN}]")


class Labeller:
    def __init__(self, dictionaries: Dictionaries, lexicon: Lexicon) -> None:
        self._tagger = mecab_ko.Tagger(r"-F %m\\t%f[0]\\t%f[1]\\t%f[7]\\n -E \\n")
        self._dictionaries, self._lexicon = dictionaries, lexicon
        self._spellings: dict[str, list[str]] = defaultdict(list)
        for hangul, hanja in dictionaries.listed:
            self._spellings[hangul].append(hanja)
        self._surnames = {hangul for hangul, hanja in dictionaries.readings if hanja in SURNAMES} | {
            *SURNAME_READINGS.values()
        }
        self._token = cache(self._label_token)

    def label(self, line: str) -> str:
        labels = "".join(map(self._token, _ROOT.sub(_AS_ROOT, self._tagger.parse(line)).split("\n")))
        # The analyser drops the spaces, which go back in here.
        pieces, position = [], 0
        for word in line.split(" "):
            pieces.append(labels[position : position + len(word)])
            position += len(word)
        return KEEP.join(pieces) if position == len(labels) else UNKNOWN * len(line)

    def _label_token(self, analysis: str) -> str:
        if not analysis:
            return ""
        surface, tags, kind, expression = analysis.split("\t")
        tag, parts = tags.split("+")[0], [part.split("/")[:2] for part in expression.split("+") if "/" in part]
        if tag.startswith(GRAMMAR) or tag.startswith("S"):
            return KEEP * len(surface)
        if tag.startswith("V"):
            return self._verb(surface, parts[0][0] if parts else surface)
        if tag == "XR" and surface + "하다" in self._dictionaries.senses:
            return self._verb(surface, surface + "하")
        if label := self._noun(surface, tag):
            return label
        if "".join(part for part, _ in parts) == surface and len(parts) > 1:
            return "".join(self._token(f"{part}\t{part_tag}\t\t") for part, part_tag in parts)
        if not self._lexicon.first_pairs[to_codes(surface)].all():
            return (KEEP if tag != "UNKNOWN" else UNKNOWN) * len(surface)
        return (SINO if kind == "인명" and len(surface) == 3 and surface[0] in self._surnames else UNKNOWN) * len(
            surface
        )

    def _verb(self, surface: str, stem: str) -> str:
        senses = self._dictionaries.senses.get(stem + "다", [])
        if not senses:
            return (UNKNOWN * (len(stem) - 1) if stem[-1] in "하되" else "").ljust(len(surface), KEEP)[: len(surface)]
        weights: dict[str, float] = defaultdict(float)
        for sense in senses:
            weights[_label(sense["hanja"], len(stem) + 1)[: len(surface)].ljust(len(surface), KEEP)] += LEVELS.get(
                sense.get("level", ""), 3
            )
        return _agreed(weights)

    def _noun(self, surface: str, tag: str) -> str | None:
        dictionaries, size = self._dictionaries, len(surface)
        senses = dictionaries.senses.get(surface, [])
        fitting = [sense for sense in senses if tag in PARTS.get(sense["pos"], ())]
        weights: dict[str, float] = defaultdict(float)
        for sense in fitting or [sense for sense in senses if sense["pos"] in PARTS]:
            label, level = _label(sense["hanja"], size), LEVELS.get(sense.get("level", ""), 3)
            weights[label] = max(weights[label], dictionaries.frequency[surface, sense["hanja"]] or level)
        for hanja in self._spellings.get(surface, ()):
            # A name that no learner's dictionary has may as well be foreign.
            if tag == "NNP" and size == 2 and not senses:
                return UNKNOWN * size
            weights.setdefault(
                hanja, dictionaries.frequency[surface, hanja] + 0.05 * dictionaries.listed[surface, hanja] ** 2
            )
        return _agreed(weights) if weights else None


def _label(hanja: str, size: int) -> str:
    return _NOT_HAN.sub(KEEP, hanja) if len(hanja) == size else (UNKNOWN if hanja else KEEP) * size


def _agreed(weights: dict[str, float]) -> str:
    """For each syllable, what nearly all of the weight agrees on."""
    label, enough = "", DOMINANT * sum(weights.values())
    for column in zip(*weights, strict=True):
        votes: dict[str, float] = defaultdict(float)
        for character, weight in zip(column, weights.values(), strict=True):
            votes[character] += weight
        character, sino = max(votes, key=votes.__getitem__), sum(votes.values()) - votes[KEEP] - votes[UNKNOWN]
        label += character if votes[character] >= enough else SINO if sino >= enough else UNKNOWN
    return label
