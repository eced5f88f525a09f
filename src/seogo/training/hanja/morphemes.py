"""Labels for modern prose, from a morphological analysis and the dictionaries.

Particles and endings stay in Hangul, and a word with one likely spelling has that spelling. Where
the dictionaries cannot tell, the label says only that the word is Sino-Korean, or says nothing.
"""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import accumulate

import mecab_ko

from seogo.hanja.lexicon import LONGEST, Lexicon
from seogo.hanja.reader import SURNAME_READINGS, SURNAMES
from seogo.text.scripts import HAN, to_codes
from seogo.text.variants import fold
from seogo.training.hanja.dictionaries import Dictionaries, Row

# A label is a string with a character for each of the text's: its Hanja, or one of these.
KEEP, SINO, UNKNOWN = "-", "+", "?"
DOMINANT = 0.95
# About how often a word of each level occurs in the frequency list's corpus.
LEVELS = {"초급": 600, "중급": 60, "고급": 10, "": 3}
PARTS = {
    "명사": ("NNG", "NNP", "XR"),
    "의존 명사": ("NNB", "NNBC"),
    "대명사": ("NP", "MM"),
    "수사": ("NR",),
    "관형사": ("MM", "XPN"),
    "부사": ("MAG", "MAJ"),
    "감탄사": ("IC",),
    "접사": ("XSN", "XPN"),
}
GRAMMAR = ("J", "E", "VCP", "VCN", "XSV", "XSA")
NOUNS = PARTS["명사"]
# In these closed classes a native word far outnumbers its homographs: 이 글, 가장 큰.
CLOSED = ("MM", "NP", "MAG", "MAJ", "IC")
# In these classes, a word of one syllable needs this weight for its Hanja to be believed.
OPEN = {"NNG": LEVELS["중급"], "NNP": LEVELS["초급"], "NNBC": LEVELS["고급"], "XPN": LEVELS["고급"]}

# A noun before 하다 is looked up as that verb: 정당한 is 正當한, however common 政黨 may be.
_ROOT, _AS_ROOT = re.compile(r"\tNNG(?=\t.*\n[^\t]*\tXS[AV])"), r"\tXR"
_NOUN_RUN = re.compile(r"^ *[가-힣]+\t(?:NN[GP]|XR|XPN)\t.*\n(?:[가-힣]+\t(?:NN[GP]|XR|XSN)\t.*\n)+", re.MULTILINE)
_NOT_HAN = re.compile(f"[^{HAN}]")


