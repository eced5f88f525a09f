"""Pages to print: the list, a quiz with its key, and the backtest."""

import random

from seogo.charts import BLUE, GREY, ORANGE, Axis, Line, Markup, Points, chart, escape, page, table
from seogo.errors import Language, Message
from seogo.vocabulary import backtest
from seogo.vocabulary.backtest import Backtest
from seogo.vocabulary.forecast import Forecast, Word, percent

_COLOURS = {backtest.DEFAULT: BLUE, backtest.FREQUENCY: GREY, backtest.PAPER: ORANGE}
_LEVELS = {"everyday": "일상", "elementary": "초등", "general": "일반", "advanced": "심화", "unlisted": "목록 외"}
_HEADINGS = Message("#|Word|Korean|Level|Chance|History", "번호|단어|뜻|수준|확률|출제 이력")
_CAUTION = Message(
    "A chance of 60% means that about six in ten such words appear. No list holds all the words of an exam.",
    "확률 60%는 그런 단어 열 개 가운데 여섯 개쯤이 나온다는 뜻입니다. 시험의 모든 단어를 담는 목록은 없습니다.",
)
_STYLE = """
@page { margin: 16mm }
table { width: 100% }
td { vertical-align: baseline; word-break: keep-all }
td:nth-child(n+4), th { white-space: nowrap }
.example { display: block; color: var(--soft); font-size: .9em }
ol { padding-left: 2.6em }
li { break-inside: avoid }
.questions li { padding: .5em 0 }
.pairs { columns: 2; column-gap: 4em }
.pairs li span { display: flex; gap: .6em; align-items: end; word-break: keep-all }
.pairs li span::after { content: ""; flex: 1 0 7em; border-bottom: 1px solid var(--soft) }
.key { break-before: page }
.key ol { columns: 2; column-gap: 4em }
"""


def list_page(forecast: Forecast, language: Language) -> str:
    rows = [
        (
            rank,
            Markup(f"<b>{escape(word.word)}</b>"),
            Markup(escape(word.korean) + _example(word)),
            _LEVELS[word.level] if language == "ko" else word.level,
            percent(word.probability),
            _bars(word.history),
        )
        for rank, word in enumerate(forecast.words, 1)
    ]
    first, last = forecast.periods[0], forecast.periods[-1]
    bars = Message(f"The bars run from {first} to {last}.", f"막대는 {first}부터 {last}까지의 출제 횟수입니다.")
    notes = [forecast.summary, *([] if forecast.method == "paper" else [_CAUTION]), bars]
    body = f'<p class="note">{escape(" ".join(note.said_in(language) for note in notes))}</p>'
    title = Message(f"Likely words for {forecast.target}", f"{forecast.target} 시험 예상 어휘").said_in(language)
    return page(title, body + table(_HEADINGS.said_in(language).split("|"), rows), language, _STYLE)


def quiz_page(forecast: Forecast, language: Language, seed: int) -> str:
    """Each word is asked once: for its meaning, from its meaning, or in its sentence. The key has its own sheet."""
    words = [word for word in forecast.words if word.korean or word.example]
    random.Random(seed).shuffle(words)
    meanings, spellings, blanks = [], [], []
    quoted: set[str] = set()
    for turn, word in enumerate(words):
        hint = f"{word.korean} ({word.word[0]}…)" if word.korean else f"{word.word[0]}…"
        # A sentence asked twice would give away both answers.
        if word.example and (not word.korean or (turn % 3 == 2 and word.example.sentence not in quoted)):
            quoted.add(word.example.sentence)
            blanks.append((f"{word.example.blanked} — {hint}", word.example.form))
        elif turn % 2:
            spellings.append((hint, word.word))
        else:
            meanings.append((word.word, word.korean))
    parts = [
        (Message("Write the meaning in Korean.", "우리말 뜻을 쓰세요."), "pairs", meanings),
        (Message("Write the English word.", "뜻에 맞는 영어 단어를 쓰세요."), "pairs", spellings),
        (Message("Fill in the blank with the right form.", "빈칸에 들어갈 단어를 알맞은 형태로 쓰세요."), "", blanks),
    ]
    sheet = Message("Class ______ No. ______ Name", "반 ______ 번호 ______ 이름").said_in(language)
    body, key = f"<p>{sheet} __________________</p>", list[str]()
    for direction, layout, questions in (part for part in parts if part[2]):
        items = "".join(f"<li><span>{escape(question)}</span></li>" for question, _ in questions)
        body += (
            f'<h3>{direction.said_in(language)}</h3><ol class="questions {layout}" start="{len(key) + 1}">{items}</ol>'
        )
        key += [f"<li>{escape(answer)}</li>" for _, answer in questions]
    body += f'<section class="key"><h2>{Message("Key", "정답").said_in(language)}</h2><ol>{"".join(key)}</ol></section>'
    if skipped := ", ".join(word.word for word in forecast.words if not word.korean and not word.example):
        note = Message(f"Not asked, for want of a meaning: {skipped}", f"뜻이 없어 출제하지 않은 단어: {skipped}")
        body += f'<p class="note">{escape(note.said_in(language))}</p>'
    return page(Message("Vocabulary quiz", "어휘 시험").said_in(language), body, language, _STYLE)


