"""The passages of XML or HTML, and edits spliced in among the tags. Nothing else in the source is touched."""

import html
import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from seogo.documents import refusals
from seogo.documents.dialects import GETA, Dialect
from seogo.documents.excerpt import Changes, Excerpt, Splices
from seogo.documents.tags import CDATA_CLOSE, CDATA_OPEN, Tags, check_xml
from seogo.documents.tei import tag_marks
from seogo.text.edits import Edits
from seogo.text.scripts import HAN, Codes, Positions, code_table, from_codes, to_codes
from seogo.text.spans import Flags, covered, spread

# Codes that no markup may hold stand for the end of a passage, and for a break that does not part words.
BREAK, GLUE = 0, 1
NEWLINE, SPACE = ord("\n"), ord(" ")
_UNSPACED = code_table(HAN + "\u3001-\u30ff\uff01-\uff60□").view(bool)
_REFERENCE = re.compile(r"(&#?\w[\w.-]{0,40};)")


@dataclass(frozen=True)
class Markup:
    dialect: Dialect
    tags: Tags
    excerpt: Excerpt

    @classmethod
    def read(cls, name: str, source: str, dialect: Dialect) -> "Markup":
        entities = check_xml(name, source) if dialect.syntax == "xml" else {}
        tags = Tags.scan(source, dialect.syntax)
        if dialect.syntax == "xml" and tags.steps.cumsum().max() > refusals.MAX_DEPTH:
            raise refusals.too_deep(name)
        codes, starts, ends = _characters(tags, dialect, entities)
        codes, starts, ends = _set_asides_apart(tags, dialect, codes, starts, ends)
        codes, starts, ends = _settle_white_space(codes, starts, ends, dialect)
        guarded = (codes == NEWLINE) | (codes == ord("\t"))
        if dialect.ruby_bases.intersection(tags.names):
            in_ruby = np.append(0, (tags.steps * tags.named(dialect.ruby_bases)).cumsum()) > 0
            guarded |= in_ruby[tags.ends.searchsorted(starts, "right")]
        return cls(dialect, tags, Excerpt(from_codes(codes), starts, ends, guarded))

    def splices(self, edits: Edits) -> Splices:
        changes = self.excerpt.changes(edits)
        starts, ends, texts = self.excerpt.splices(changes)
        if self.dialect.marks_outside:
            self._move_outside(changes, starts, ends)
        if not edits.markup:
            texts = list(map(cache(lambda text: html.escape(text, quote=False)), texts))
        if self.dialect.marks_as_pc:
            texts = tag_marks(self.tags, self.excerpt.text, edits, changes, Splices(starts, ends, texts))
        if CDATA_OPEN in self.tags.source and self.dialect.syntax == "xml":
            inside = self.tags.starts.searchsorted(starts) > self.tags.ends.searchsorted(starts, "right")
            texts = [
                CDATA_CLOSE + text + CDATA_OPEN if within and re.search("[<&]", text) else text
                for text, within in zip(texts, inside.tolist(), strict=True)
            ]
        return Splices(starts, ends, texts)

    def _move_outside(self, changes: Changes, starts: Positions, ends: Positions) -> None:
        """Move each insertion to the shallowest place in the gap between its two characters."""
        tags, excerpt = self.tags, self.excerpt
        moved = np.flatnonzero(changes.before | changes.after)
        right = (changes.characters + changes.after)[moved].clip(max=len(excerpt.text) - 1)
        # Stretch n of the source lies between tags n - 1 and n.
        first = tags.ends.searchsorted(np.where(right > 0, excerpt.ends[right - 1], excerpt.starts[0]), "right")
        last = tags.ends.searchsorted(excerpt.starts[right], "right")
        crossing = last > first
        moved, first, last = moved[crossing], first[crossing], last[crossing]
        depths = np.append(0, tags.steps.cumsum())
        count, before = len(depths), changes.before[moved]
        bounds = np.column_stack((first, last + 1)).ravel()
        earliest, latest = (
            np.minimum.reduceat(np.append(depths * count + order, 0), bounds)[::2] % count
            for order in (np.arange(count), np.arange(count)[::-1])
        )
        latest = count - 1 - latest
        forward, backward = before & (latest < last), ~before & (earliest > first)
        starts[moved[forward]] = tags.starts[latest[forward]]
        starts[moved[backward]] = tags.ends[earliest[backward] - 1]
        ends[moved] = starts[moved]


