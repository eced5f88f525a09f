"""A word that a text writes in Hanja once is very likely the same word where that text has it in Hangul."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise

from seogo.hanja.terms import DISTINCTIVE, find_terms
from seogo.hanja.words import Words
from seogo.text.edits import Alternative, Details
from seogo.text.scripts import HAN, from_codes, to_codes

# How many times likelier a precedent makes its spelling.
GAIN = 100
# A spelling that the model had not thought of starts with this share of its doubt about which Hanja.
# A long term has few homographs but namesakes, so there the model's being sure counts for nothing.
UNFORESEEN = 0.2

# Whole runs only: the words inside a run are often chance pairs in a line of Classical Chinese.
_RUN = re.compile(f"(?<![{HAN}])[{HAN}]{{2,12}}(?![{HAN}])")
# The 否認 of 否認했다 says little about the noun in 부인은.
_VERB = re.compile(r"[)）\]]?(?:[하한할함합해했되된될됨됩돼됐]|시[키킨킬켜켰])")


@dataclass
class Precedent:
    """How often a text spells a word each way, and whether the word is, or is part of, a long term."""

    uses: Counter[str] = field(default_factory=Counter)
    distinctive: bool = False


Precedents = dict[int, Precedent]


def find_precedents(words: Words, hangul: str, hanja: str, flowing: bool) -> Precedents:
    """By the number of each word that has one.

    `hangul` is the whole text as it is read, and `hanja` has the Hanja that it wrote, in their places.
    Unless the text is `flowing`, each line is a text of its own.
    """
    seams = [] if flowing else [match.end() for match in re.finditer("\n", hangul)]
    starts, ends = words.starts.tolist(), words.ends.tolist()
    found: Precedents = defaultdict(Precedent)
    for first, last in pairwise([0, *seams, len(hangul)]):
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for run in _RUN.finditer(hanja, first, last):
            if len(run[0]) >= DISTINCTIVE or not _VERB.match(hangul, run.end()):
                spellings[hangul[run.start() : run.end()]][run[0]] += 1
        for begins, stops in find_terms(hangul[first:last], spellings):
            start, end = first + begins, first + stops
            # The model divides a long term into several words.
            for number in range(bisect_left(starts, start), bisect_right(ends, end)):
                if ends[number] - starts[number] > 1:
                    found[number].distinctive |= end - start >= DISTINCTIVE
                    for spelling, uses in spellings[hangul[start:end]].items():
                        found[number].uses[spelling[starts[number] - start : ends[number] - start]] += uses
    return found


def follow_precedents(words: Words, hangul: str, precedents: Precedents, gloss: Callable[[str, str], str]) -> Words:
    """The words with their probabilities shared anew, so that only a sure model overrules the text."""
    other, confidences, unchanged = words.other.copy(), words.confidences.copy(), words.unchanged.copy()

    def weighed(number: int, odds: dict[str, float]) -> dict[str, float]:
        uses, short = precedents[number].uses, not precedents[number].distinctive
        doubt = max(0.0, float(1 - words.unchanged[number] - short * words.confidences[number]))
        gains = {s: GAIN * n / uses.total() * max(odds.get(s, 0), UNFORESEEN * doubt) for s, n in uses.items()}
        return {s: (odds.get(s, 0) + gains.get(s, 0)) / (1 + sum(gains.values())) for s in odds | gains}

    def listed(number: int) -> dict[str, float]:
        return {alternative.replacement: alternative.probability for alternative in words.details(number)[0]}

    for number, precedent in precedents.items():
        span = slice(words.starts[number], words.ends[number])
        own, chosen = hangul[span], from_codes(other[span])
        # Listing the candidates is slow, and needless where the model agrees with the text.
        agreed = {chosen: float(confidences[number]), own: float(unchanged[number])}
        odds = weighed(number, agreed if precedent.uses.keys() == {chosen} else listed(number))
        unchanged[number] = odds.pop(own)
        best = max(odds, key=odds.__getitem__)
        other[span], confidences[number] = to_codes(best), odds[best]

    def details(number: int) -> Details:
        if number not in precedents:
            return words.details(number)
        own = hangul[words.starts[number] : words.ends[number]]
        ranked = sorted(weighed(number, listed(number)).items(), key=lambda item: -item[1])
        return tuple(Alternative(s, round(p, 4), gloss(own, s)) for s, p in ranked), "model"

    return replace(words, other=other, confidences=confidences, unchanged=unchanged, details=details)
