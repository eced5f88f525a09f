"""Whether two catalogues name the same artist, across scripts, name order and generations."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from seogo.linking.dictionary import Dictionary
from seogo.linking.lattice import Spellings, paths, systems_of
from seogo.linking.numerals import ROMAN, han_number
from seogo.linking.spelling import JAPANESE, KEYS, LOAN
from seogo.linking.words import EASTERN, fold_eastern, plain_letters, tidy
from seogo.text.scripts import HAN


class Agreement(IntEnum):
    DIFFERENT = 0
    OTHER_GENERATION = 1
    PERHAPS = 2
    """One side numbers a later generation, and the other gives none; or only the consonants agree."""
    SAME = 3


_QUALIFIER = re.compile(
    r"\b(?:after|(?:formerly )?attr(?:ibuted|ib)?(?: to)?|(?:school|studio|workshop|circle|follower|pupil|style|manner|"
    r"imitator|copy)(?: of)?|possibly|probably)\b\.?|(?<!\d)\?"
    r"|^[伝傳传倣仿]|^전[ .]|\([伝傳传전]\)|(?:派|工房|門人|模写?|摹|追随者|화파)(?=\)|$)",
    re.IGNORECASE,
)
_NOBODY = re.compile(r"unknown|unidentified|anonymous|unsigned|\bnone\b|不[詳明]|未詳|佚名|無款|미상", re.IGNORECASE)
_OTHER_ROLE = re.compile(r"(?:publisher|printer|carver|engraver|block ?cutter|author|版元)\s*:[^;]*", re.IGNORECASE)
_FILLER = re.compile(
    r"^\s*\w+:|\b(?:also (?:called|known as)|in the|by|painted|designed|signed|artist)\b|[画畫筆作]\s*$", re.I
)
_GENERATION = re.compile(r"[〈<(](\d)[〉>)]|([初一二三四五六七八九\d])[代世대]目?|\b(I{1,3}|IV|VI{0,3})\b")
_BETWEEN_PEOPLE = re.compile(rf"[;|、/\n∥&]|(?<=[{HAN}])・|\band\b|(?<=[〉>])|(?=\((?:also|né))")
# A school's name alone names nobody.
_SCHOOLS = frozenset(
    "utagawa ando katsushika kitagawa torii katsukawa tsukioka toyohara kano okumura kikukawa kitao".split()  # noqa: SIM905
)
# Artists who took their master's name, and whom many catalogues file under the earlier one.
_EARLIER_NAMES = {
    ("toyokuni", 3): ("kunisada", 1),
    ("toyokuni", 4): ("kunisada", 2),
    ("toyokuni", 2): ("toyoshige", 1),
    ("hiroshige", 2): ("shigenobu", 0),
    ("豊國", 3): ("國貞", 1),
    ("豊國", 4): ("國貞", 2),
    ("豊國", 2): ("豊重", 1),
    ("廣重", 2): ("重宣", 0),
}


@dataclass(frozen=True)
class Name:
    words: tuple[str, ...]
    """Plain Latin words, or one eastern run."""
    generation: int

    @property
    def eastern(self) -> bool:
        return self.words[0] > "ぁ"


def is_qualified(artist: str) -> bool:
    """After, attributed to, school of: not simply the master's own work."""
    return bool(_QUALIFIER.search(_OTHER_ROLE.sub("", tidy(artist)[:500])))


def names(artist: str) -> list[Name]:
    found = []
    for person in _BETWEEN_PEOPLE.split(_OTHER_ROLE.sub("", tidy(artist)[:500])):
        if _NOBODY.search(person):
            continue
        generation = _generation(person)
        person = _FILLER.sub(" ", _QUALIFIER.sub(" ", _GENERATION.sub(" ", person).strip()))
        person = re.sub(r"\([^)]*\d[^)]*\)", " ", person)
        runs = ["".join(re.findall(f"[{EASTERN}]+", part)) for part in re.split("[(),]", person)]
        latin = tuple(filter(None, map(plain_letters, re.split(r"[\s,()\-.]+", person))))
        found += [
            Name(words, generation) for words in (*((fold_eastern(r),) for r in runs if len(r) > 1), latin) if words
        ]
    earlier = [_EARLIER_NAMES.get((n.words[-1][-2:] if n.eastern else n.words[-1], n.generation)) for n in found]
    return found + [Name((word,), generation) for word, generation in filter(None, earlier)]