def _characters(tags: Tags, dialect: Dialect, entities: dict[str, str]) -> tuple[Codes, Positions, Positions]:
    """What the source shows, in its order: its text, and a character for each tag or reference that is one."""
    count = len(tags.starts)
    hidden = _hidden(tags, dialect)
    # Whether the stretch after each tag is read.
    shown = ~covered(count, hidden[:, 0], hidden[:, 1])
    tag_shown = ~covered(count, hidden[:, 0], hidden[:, 1] + 1)
    if dialect.containers:
        shown &= (tags.steps * tags.named(dialect.containers)).cumsum() > 0
    shown = np.append(not dialect.containers, shown)

    stands_for = np.full(count, -1)
    for name, character in dialect.characters.items():
        stands_for[tags.named({name}) & (tags.steps == 0) & (shown[1:] | (name == "tab"))] = ord(character)
    stands_for[tags.named(dialect.spaced) & (tags.steps < 0)] = NEWLINE
    if re.search("""break=["']no""", tags.source):
        stands_for[[n for n in np.flatnonzero(tags.steps == 0).data if re.search("""break=["']no""", tags[n])]] = GLUE
    stands_for[tags.named(dialect.blocks) | (tags.named(dialect.asides) & (tags.steps != 0))] = BREAK
    standing = np.flatnonzero((stands_for >= 0) & tag_shown)

    # Spans to read: the stretches between the tags, the first character of standing tags, and CDATA.
    firsts = np.concatenate((np.append(0, tags.ends)[shown], tags.starts[standing]))
    lasts = np.concatenate((np.append(tags.starts, len(tags.source))[shown], tags.starts[standing] + 1))
    if dialect.syntax == "xml" and CDATA_OPEN in tags.source:
        literal = [n for n in np.flatnonzero(tags.named({""}) & shown[1:]).data if tags[n].startswith(CDATA_OPEN)]
        firsts = np.append(firsts, tags.starts[literal] + len(CDATA_OPEN))
        lasts = np.append(lasts, tags.ends[literal] - len(CDATA_CLOSE))
    order = firsts.argsort(kind="stable")
    starts = spread(firsts[order], lasts[order])
    codes, ends = to_codes(tags.source)[starts], starts + 1
    codes[codes <= GLUE] = SPACE

    lines = np.array([*tags.elements(dialect.preformatted)], dtype=np.int64).reshape(-1, 2)
    in_lines = dialect.lines or covered(len(starts), *starts.searchsorted(tags.starts[lines]).T)
    codes[in_lines & ((codes == NEWLINE) | (codes == ord("\r")))] = BREAK
    at = starts.searchsorted(tags.starts[standing])
    codes[at], ends[at] = stands_for[standing], tags.ends[standing]
    return _resolve_references(tags, entities, codes, starts, ends)


def _hidden(tags: Tags, dialect: Dialect) -> Positions:
    """The numbers of the first and last tag of each hidden element."""
    pairs = [
        (first, last)
        for first, last in tags.elements(dialect.hidden | dialect.hidden_if.keys())
        if (test := dialect.hidden_if.get(tags.name(first))) is None or test(tags[first])
    ]
    for begin, end in dialect.milestones.items():
        pairs += zip(np.flatnonzero(tags.named({begin})), np.flatnonzero(tags.named({end})), strict=False)
    return np.array(pairs, dtype=np.int64).reshape(-1, 2)