class Labeller:
    def __init__(self, dictionaries: Dictionaries, lexicon: Lexicon) -> None:
        self._tagger = mecab_ko.Tagger(r"-F %M\\t%f[0]\\t%f[1]\\t%f[7]\\n -E \\n")
        self._dictionaries, self._lexicon = dictionaries, lexicon
        self._spellings: dict[str, list[str]] = defaultdict(list)
        for hangul, hanja in dictionaries.listed:
            self._spellings[hangul].append(hanja)
        self._surnames = {hangul for hangul, hanja in dictionaries.readings if hanja in SURNAMES} | {
            *SURNAME_READINGS.values()
        }
        self._token = cache(self._label_token)

    def label(self, line: str) -> str:
        analysis = _NOUN_RUN.sub(self._join_nouns, self._tagger.parse(line.replace("\t", " ")))
        labels = "".join(map(self._token, _ROOT.sub(_AS_ROOT, analysis).split("\n")))
        return labels.ljust(len(line), KEEP) if len(labels) == len(line.rstrip(" \t")) else UNKNOWN * len(line)

    def _join_nouns(self, run: re.Match[str]) -> str:
        """The analyser cuts 정당화 into 정당 and 화, but only the whole word tells 正當 from 政黨."""
        tokens, joined = run[0].splitlines(), ""
        while tokens:
            surfaces = list(accumulate(token.split("\t")[0] for token in tokens[:LONGEST]))
            size = max((n for n, word in enumerate(surfaces, 1) if self._is_compound(word.lstrip())), default=1)
            joined += f"{surfaces[size - 1]}\tNNG\t\t\n" if size > 1 else f"{tokens[0]}\n"
            del tokens[:size]
        return joined

    def _is_compound(self, word: str) -> bool:
        return len(word) > 2 and (word in self._dictionaries.senses or word in self._spellings)

    def _label_token(self, analysis: str) -> str:
        if not analysis:
            return ""
        if analysis[0] == " ":
            return KEEP + self._token(analysis[1:])
        surface, tags, kind, expression = analysis.split("\t")
        tag, parts = tags.split("+")[0], [part.split("/")[:2] for part in expression.split("+") if "/" in part]
        if tag.startswith("V") and tag not in GRAMMAR:
            return self._verb(surface, parts[0][0] if parts else surface)
        # A noun that is fused with its particle, as in 누가 and 건, is native.
        if tag.startswith((*GRAMMAR, "S")) or tag != tags:
            return KEEP * len(surface)
        if tag == "XR" and surface + "하다" in self._dictionaries.senses:
            return self._verb(surface, surface + "하")
        if label := self._noun(surface, tag):
            # The analyser takes 구 (舊) and 조 (條) for numerals.
            return SINO if tag == "NR" and len(surface) == 1 and label not in (KEEP, UNKNOWN) else label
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
            label = _label(self._usual(stem[:-1], sense["hanja"][:-2]) + sense["hanja"][-2:], len(stem) + 1)
            weights[label[: len(surface)].ljust(len(surface), KEEP)] += LEVELS.get(sense.get("level", ""), 3)
        return _agreed(weights)

    def _usual(self, noun: str, hanja: str) -> str:
        """A noun's entry gives all its spellings, 期待 and 企待, but its verb's may give only the rarer."""
        dictionaries, senses = self._dictionaries, self._dictionaries.senses.get(noun, [])
        entries = {sense["entry"] for sense in senses if sense["hanja"] == hanja and sense.get("entry")}
        spellings = [sense["hanja"] for sense in senses if sense.get("entry") in entries]
        return max(spellings, key=lambda spelling: dictionaries.frequency[noun, spelling], default=hanja)

    def _noun(self, surface: str, tag: str) -> str | None:
        size, native = len(surface), KEEP * len(surface)
        senses, spellings = self._dictionaries.senses.get(surface, []), self._spellings.get(surface, [])
        # A name that no learner's dictionary has may as well be foreign.
        if tag == "NNP" and size == 2 and spellings and not senses:
            return UNKNOWN * size
        counted: Counter[str] = Counter()
        for hanja in spellings:
            counted[fold(hanja)] += self._dictionaries.frequency[surface, hanja]
        fitting = [sense for sense in senses if _fits(sense, tag)]
        if tag == "NNG" and any(not sense["hanja"] for sense in fitting):
            # Counters have a tag of their own, so this 일 is work and not 日.
            counters = {sense["hanja"] for sense in senses if _is_counter(sense)} - {""}
            fitting = [sense for sense in fitting if sense["hanja"] not in counters]
        weights: dict[str, float] = defaultdict(float)
        for sense in fitting or [sense for sense in senses if sense["pos"] in PARTS]:
            label = _label(sense["hanja"], size)
            # The frequency list has no native words. A spelling that it lacks, while it has another, is rare.
            guess = 1 if counted.total() and label != native else LEVELS.get(sense.get("level", ""), 3)
            weights[label] = max(weights[label], counted[fold(label)] or guess)
        if fitting and tag in CLOSED and native in weights:
            return native
        # Spellings that a learner's dictionary lacks are rarer still beside its native words and loanwords.
        rarity = 0 if tag == "NNG" and list(weights) == [native] else 0.05
        for hanja in spellings if tag in NOUNS or not fitting else ():
            if fold(hanja) not in map(fold, weights):
                weights[hanja] = counted[fold(hanja)] + rarity * self._dictionaries.listed[surface, hanja] ** 2
        if not weights:
            return None
        label = _agreed(weights)
        # A syllable has many more Hanja than a learner's dictionary lists: 청 is 請 there, and 淸 in a history.
        doubted = size == 1 and label != native and 0 < weights[label] < OPEN.get(tag, 0)
        return SINO if doubted else label


def _fits(sense: Row, tag: str) -> bool:
    return tag in PARTS.get(sense["pos"], ()) and not (tag == "NNB" and _is_counter(sense))


def _is_counter(sense: Row) -> bool:
    return sense["pos"] == "의존 명사" and "단위" in sense.get("gloss", "")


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
