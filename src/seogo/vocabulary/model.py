"""A vocabulary model: a lexicon, a history of exams and, for the paper's method, its networks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from seogo.errors import Message, SeogoError
from seogo.models.folder import Model
from seogo.models.loading import Loader
from seogo.vocabulary import method, paper
from seogo.vocabulary.exam import Exam
from seogo.vocabulary.history import History, build_history, load_history, same_words
from seogo.vocabulary.lexicon import Lexicon, load_lexicon


@dataclass(frozen=True, eq=False)
class Forecaster:
    folder: Model
    lexicon: Lexicon

    @cached_property
    def history(self) -> History:
        return load_history(self.folder, self.lexicon)

    @cached_property
    def networks(self) -> paper.Weights:
        return self._optional(paper.NETWORKS)

    @cached_property
    def trials(self) -> dict[str, method.Floats]:
        """By the month of each of the model's exams, the AI scores of networks that had seen only earlier ones."""
        return self._optional(paper.TRIALS)

    def _optional(self, name: str) -> dict[str, method.Floats]:
        return self.folder.arrays(name) if name in self.folder.manifest.hashes else {}


@dataclass(frozen=True, eq=False)
class Series:
    """The exams to forecast from. Where `replaced`, none is the model's, and nothing of the model's exams is used."""

    model: Forecaster
    history: History
    replaced: bool
    notices: tuple[Message, ...]

    @cached_property
    def probabilities(self) -> method.Floats:
        if self.model.networks:
            return paper.ai_scores(self.model.networks, self.history)
        return method.predict(self.history, self.model.lexicon)


load = Loader("vocabulary", lambda folder: Forecaster(folder, load_lexicon(folder)))


@lru_cache(maxsize=4)
def _own_series(model: Forecaster) -> Series:
    return Series(model, model.history, False, ())


def open_series(model: Forecaster, instead: Sequence[Exam] | None, added: Sequence[Exam]) -> Series:
    known = model.history.exams if instead is None else instead
    if not known and not added:
        raise SeogoError(
            "There is no exam to forecast from. Name a folder with files such as 2024-11_csat.pdf.",
            "예측에 쓸 시험이 없습니다. 2024-11_csat.pdf 같은 파일이 든 폴더를 지정하세요.",
        )
    if instead is None and not added:
        return _own_series(model)
    history, notices = build_history([*known, *added], model.lexicon)
    misdated = [
        Message(
            f"{exam.name} has the same words as {other.name}. "
            "Is it named after the school year, not the month it was sat?",
            f"{exam.name}의 단어가 {other.name}와(과) 같습니다. "
            "파일 이름에 시행 연월 대신 학년도를 쓰지 않았는지 확인하세요.",
        )
        for exam in added
        for other in known
        if other.sat != exam.sat and same_words(exam, other)
    ]
    of_files = [notice for exam in history.exams for notice in exam.notices]
    return Series(model, history, instead is not None, (*of_files, *notices, *misdated))
