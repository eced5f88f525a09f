"""What both directions find in a text: words, each with the other script's spelling."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from seogo.text.edits import Alternative, Details
from seogo.text.scripts import JAMO, SELECTORS, Codes, Positions, to_codes

_CLUSTER = re.compile(
    f"[\u1100-\u115f\ua960-\ua97c]+[\u1160-\u11ff\ud7b0-\ud7fb]*|[가-힣][\u1160-\u11ff\ud7b0-\ud7fb]+|.[{SELECTORS}]+"
)
_CLUSTERED = re.compile(f"[{JAMO}{SELECTORS}]")
OLD_SYLLABLE = "\ue0bc"


@dataclass(frozen=True)
class Composed:
    """A text with one code for each syllable or character. `offsets` lead back to the user's text."""

    codes: Codes
    offsets: Positions


def compose(text: str) -> Composed:
    """Joins the jamo that macOS writes, and drops variation selectors."""
    if not _CLUSTERED.search(text):
        return Composed(to_codes(text), np.arange(len(text) + 1))
    starts = np.ones(len(text) + 1, dtype=np.bool_)

    def join(cluster: re.Match[str]) -> str:
        starts[cluster.start() + 1 : cluster.end()] = False
        if not re.match(f"[{JAMO}]", cluster[0][-1]):
            return cluster[0][0]
        syllable = unicodedata.normalize("NFC", cluster[0])
        return syllable if len(syllable) == 1 else OLD_SYLLABLE

    return Composed(to_codes(_CLUSTER.sub(join, text)), np.flatnonzero(starts))


@dataclass(frozen=True)
class Words:
    """Spans of a composed text. Within them, `other` holds the other script, code for code.

    `unchanged` is the probability that a word is better left as it is.
    """

    starts: Positions
    ends: Positions
    other: Codes
    confidences: NDArray[np.float32]
    unchanged: NDArray[np.float32]
    details: Callable[[int], Details]

    def with_terms(self, terms: Sequence[tuple[int, str]], gloss: Callable[[int, str], str]) -> "Words":
        """With a user's spellings, each at its start, which overlap none of these words."""
        if not terms:
            return self
        other = self.other.copy()
        for start, spelling in terms:
            other[start : start + len(spelling)] = to_codes(spelling)
        starts = np.append(self.starts, [start for start, _ in terms])
        ends = np.append(self.ends, [start + len(spelling) for start, spelling in terms])
        order = starts.argsort()

        def details(number: int) -> Details:
            if order[number] < len(self.starts):
                return self.details(order[number])
            start, spelling = terms[order[number] - len(self.starts)]
            return (Alternative(spelling, 1.0, gloss(start, spelling)),), "dictionary"

        confidences = np.pad(self.confidences, (0, len(terms)), constant_values=1)[order]
        return Words(
            starts[order], ends[order], other, confidences, np.pad(self.unchanged, (0, len(terms)))[order], details
        )


def join_affixes(starts: Positions, ends: Positions) -> Positions:
    """The numbers of the segments that begin a word: a single character goes with the word beside it.

    So 經濟+的 and 脫+中央 are words, and a name that is spelt character by character stands or falls whole.
    """
    apart = starts != np.roll(ends, 1)
    long = ends - starts > 1
    run_start = np.maximum.accumulate(np.where(apart, np.arange(len(starts)), 0))
    long_before: Positions = np.cumsum(long) - long
    return np.flatnonzero(apart | (long & (long_before > long_before[run_start])))
