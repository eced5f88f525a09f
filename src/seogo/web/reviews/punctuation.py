"""Reviewing punctuation. A slot is a whole gap between two characters, with any marks that the text has there."""

import re
from collections.abc import Iterable, Iterator, Mapping

from seogo.api.punctuation import Punctuation
from seogo.errors import Language, SeogoError, require_choice
from seogo.punctuation.marks import ANY_STOP
from seogo.web.reviews import editing
from seogo.web.reviews.editing import Slot
from seogo.web.reviews.review import Download, Order, Review, Reviewed, Wish, training_file
from seogo.web.store import Draft

# What a gap is made of.
MARKS = "".join(sorted(ANY_STOP)) + "《》〈〉『』「」“”‘’\"' \u3000"
_CHARACTERS = f"[^{re.escape(MARKS)}|\r\n]"
_GAP = f"[{re.escape(MARKS)}]*"


def checked_term(term: str, value: str) -> tuple[str, str]:
    """A term is the characters around a gap, as in 子曰|學, and its value is the marks there."""
    if not re.fullmatch(rf"{_CHARACTERS}+\|{_CHARACTERS}*", term) or not re.fullmatch(_GAP, value):
        raise SeogoError(
            f"{term!r} and {value!r} make no entry. It takes characters around a bar, as in 子曰|學, and only marks.",
            f"{term!r}, {value!r}은(는) 사전에 넣을 수 없습니다. 子曰|學 같은 자리와 부호만 넣을 수 있습니다.",
        )
    return term, value


def _draft(order: Order) -> Draft:
    options = order.options
    job = Punctuation(options.marks, "redo" if options.redo else "keep", options.wrapped, order.model)
    draft, edits = editing.revise(order, job)
    slots = [*_gaps(draft["text"], edits), *_entered(draft["text"], order.terms)]
    return draft | {"marks": MARKS, "slots": editing.latest(slots, len(draft["text"]))}


def _gaps(text: str, edits: Iterable[Slot]) -> Iterator[Slot]:
    following = re.compile(_GAP)
    start, end, within = 0, -1, list[Slot]()
    for edit in edits:
        if edit.start > end:
            if within:
                yield _joined(text, start, end, within)
            start, within = edit.start, []
            while start and text[start - 1] in MARKS:
                start -= 1
        run = following.match(text, edit.end)
        end = run.end() if run else edit.end
        within.append(edit)
    if within:
        yield _joined(text, start, end, within)


def _joined(text: str, start: int, end: int, edits: list[Slot]) -> Slot:
    """The gap's choices are those of its most doubtful mark, with the other marks around them."""
    if len(edits) == 1 and edits[0][:2] == (start, end):
        return edits[0]
    weakest = min(edits, key=lambda edit: edit.confidence)

    def written(choice: str) -> str:
        pieces, place = [], start
        for edit in edits:
            pieces += [text[place : edit.start], choice if edit is weakest else edit.replacement]
            place = edit.end
        return "".join(pieces) + text[place:end]

    choices = tuple((written(choice), probability, gloss) for choice, probability, gloss in weakest.choices)
    return Slot(start, end, written(weakest.replacement), weakest.confidence, weakest.origin, choices)


def _entered(text: str, terms: Mapping[str, str]) -> Iterator[Slot]:
    """The dictionary's marks, in gaps that the text leaves empty. Longer entries come later, and so prevail."""
    for term in sorted(terms, key=len):
        before, after = map(re.escape, term.split("|"))
        for found in re.finditer(f"{before}(?={after or _CHARACTERS})", text):
            yield Slot(found.end(), found.end(), terms[term], origin="dictionary")


def _export(reviewed: Reviewed, wish: Wish, language: Language) -> Download:
    require_choice("kind", wish.kind, ("own", "txt", "training"))
    if wish.kind != "training":
        return editing.write(reviewed, editing.settled(reviewed), wish.kind == "txt")
    lines = ("".join(old if new is None else new for old, new in line) for line in editing.reviewed_passages(reviewed))
    return training_file(reviewed.files[0].name, ({"text": line} for line in lines), editing.SETTLE_FIRST)


REVIEW = Review("punctuation", range(1, 2), _draft, editing.allows, _export)
