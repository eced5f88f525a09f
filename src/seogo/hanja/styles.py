"""Writing a word in one script, or in both."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, get_args

import numpy as np

from seogo.errors import SeogoError, require_choice
from seogo.hanja.lexicon import Lexicon
from seogo.hanja.terms import Gloss
from seogo.hanja.words import Composed, Words
from seogo.text.edits import Details, Edits
from seogo.text.scripts import from_codes

Style = Literal["replace", "hangul-hanja", "hanja-hangul", "ruby"]
Annotate = Literal["all", "first", "homographs"]

# How a word is written with its annotation, and without.
_FORMS = {
    "hangul-hanja": ("{hangul}({hanja})", "{hangul}"),
    "hanja-hangul": ("{hanja}({hangul})", "{hanja}"),
    "ruby": ("<ruby>{hanja}<rp>(</rp><rt>{hangul}</rt><rp>)</rp></ruby>", "{hanja}"),
}


@dataclass(frozen=True)
class Presentation:
    style: Style = "replace"
    annotate: Annotate = "all"

    def __post_init__(self) -> None:
        require_choice("style", self.style, get_args(Style))
        require_choice("annotate", self.annotate, get_args(Annotate))
        if self.style == "replace" and self.annotate != "all":
            raise SeogoError(
                "The style replace writes no annotations. With --annotate, choose another --style.",
                "replace 방식은 병기하지 않습니다. --annotate를 쓰려면 다른 --style을 고르세요.",
            )

    def edits(
        self, text: str, composed: Composed, words: Words, glosses: Iterable[Gloss], lexicon: Lexicon, least: float = 0
    ) -> Edits:
        """A word less sure than `least` keeps its text, in an edit that still lists the candidates."""
        starts, ends = composed.offsets[words.starts], composed.offsets[words.ends]
        other = from_codes(words.other)
        spellings = [other[start:end] for start, end in zip(words.starts.data, words.ends.data, strict=True)]
        withheld = words.confidences < least
        patterns = ["{other}"] * len(starts)
        if self.style != "replace":
            patterns = self._patterns(text, composed, words, spellings, withheld.tolist(), glosses, lexicon)
            replacements = [pattern.replace("{other}", word) for pattern, word in zip(patterns, spellings, strict=True)]
        else:
            replacements = spellings
        for number in np.flatnonzero(withheld).tolist():
            replacements[number] = text[starts[number] : ends[number]]

        def details(number: int) -> Details:
            alternatives, origin = words.details(number)
            own = from_codes(composed.codes[words.starts[number] : words.ends[number]])
            written = (
                text[starts[number] : ends[number]]
                if a.replacement == own
                else patterns[number].replace("{other}", a.replacement)
                for a in alternatives
            )
            return tuple(replace(a, replacement=form) for a, form in zip(alternatives, written, strict=True)), origin

        confidences = np.where(withheld, words.unchanged, words.confidences)
        return Edits(starts, ends, replacements, confidences, details, markup=self.style == "ruby")

    def _patterns(
        self,
        text: str,
        composed: Composed,
        words: Words,
        spellings: list[str],
        withheld: list[bool],
        glosses: Iterable[Gloss],
        lexicon: Lexicon,
    ) -> list[str]:
        """For each word, how it is written, with "{other}" in the place of the other script."""
        seen = {gloss.hanja: gloss.start for gloss in sorted(glosses, reverse=True)}
        ambiguous, patterns = cache(lambda hangul: _is_homograph(lexicon, hangul)), []
        own, offsets = from_codes(composed.codes), composed.offsets
        for start, end, other, hidden in zip(
            words.starts.tolist(), words.ends.tolist(), spellings, withheld, strict=True
        ):
            typed, to_hanja = text[offsets[start] : offsets[end]], "가" <= own[start] <= "힣"
            hangul, hanja = (own[start:end], other) if to_hanja else (other, own[start:end])
            first = hidden or seen.setdefault(hanja, start) >= start
            if first and not hidden:
                seen[hanja] = start
            annotated = {"all": True, "first": first, "homographs": self.annotate == "homographs" and ambiguous(hangul)}
            form = _FORMS[self.style][not annotated[self.annotate]]
            patterns.append(
                form.format(hangul=typed, hanja="{other}") if to_hanja else form.format(hangul="{other}", hanja=typed)
            )
        return patterns


def _is_homograph(lexicon: Lexicon, hangul: str) -> bool:
    """Whether two spellings of the word, or of its longest listed beginning, are both in common use."""
    for end in range(len(hangul), 1, -1):
        if len(words := lexicon.homographs(hangul[:end])):
            uses = lexicon.frequency[words] + lexicon.modern[words].astype(np.int64)
            return bool(np.count_nonzero((lexicon.listed[words] > 0) & (uses > max(2, uses.max() / 20))) > 1)
    return len(hangul) == 1