def _generation(person: str) -> int:
    if not (match := _GENERATION.search(person)):
        return 0
    mark = match[1] or match[2] or match[3]
    return int(mark) if mark.isdigit() else ROMAN.get(mark.lower()) or (1 if mark == "初" else han_number(mark))


class Artists:
    """The artists of one catalogue, to be looked up by those of another."""

    def __init__(self, artists: Sequence[str]) -> None:
        self.names = [(number, name) for number, artist in enumerate(artists) for name in names(artist)]
        self._by_word: dict[str, list[int]] = defaultdict(list)
        for place, (_, name) in enumerate(self.names):
            for word in _index_words(name):
                self._by_word[word].append(place)
        self._spellings: dict[int, Spellings] = {}

    def in_same_script(self, name: Name) -> Iterator[int]:
        for place in {place for word in _index_words(name) for place in self._by_word.get(word, ())}:
            other = self.names[place][1]
            if name.eastern:
                shorter, longer = sorted([name.words[0], other.words[0]], key=len)
                if longer.endswith(shorter) or len(shorter) > 3:
                    yield place
            elif _keys(name) <= _keys(other) or _keys(other) <= _keys(name) or _share_art_name(name, other):
                yield place

    def by_sound(self, name: Name, dictionary: Dictionary) -> Iterator[tuple[int, bool]]:
        """The Latin names that spell an eastern name or, in Japanese, its personal part, and whether surely.

        Koreans spell their names as they please (Nam June Paik), so there the consonants alone count for something.
        """
        run = name.words[0]
        for system in systems_of(run):
            if system not in self._spellings:
                forms = ((form, n) for n, (_, other) in enumerate(self.names) for form in _forms(other, system))
                self._spellings[system] = Spellings(system, forms)
            spellings = self._spellings[system]
            for start, end, key, _, _ in paths(dictionary, run, system, spellings.prefixes):
                if end == len(run) and len(key) > 2 and (start == 0 or (system == JAPANESE and 1 < start < end - 1)):
                    yield from (
                        (place, system != LOAN)
                        for place, found in spellings.words.get(key, {}).items()
                        if found.share == 1
                    )


def agreements(left: Artists, right: Artists, dictionary: Dictionary) -> dict[tuple[int, int], Agreement]:
    """The pairs of artists that share a name."""
    places = {(n, place, True) for n, (_, name) in enumerate(left.names) for place in right.in_same_script(name)}
    for side, other in ((left, right), (right, left)):
        for n, (_, name) in enumerate(side.names):
            for place, sure in other.by_sound(name, dictionary) if name.eastern else ():
                places.add((n, place, sure) if side is left else (place, n, sure))
    found: dict[tuple[int, int], Agreement] = {}
    for first, second, sure in places:
        (mine, name), (theirs, other_name) = left.names[first], right.names[second]
        low, high = sorted([name.generation, other_name.generation])
        if high <= 1 or low == high:
            agreement = Agreement.SAME if sure else Agreement.PERHAPS
        else:
            agreement = Agreement.OTHER_GENERATION if low else Agreement.PERHAPS
        found[mine, theirs] = max(agreement, found.get((mine, theirs), Agreement.DIFFERENT))
    return found


def _keys(name: Name) -> set[str]:
    return {KEYS[JAPANESE](word) for word in name.words if len(word) > 1}


def _index_words(name: Name) -> set[str]:
    return {name.words[0][-2:]} if name.eastern else _keys(name) - _SCHOOLS


def _share_art_name(name: Name, other: Name) -> bool:
    """Utagawa Hiroshige is Ando Hiroshige."""
    return bool(_SCHOOLS & {*name.words, *other.words})


def _forms(name: Name, system: int) -> set[str]:
    """The name run together, surname first or last, and in Japanese each word alone."""
    if name.eastern:
        return set()
    turns = {"".join(name.words[n:] + name.words[:n]) for n in range(len(name.words))}
    return turns | (set(name.words) - _SCHOOLS if system == JAPANESE else set())
