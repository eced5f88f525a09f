"""Reviewing mixed script, in either direction. A slot is a word."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from unicodedata import normalize

import numpy as np

from seogo.api.hanja import ToHangul, ToHanja, dictionary_of
from seogo.errors import Language, SeogoError, require_choice
from seogo.hanja.model import load
from seogo.hanja.terms import can_be_read
from seogo.hanja.words import compose
from seogo.text.edits import Alternative
from seogo.text.scripts import HAN, from_codes
from seogo.web.reviews import editing
from seogo.web.reviews.review import Download, Order, Review, Reviewed, Wish, training_file
from seogo.web.store import Draft

MOST_CANDIDATES, LONGEST_WORD = 60, 8
_FORMS = {"hangul-hanja": "{hangul}({hanja})", "hanja-hangul": "{hanja}({hangul})"}


def candidates(word: str, model: Path | None) -> list[Alternative]:
    """The longest beginnings first, and the commonest spellings of each. The rest of the word stays as it is."""
    lexicon, composed = load(model).lexicon, compose(word)
    found = list[Alternative]()
    for size in range(min(len(composed.codes), LONGEST_WORD), 0, -1):
        if size > 1:
            words = lexicon.homographs(from_codes(composed.codes[:size]))
            uses = lexicon.frequency[words].astype(np.int64) + lexicon.modern[words] + lexicon.historical[words]
            spellings = lexicon.spellings[words[np.argsort(-uses, kind="stable")]]
        else:
            offered = (lexicon.syllables == composed.codes[0]) & lexicon.regular
            spellings = np.flatnonzero(offered).astype(np.uint16)[:, None]
        rest = word[composed.offsets[size] :]
        found += [Alternative(lexicon.in_hanja(pairs) + rest, 0, lexicon.gloss(pairs)) for pairs in spellings]
    return found[:MOST_CANDIDATES]


def checked_term(term: str, value: str, model: Path | None) -> tuple[str, str]:
    """An entry that would make later drafts fail is refused now."""
    hangul, hanja = normalize("NFC", term), normalize("NFC", value)
    if not re.fullmatch("[가-힣]+( [가-힣]+)*", hangul) or not can_be_read(load(model).reader, hangul, hanja):
        raise SeogoError(
            f"{hanja} cannot be read as {hangul}, so it was not added to the dictionary.",
            f"{hanja}은(는) {hangul}(으)로 읽을 수 없어 사전에 넣지 않았습니다.",
        )
    dictionary_of({hangul: hanja}).to_hanja(load(model).reader)
    return hangul, hanja


def _draft(to_hanja: bool, order: Order) -> Draft:
    terms = dictionary_of({hangul: None if hanja == hangul else hanja for hangul, hanja in order.terms.items()})
    job = (
        ToHanja(order.options.preset, dictionary=terms, model=order.model)
        if to_hanja
        else ToHangul(order.options.north, dictionary=terms, model=order.model)
    )
    draft, slots = editing.revise(order, job)
    return draft | {"slots": list(slots)}


def _export(to_hanja: bool, reviewed: Reviewed, wish: Wish, language: Language) -> Download:
    require_choice("kind", wish.kind, ("own", "txt", "training"))
    if wish.kind == "training":
        return training_file(reviewed.files[0].name, _examples(to_hanja, reviewed), editing.SETTLE_FIRST)
    text, slots = reviewed.draft["text"], editing.settled(reviewed)
    for number, slot in enumerate(slots):
        old, new = text[slot.start : slot.end], slot.replacement
        if wish.style in _FORMS and old != new:
            hangul, hanja = (old, new) if to_hanja else (new, old)
            slots[number] = slot._replace(replacement=_FORMS[wish.style].format(hangul=hangul, hanja=hanja))
    return editing.write(reviewed, slots, wish.kind == "txt")


def _examples(to_hanja: bool, reviewed: Reviewed) -> Iterator[dict[str, object]]:
    """Hangul outside the slots was never in question, so an example is not `complete`."""
    for passage in editing.reviewed_passages(reviewed):
        pieces, size, spans, keep = [], 0, list[tuple[int, int, str]](), []
        for old, new in passage:
            given, chosen = normalize("NFC", old), normalize("NFC", old if new is None else new)
            hangul, hanja = (given, chosen) if to_hanja else (chosen, given)
            if new is not None and len(hangul) == len(hanja) and re.fullmatch("[가-힣 ]+", hangul):
                spans += [(size + run.start(), size + run.end(), run[0]) for run in re.finditer(f"[{HAN}]+", hanja)]
                keep += [(size, size + len(hangul))] * (hangul == hanja)
            pieces.append(hangul)
            size += len(hangul)
        yield {"text": "".join(pieces), "spans": spans, "keep": keep, "complete": False}


TO_HANJA = Review("hanja", range(1, 2), partial(_draft, True), editing.allows, partial(_export, True))
TO_HANGUL = Review("hanja", range(1, 2), partial(_draft, False), editing.allows, partial(_export, False))
