"""A loaded model: it reads a text, refuses it or dates it, and gathers the evidence."""

from dataclasses import dataclass, fields, replace
from itertools import pairwise

import numpy as np

from seogo.dating.atlas import Atlas
from seogo.dating.distribution import Estimate, Pulls
from seogo.dating.features import UNIT, Tally
from seogo.dating.linear import Linear
from seogo.dating.network import Network
from seogo.dating.result import Dating, Decade, Refusal, Section
from seogo.dating.units import MODERN_FROM, UNITS, looks_modern
from seogo.errors import Language, Message
from seogo.models.folder import Model, pack_arrays
from seogo.models.loading import Loader
from seogo.text.old_hangul import Stream
from seogo.text.scripts import Codes

FEWEST_UNITS = 30
NOTE = Message(
    "This dates the spelling of this copy, which may be later than the composition.",
    "이 본(本)의 표기로 추정한 연대입니다. 작품이 지어진 때보다 늦을 수 있습니다.",
)


@dataclass(frozen=True)
class Dater:
    """`old_only` is true of a model that learnt old Hangul alone, and so cannot date modern spelling."""

    units: str
    old_only: bool
    estimator: Linear | Network
    atlas: Atlas

    def date(self, text: str, language: Language = "en", along: bool = False, evidence: bool = True) -> Dating:
        stream = UNITS[self.units].read(text)
        sections = self._sections(stream, language) if along else ()
        dating = Dating(text, len(stream.units), self.units, language, sections=sections)
        tally = Tally.of(stream.units)
        answer = self.answer(stream.units, tally)
        if isinstance(answer, str):
            return replace(dating, refusal=answer, reason=self._reason(answer).said_in(language))
        estimate, pulls = answer
        dating = replace(
            dating,
            year=estimate.year,
            interval=estimate.interval(),
            note=NOTE.said_in(language),
            decades=_decades(estimate),
        )
        if not evidence:
            return dating
        earlier, later = self.atlas.spellings(stream, tally, estimate.year, pulls(), UNITS[self.units].spell)
        return replace(dating, earlier=earlier, later=later, nearest=self.atlas.nearest(tally))

    def answer(self, units: Codes, tally: Tally) -> tuple[Estimate, Pulls] | Refusal:
        if len(units) < FEWEST_UNITS:
            return "short" if len(units) else "empty"
        if self.old_only and looks_modern(units):
            return "modern"
        # A text less familiar than nearly all that the model was calibrated on gets a flatter distribution.
        trust = min(1.0, (self.atlas.familiarity(tally) + 0.01) / (float(self.atlas.familiar) + 0.01))
        if trust < 0.25 or tally.totals(self.atlas.units, UNIT).sum() < len(units) / 4:
            return "unfamiliar"
        estimate, pulls = self.estimator.estimate(tally, trust**2)
        return "modern" if self.old_only and estimate.year > MODERN_FROM + 5 else (estimate, pulls)

    def files(self) -> dict[str, bytes]:
        atlas = {part.name: getattr(self.atlas, part.name) for part in fields(self.atlas)}
        return {"estimator.npz": pack_arrays(self.estimator.arrays()), "atlas.npz": pack_arrays(atlas)}

    def _sections(self, stream: Stream, language: Language) -> tuple[Section, ...]:
        """Equal parts: about eight, but of 200 to 1,000 units each."""
        size = len(stream.units)
        count = max(min(8, size // 200), round(size / 1000), min(size, 1))
        sections = []
        for first, after in pairwise(np.linspace(0, size, count + 1).astype(int)):
            units, span = stream.units[first:after], (int(stream.starts[first]), int(stream.ends[after - 1]))
            answer = self.answer(units, Tally.of(units))
            if isinstance(answer, str):
                sections.append(Section(*span, None, None, self._reason(answer).said_in(language)))
            else:
                sections.append(Section(*span, answer[0].year, answer[0].interval(), None))
        return tuple(sections)

    def _reason(self, refusal: Refusal) -> Message:
        english, korean = UNITS[self.units].plural
        hangul = self.units == "syllables"
        return {
            "empty": Message("There is no Hangul.", "한글이 없습니다.")
            if hangul
            else Message("There is no writing.", "글자가 없습니다."),
            "short": Message(
                f"Too few {english}: it takes at least {FEWEST_UNITS}.",
                f"글이 너무 짧습니다. {FEWEST_UNITS}{korean} 이상이어야 합니다.",
            ),
            "modern": Message(
                f"The spelling is modernised, or from after about {MODERN_FROM}.",
                f"현대 표기로 고친 글이거나 {MODERN_FROM}년 무렵 이후의 표기입니다.",
            ),
            "unfamiliar": Message(
                "The text is unlike any that the model learnt from.", "모델이 학습한 어떤 글과도 닮지 않았습니다."
            ),
        }[refusal]


def _build(model: Model) -> Dater:
    estimator = (Network if model.manifest.method == "paper" else Linear).of(model.arrays("estimator.npz"))
    settings = model.manifest.settings
    return Dater(settings["units"], settings["old_only"], estimator, Atlas(**model.arrays("atlas.npz")))


def _decades(estimate: Estimate) -> tuple[Decade, ...]:
    first = int(estimate.years[0]) // 10
    shares = np.bincount(estimate.years // 10 - first, estimate.probabilities).round(4).tolist()
    return tuple(Decade(10 * decade, share) for decade, share in enumerate(shares, first))


load = Loader("dating", _build)