def _resolve_references(
    tags: Tags, entities: dict[str, str], codes: Codes, starts: Positions, ends: Positions
) -> tuple[Codes, Positions, Positions]:
    """A reference to anything but one character reads as 〓, and stays as it is in the file."""
    if not (codes == ord("&")).any():
        return codes, starts, ends

    @cache
    def resolve(reference: str) -> int:
        text = html.unescape(entities.get(reference[1:-1], reference))
        return ord(text if len(text) == 1 else GETA)

    parts = _REFERENCE.split(from_codes(codes))
    bounds = np.fromiter(map(len, parts), np.int64, len(parts)).cumsum()
    firsts, lasts = bounds[:-1:2], bounds[1::2]
    resolved = np.fromiter(map(resolve, parts[1::2]), np.uint32, len(firsts))
    # What only looks like a reference lies in CDATA, or has a tag inside it.
    real = tags.starts.searchsorted(ends[lasts - 1]) == tags.ends.searchsorted(starts[firsts], "right")
    firsts, lasts = firsts[real], lasts[real]
    codes[firsts], ends[firsts] = resolved[real], ends[lasts - 1]
    kept = ~covered(len(codes), firsts + 1, lasts)
    return codes[kept], starts[kept], ends[kept]


def _set_asides_apart(
    tags: Tags, dialect: Dialect, codes: Codes, starts: Positions, ends: Positions
) -> tuple[Codes, Positions, Positions]:
    """End the last passage, and put each aside after the passage that it interrupts."""
    size = len(tags.source)
    codes, starts, ends = np.append(codes, np.uint32(BREAK)), np.append(starts, size), np.append(ends, size)
    asides = sorted(tags.elements(dialect.asides))
    if not asides:
        return codes, starts, ends
    owners = np.zeros(len(codes), dtype=np.int32)
    pairs = np.array(asides)
    spans = zip(starts.searchsorted(tags.starts[pairs[:, 0]]), starts.searchsorted(tags.ends[pairs[:, 1]]), strict=True)
    for owner, (first, last) in enumerate(spans, 1):
        owners[first:last] = owner
    hosts = np.append(0, ((codes == BREAK) & (owners == 0)).cumsum()[:-1])
    order = (hosts * (len(asides) + 1) + owners).argsort(kind="stable")
    return codes[order], starts[order], ends[order]


def _settle_white_space(
    codes: Codes, starts: Positions, ends: Positions, dialect: Dialect
) -> tuple[Codes, Positions, Positions]:
    """Drop what only lays out the source. A line break in it is a space, or nothing between Han characters."""
    soft: Flags = codes <= SPACE if dialect.marks_outside else np.isin(codes, (BREAK, NEWLINE, ord("\r")))
    edges = np.flatnonzero(np.diff(soft, prepend=False, append=False))
    firsts, lasts = edges[::2], edges[1::2]

    def runs_with(wanted: Flags) -> tuple[Flags, Positions, Positions]:
        """Which runs of white space hold any of these, and where in each run the first and last are."""
        at = np.flatnonzero(wanted)
        low, high = at.searchsorted(firsts), at.searchsorted(lasts)
        return high > low, at[low[high > low]], at[high[high > low] - 1]

    breaks, first_break, last_break = runs_with(codes == BREAK)
    glued = runs_with(codes == GLUE)[0]
    # Spaces that a tag or an aside parts are one space.
    parted = runs_with(soft & np.roll(soft, 1) & (starts != np.roll(ends, 1)) & dialect.marks_outside)[0]
    folded = runs_with((codes == NEWLINE) | (codes == ord("\r")))[0]
    glued |= folded & _UNSPACED[codes[firsts - 1]] & _UNSPACED[codes.take(lasts, mode="clip")]

    changed = breaks | glued | folded | parted | ((firsts == 0) & dialect.marks_outside)
    kept = ~covered(len(codes), firsts[changed], lasts[changed])
    spaces = firsts[changed & ~breaks & ~glued & (firsts > 0)]
    kept[spaces], codes[spaces] = True, SPACE
    kept[first_break], codes[first_break], ends[first_break] = firsts[breaks] > 0, NEWLINE, ends[last_break]
    return codes[kept], starts[kept], ends[kept]
