"""Forecasting past exams from the ones before each, and scoring word books in the same way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import mean

import numpy as np
from numpy.typing import NDArray

from seogo.charts import escape, table
from seogo.errors import Message, SeogoError
from seogo.vocabulary import method, paper
from seogo.vocabulary.forecast import require_length
from seogo.vocabulary.lexicon import LevelChoice
from seogo.vocabulary.lists import WordList, left_out
from seogo.vocabulary.model import Series

DEFAULT, FREQUENCY, PAPER = "Seogo", "past frequency", "paper (LSTM)"
HEADINGS = ("Exam", "List", "Words", "Precision", "Coverage", "Average precision", "Brier")


@dataclass(frozen=True)
class Score:
    """One list of `words` words against one exam. A word book gives no probabilities, so it has no `brier`."""

    exam: str
    name: str
    words: int
    precision: float
    coverage: float
    average_precision: float
    brier: float | None

    def row(self) -> tuple[str | int | float | None, ...]:
        """Under `HEADINGS`."""
        return self.exam, self.name, self.words, self.precision, self.coverage, self.average_precision, self.brier


@dataclass(frozen=True)
class Bin:
    """Of the `words` forecasts near `forecast`, the share `observed` came true."""

    name: str
    forecast: float
    observed: float
    words: int


@dataclass(frozen=True)
class Backtest:
    """`means` and `calibration` are over `exams`: those that every method could forecast."""

    exams: tuple[str, ...]
    means: tuple[Score, ...]
    scores: tuple[Score, ...]
    calibration: tuple[Bin, ...]
    notices: tuple[Message, ...] = ()

    @property
    def summary(self) -> Message:
        count, first, last = len(self.exams), self.exams[0], self.exams[-1]
        return Message(
            f"Means over {count} real exam(s), from {first} to {last}, each forecast from earlier exams only.",
            f"{first}부터 {last}까지 본시험 {count}회를 각각 그 이전 시험만으로 예측한 평균입니다.",
        )

    def __str__(self) -> str:
        lines = (f"{s.name}, {s.words} words: precision {s.precision}, coverage {s.coverage}" for s in self.means)
        return "\n".join([str(self.summary), *lines])

    def _repr_html_(self) -> str:
        return f"<p>{escape(self.summary)}</p>{table(HEADINGS[1:], (score.row()[1:] for score in self.means))}"


@dataclass(frozen=True)
class _Trial:
    """`pool` is the words that any method could offer, with those that the exam used."""

    exam: str
    used: NDArray[np.bool_]
    offered: NDArray[np.bool_]
    forecasts: dict[str, method.Floats]

    @property
    def pool(self) -> NDArray[np.bool_]:
        return self.offered | self.used

    def score_method(self, name: str, top: int) -> Score:
        chances = self.forecasts[name]
        ranked = np.argsort(-chances, kind="stable")
        brier = float(np.mean((chances - self.used)[self.pool] ** 2))
        return self.score_list(name, ranked[self.offered[ranked]][:top], round(brier, 4))

    def score_list(self, name: str, ranked: NDArray[np.intp], brier: float | None = None) -> Score:
        hits, used = self.used[ranked], max(1, int(self.used.sum()))
        precisions = np.cumsum(hits) / np.arange(1, len(hits) + 1)
        shares = hits.sum() / max(1, len(hits)), hits.sum() / used, precisions[hits].sum() / used
        precision, coverage, average_precision = (round(float(share), 4) for share in shares)
        return Score(self.exam, name, len(hits), precision, coverage, average_precision, brier)


def run_backtest(series: Series, top: int, level: LevelChoice, since: int | None) -> Backtest:
    require_length(top)
    trials = list(_trials(series, level, since))
    scores = [[trial.score_method(name, top) for name in trial.forecasts] for trial in trials]
    shared = [n for n, row in enumerate(scores) if len(row) == max(map(len, scores))]
    return Backtest(
        tuple(trials[n].exam for n in shared),
        _means([scores[n] for n in shared]),
        tuple(score for row in scores for score in row),
        tuple(_calibration([trials[n] for n in shared])),
        series.notices,
    )


def compare_lists(
    series: Series, books: Sequence[WordList], top: int | None, level: LevelChoice, since: int | None
) -> Backtest:
    """Each book, or its first `top` words, beside forecasts of the same length."""
    lexicon, notices = series.model.lexicon, list(series.notices)
    require_length(len(books) if top is None else top)
    wanted, lists = lexicon.at_level(level), []
    for book in books:
        numbers = np.array([n for n in book.numbers(lexicon) if wanted[n]][:top], np.intp)
        if not len(numbers):
            raise SeogoError(
                f"{book.source} has no word that Seogo counts at this level. Check the list, or use --level all.",
                f"{book.source}에 이 수준에서 셀 수 있는 단어가 없습니다. 목록을 확인하거나 --level all을 쓰세요.",
            )
        notices += left_out(book, lexicon)
        if level == "all" and np.mean(lexicon.levels[numbers] == "elementary") < 0.1:
            notices.append(
                Message(
                    f"{book.source} skips elementary words, which are easy hits. --level secondary is fairer to it.",
                    f"{book.source}에는 맞히기 쉬운 초등 단어가 거의 없습니다. "
                    "--level secondary로 비교해야 공정합니다.",
                )
            )
        lists.append((book.source, numbers))
    trials, scores = list(_trials(series, level, since)), []
    for trial in trials:
        row = []
        for length in dict.fromkeys(len(numbers) for _, numbers in lists):
            row += [trial.score_list(name, numbers) for name, numbers in lists if len(numbers) == length]
            row += [trial.score_method(name, length) for name in (DEFAULT, FREQUENCY)]
        scores.append(row)
    every = tuple(score for row in scores for score in row)
    return Backtest(tuple(trial.exam for trial in trials), _means(scores), every, (), tuple(notices))


def _trials(series: Series, level: LevelChoice, since: int | None) -> Iterator[_Trial]:
    model, history = series.model, series.history
    wanted = model.lexicon.at_level(level)
    rows = [n for n in history.testable() if int(history.exams[n].sat[:4]) >= (since or 0)]
    if not rows:
        raise SeogoError(
            "No real exam has an earlier exam to be forecast from. Add exams, or choose an earlier --since.",
            "이전 시험으로 예측해 볼 본시험이 없습니다. 시험을 더하거나 --since를 앞당기세요.",
        )
    for n in rows:
        exam = history.exams[n]
        earlier = history.before(exam)
        forecasts = {DEFAULT: method.predict(earlier, model.lexicon), FREQUENCY: method.past_frequency(earlier)}
        # The finished networks have seen the model's own exams, so for those their recorded trials are used.
        if not series.replaced and exam.sat in model.trials:
            forecasts[PAPER] = model.trials[exam.sat]
        elif model.networks and exam.month > model.history.exams[-1].month and paper.can_forecast(earlier):
            forecasts[PAPER] = paper.ai_scores(model.networks, earlier)
        offered = method.candidates(earlier, model.lexicon)
        yield _Trial(exam.name, (history.counts[n] > 0) & wanted, offered & wanted, forecasts)


def _means(rows: list[list[Score]]) -> tuple[Score, ...]:
    return tuple(
        Score(
            "mean",
            column[0].name,
            round(mean(score.words for score in column)),
            round(mean(score.precision for score in column), 4),
            round(mean(score.coverage for score in column), 4),
            round(mean(score.average_precision for score in column), 4),
            None if column[0].brier is None else round(mean(score.brier or 0 for score in column), 4),
        )
        for column in zip(*rows, strict=True)
    )


def _calibration(trials: list[_Trial]) -> Iterator[Bin]:
    came = np.concatenate([trial.used[trial.offered] for trial in trials])
    for name in trials[0].forecasts:
        chances = np.concatenate([trial.forecasts[name][trial.offered] for trial in trials])
        tenths = np.minimum(chances * 10, 9).astype(int)
        for inside in (tenths == tenth for tenth in np.unique(tenths)):
            yield Bin(
                name, round(float(chances[inside].mean()), 4), round(float(came[inside].mean()), 4), int(inside.sum())
            )
