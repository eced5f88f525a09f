"""The words of results and reports, in English and Korean."""

from collections.abc import Callable

from seogo.dating.units import UNITS
from seogo.errors import Language, Message

_WORDS = {
    "headline": Message("About {year} (90% interval: {low} to {high})", "{year}년 무렵 (90% 구간: {low}~{high}년)"),
    "undated": Message("No date. {reason}", "연대를 추정할 수 없습니다. {reason}"),
    "read": Message("Read from {size:,} {units}.", "{size:,}{units} 분량을 읽었습니다."),
    "title": Message("Dating", "연대 추정"),
    "year": Message("Year", "연도"),
    "interval": Message("90% interval", "90% 구간"),
    "probability": Message("Probability", "확률"),
    "decades": Message("Probability of each decade", "10년 단위 확률"),
    "earlier": Message("Pulling earlier", "이른 쪽으로 끄는 표기"),
    "later": Message("Pulling later", "늦은 쪽으로 끄는 표기"),
    "spelling": Message("Spelling", "표기"),
    "pull": Message("Pull (years)", "영향(년)"),
    "times": Message("Times", "횟수"),
    "first": Message("First at", "처음 나온 곳"),
    "line": Message("line {line}", "{line}행"),
    "use": Message("Use in 1,000 {units}", "1,000{units}당 쓰임"),
    "nearest": Message("Nearest dated works", "표기가 가까운 문헌"),
    "work": Message("Title", "문헌"),
    "similarity": Message("Similarity", "유사도"),
    "along": Message("Section by section", "구간별 연대"),
    "place": Message("Place in the text (characters)", "글 안의 위치(글자 수)"),
    "text": Message("The text", "본문"),
    "cut": Message("The first {size:,} characters are shown.", "앞의 {size:,}자만 보여 줍니다."),
    "timeline": Message("Timeline", "연표"),
    "document": Message("Document", "문서"),
    "details": Message(
        "The evidence is shown for the first {count} documents.", "근거는 앞의 {count}개 문서만 보여 줍니다."
    ),
}


def wording(language: Language, units: str) -> Callable[..., str]:
    """A function from the name of a phrase, and the values for its blanks, to the phrase."""
    unit = UNITS[units].plural.said_in(language)
    return lambda name, **values: _WORDS[name].said_in(language).format(units=unit, **values)