def backtest_page(result: Backtest, language: Language) -> str:
    def said(english: str, korean: str) -> str:
        return Message(english, korean).said_in(language)

    headings = (
        backtest.HEADINGS
        if language == "en"
        else ("시험", "목록", "단어 수", "적중률", "포함률", "평균 정밀도", "브라이어 점수")
    )
    meaning = said(
        "Precision is the share of the list that the exam used; coverage is the share of the exam's words on the list. "
        "A lower Brier score is better.",
        "적중률은 목록 가운데 시험에 나온 비율, 포함률은 시험 단어 가운데 목록에 든 비율입니다. "
        "브라이어 점수는 낮을수록 좋습니다.",
    )
    parts = [
        f'<p class="note">{escape(result.summary.said_in(language))} {meaning}</p>',
        table(headings[1:], (_figures(score)[1:] for score in result.means)),
    ]
    if result.calibration:
        parts += [
            f"<h2>{said('Do the probabilities come true?', '확률은 맞았는가')}</h2>",
            calibration_chart(result, language),
        ]
    parts += [f"<h2>{said('Each exam', '시험별 결과')}</h2>", table(headings, map(_figures, result.scores))]
    return page(said("Forecasts of past exams", "지난 시험으로 한 검증"), "\n".join(parts), language)


def calibration_chart(result: Backtest, language: Language = "en") -> Markup:
    """An SVG in which an honest forecast follows the diagonal."""
    marks: list[Line | Points] = [Line([0, 1], [0, 1], GREY, dashed=True)]
    for name, colour in _COLOURS.items():
        if bins := [found for found in result.calibration if found.name == name]:
            x, y = [found.forecast for found in bins], [found.observed for found in bins]
            marks += [Line(x, y, colour, name), Points(x, y, colour, notes=[f"n = {found.words}" for found in bins])]
    forecast, observed = Message("Forecast", "예측 확률"), Message("Appeared", "실제 출제 비율")
    x_axis, y_axis = (Axis(label.said_in(language), (0, 1), ".0%") for label in (forecast, observed))
    return chart(*marks, title="Calibration", x=x_axis, y=y_axis, width=460, height=420)


def _figures(score: backtest.Score) -> list[object]:
    return [f"{value:.3f}" if isinstance(value, float) else value for value in score.row()]


def _example(word: Word) -> str:
    return (
        f'<i class="example">{escape(word.example.sentence)} ({escape(word.example.exam)})</i>' if word.example else ""
    )


def _bars(history: tuple[float, ...]) -> Markup:
    """Drawn, as block characters differ in width from font to font."""
    top = max(history) or 1
    path = "".join(f"M{4 * n + 1.5} 14v-{0.5 + 13.5 * uses / top:.1f}" for n, uses in enumerate(history))
    size = f'width="{4 * len(history)}" height="14" style="max-width:none"'
    return Markup(f'<svg {size} aria-hidden="true"><path d="{path}" stroke="{BLUE}" stroke-width="3"/></svg>')
