"""Telling Classical Chinese from the modern prose around it."""

import re
from collections.abc import Callable

from seogo.text.addresses import ADDRESS
from seogo.text.scripts import HAN, HANGUL

FOREIGN = HANGUL + "ㄱ-ㆌA-Za-zぁ-ゖァ-ヺ"
# The particles (吐) that Korean readers put between the clauses of a Classical Chinese text.
PARTICLE = (
    "[은는이가을를에의로와과도아오여]|으로|에는|에서|이?[라며면요나니든어]|"
    "[하이호]?(?:시|사|샤|사오|노|나|더|러|로|도|리|리로|리이|더시|러시|시리|시더|나이|노이|로소|리러|로소이|니이|나니이)?"
    "(?:고|며|면|니|니라|라|야|여|되|대|ㄴ대|어늘|거늘|어든|거든|어니와|거니와|나|다|오|아|가|잇가|잇고|온|소서|매|이다)|"
    "하사|하샤|[하이]?[신한인]대|[인린]댄|[인린]저|[인한]들|[일할]새|[일할]지(?:니|니라|라|라도|어다|언정)|언정|이언정|"
    "이언마는|언마는|이라도|라도|이라야|라야|이어시[든늘니]|어시[든늘니]|로[되다]|케하[고며야라니]|[이하]라하[고며니야여]라?"
)
CLOSING_SYLLABLES = "라다아오가여저서"

_MIXED_LINE = re.compile(f"^[^\n{FOREIGN}]*+[{FOREIGN}].*", re.MULTILINE)
_COLUMN = re.compile(r"(?:\S| (?! ))++")
_GLOSS = re.compile(rf"[(（][{HANGUL} ]+[)）]")
_HAN_RUN = re.compile(f"[{HAN}][^{FOREIGN}]*")
_HAN = re.compile(f"[{HAN}]+")
_WORD = re.compile(f"[{FOREIGN}]+")
_PARTICLE = re.compile(PARTICLE)
_MODERN_PARTICLE = re.compile("[은는이가을를에의로와과도]|으로|에는|에서|[이하]?[고며다여]")
_QUOTATION = re.compile(f"[{HAN}](?:[^{FOREIGN}]*[{HAN}])?")
_FUNCTION_WORD = re.compile("[之而也曰矣焉乎哉於]")
_UNFINISHED = re.compile(f"[{HANGUL}](?<![{CLOSING_SYLLABLES}])(?=\\s*$)")


def hide_prose(text: str) -> str:
    """A copy of the same length in which all but Classical Chinese has become empty lines."""
    if not _WORD.search(text):
        return text
    unlinked = ADDRESS.sub(lambda address: "\n" * len(address[0]), text)
    return _MIXED_LINE.sub(lambda line: _hide_in_line(line[0]), unlinked)


def _hide_in_line(line: str) -> str:
    """A text and its translation often stand side by side, with a tab or several spaces between."""
    if _is_hanmun(line):
        return _close(line)
    return _keep(line, _COLUMN, lambda column: _close(column) if _is_hanmun(column) else _quotations(column))


def _is_hanmun(text: str) -> bool:
    """Long runs of Han characters, with only particles, or a stray word, between them."""
    bare = _GLOSS.sub("", text)
    han, runs, words = _count_han(bare), len(_HAN_RUN.findall(bare)), _WORD.findall(bare)
    if all(map(_PARTICLE.fullmatch, words)):
        modern = _MODERN_PARTICLE.fullmatch
        return han >= 3 * runs > 0 and (not words or not all(map(modern, words)) or bool(_FUNCTION_WORD.search(bare)))
    stray = han >= 4 * sum(map(len, words)) or (han >= 2 * sum(map(len, words)) and _FUNCTION_WORD.search(bare))
    return han >= 5 * runs and bool(stray)


def _count_han(text: str) -> int:
    return sum(run.end() - run.start() for run in _HAN.finditer(text))


def _close(hanmun: str) -> str:
    """A last particle that leads on, as 하시고 does, takes no mark: it is made to look like a comma."""
    return _UNFINISHED.sub(",", hanmun)


def _quotations(prose: str) -> str:
    def quoted(run: str) -> str:
        length = _count_han(run)
        return run if length >= 20 or (length >= 8 and _FUNCTION_WORD.search(run)) else "\n" * len(run)

    # The prose around a quotation closes it.
    return re.sub("(?<=[^\n])\n", "。", _keep(prose, _QUOTATION, quoted))


def _keep(text: str, pattern: re.Pattern[str], treat: Callable[[str], str]) -> str:
    """The matches as `treat` gives them back, with line ends in place of all else."""
    pieces, position = [], 0
    for match in pattern.finditer(text):
        pieces += ["\n" * (match.start() - position), treat(match[0])]
        position = match.end()
    return "".join(pieces) + "\n" * (len(text) - position)
