"""The review of the jobs that edit text. A change's key is "start:end", and its value replaces that span."""

import re
from collections.abc import Iterable, Iterator
from os.path import commonprefix
from typing import NamedTuple

from seogo.documents import render, result_name
from seogo.errors import Message, SeogoError
from seogo.text.edits import DOUBTFUL, SURE, Alternative, Edit, Edits, Origin
from seogo.text.revision import Progress, Reviser, stretch
from seogo.web.reviews.review import Download, Order, Reviewed, is_index, old_syllables
from seogo.web.store import Draft

SETTLE_FIRST = Message(
    "Settle the doubtful places of at least one passage.", "한 문단이라도 의심스러운 곳을 모두 확정하세요."
)


class Slot(NamedTuple):
    """An edit as it is stored. Each choice is a replacement, its probability and its gloss."""

    start: int
    end: int
    replacement: str
    confidence: float = 1.0
    origin: Origin = "person"
    choices: tuple[tuple[str, float, str], ...] = ()


def revise(order: Order, job: Reviser) -> tuple[Draft, Iterator[Slot]]:
    """A draft that lacks its `slots`, and the job's edits to make them of."""
    document = order.options.read(order.files[0])
    revision = job(document.text, document.flowing, stretch(order.progress, 0, 0.7))
    draft = {
        "text": document.text,
        "shapes": old_syllables(document.text),
        "notices": [*document.notices, *revision.notices],
        "doubtful": DOUBTFUL,
    }
    return draft, _slots(revision.edits, order.progress)


def _slots(edits: Edits, progress: Progress) -> Iterator[Slot]:
    columns = zip(edits.starts.data, edits.ends.data, edits.replacements, edits.confidences.tolist(), strict=True)
    for number, (start, end, replacement, confidence) in enumerate(columns):
        if not number % 500:
            progress(0.7 + 0.3 * number / len(edits))
        sure = round(confidence, 4)
        # Listing an edit's rivals is slow, so a sure one keeps none, and the editor looks up its own.
        # A dictionary's edit has a confidence of 1, and only its details tell its origin.
        listed, origin = (
            ((Alternative(replacement, sure),), "model") if SURE <= confidence < 1 else edits.details(number)
        )
        yield Slot(
            start, end, replacement, sure, origin, tuple((a.replacement, a.probability, a.gloss) for a in listed)
        )


def allows(draft: Draft, key: str, value: str) -> bool:
    """Any span within one line."""
    text, (start, _, end) = draft["text"], key.partition(":")
    if not (is_index(end, len(text) + 1) and is_index(start, int(end) + 1)):
        return False
    return not re.search("[\r\n]", text[int(start) : int(end)])


def latest(slots: Iterable[Slot], size: int) -> list[Slot]:
    """In the text's order, the slots that no later one overlaps. Gap N is cell 2N, and character N is 2N + 1."""
    taken, kept = bytearray(2 * size + 1), []
    for slot in reversed(list(slots)):
        first, after = (2 * slot.start + 1, 2 * slot.end) if slot.end > slot.start else (2 * slot.end, 2 * slot.end + 1)
        if taken.find(1, first, after) < 0:
            kept.append(slot)
        taken[first:after] = b"\1" * (after - first)
    return sorted(kept)


def settled(reviewed: Reviewed) -> list[Slot]:
    """The draft's slots with the person's changes."""
    slots = [Slot(*row) for row in reviewed.draft["slots"]]
    for key, value in reviewed.changes:
        start, end = map(int, key.split(":"))
        slots.append(Slot(start, end, value))
    return latest(slots, len(reviewed.draft["text"]))


def reviewed_passages(reviewed: Reviewed) -> Iterator[list[tuple[str, str | None]]]:
    """Each line with no doubtful slot left, as pieces of its text, each with its replacement or None."""
    text, waiting = reviewed.draft["text"], settled(reviewed)[::-1]
    for line in re.finditer("[^\r\n]*", text):
        pieces, place, sure = list[tuple[str, str | None]](), line.start(), True
        while waiting and waiting[-1].start <= line.end():
            slot = waiting.pop()
            pieces += [(text[place : slot.start], None), (text[slot.start : slot.end], slot.replacement)]
            place, sure = slot.end, sure and slot.confidence >= reviewed.draft["doubtful"]
        if sure and pieces:
            yield [*pieces, (text[place : line.end()], None)]


def write(reviewed: Reviewed, slots: Iterable[Slot], plain: bool) -> Download:
    """The uploaded file in its own format, or its `plain` text."""
    file, text = reviewed.files[0], reviewed.draft["text"]
    edits = Edits.of(_trimmed(text, slot) for slot in slots if slot.replacement != text[slot.start : slot.end])
    if plain:
        return Download(file.name.removesuffix(".txt") + ".txt", edits.apply(text).encode("utf-8-sig"))
    document, name = reviewed.options.read(file), result_name(file.name)
    if document.text != text:
        raise SeogoError(
            f"This version of Seogo reads {file.name} differently from the one that drafted it. Download plain text.",
            f"이 버전의 Seogo는 {file.name}을(를) 초안을 만들 때와 다르게 읽습니다. 일반 텍스트로 내려받으세요.",
        )
    written = render(document, edits, name)
    return Download(name, written.data, written.notices)


def _trimmed(text: str, slot: Slot) -> Edit:
    """Characters that stay as they were keep their own formatting."""
    old, new = text[slot.start : slot.end], slot.replacement
    head = len(commonprefix([old, new]))  # noqa: RUF071
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
    return Edit(slot.start + head, slot.end - tail, new[head : len(new) - tail])
