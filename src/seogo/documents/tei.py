"""In TEI, a mark that the machine adds or changes says so: `<pc resp="urn:seogo" cert="0.93">`."""

import re
import unicodedata
from functools import cache

from seogo.documents.excerpt import Changes, Splices
from seogo.documents.tags import Tags
from seogo.text.edits import Edits

# A URI of its own, so that the header need not change.
RESPONSIBLE = "urn:seogo"
_MARKS = re.compile(r"&\w+;|([^\w\s&]+)")


def tag_marks(tags: Tags, text: str, edits: Edits, changes: Changes, splices: Splices) -> list[str]:
    """The texts of the splices with their marks tagged. The span of a changed mark grows to take in its old `<pc>`."""
    root = tags[int(tags.steps.argmax())]
    pc = re.split(r"[\s>]", root[1:])[0].removesuffix("TEI").removesuffix("teiCorpus") + "pc"
    old = {(int(tags.ends[first]), int(tags.starts[last])): (first, last) for first, last in tags.elements({"pc"})}

    @cache
    def tagged(piece: str, confidence: float) -> str:
        opening = f'<{pc} resp="{RESPONSIBLE}" cert="{confidence:.2f}">'
        return _MARKS.sub(lambda match: f"{opening}{match[1]}</{pc}>" if match[1] else match[0], piece)

    texts = list(splices.texts)
    inserted, confidences = (
        (changes.before | changes.after).tolist(),
        edits.confidences[changes.edits].round(2).tolist(),
    )
    for number, character in enumerate(changes.characters.data):
        if not inserted[number]:
            # The brackets of a gloss that comes with a converted word are not punctuation.
            if unicodedata.category(text[character])[0] not in "PZ":
                continue
            if element := old.get((int(splices.starts[number]), int(splices.ends[number]))):
                if "xml:id" in tags[element[0]]:
                    continue
                splices.starts[number], splices.ends[number] = tags.starts[element[0]], tags.ends[element[1]]
        if confidences[number] < 1 or edits.details(int(changes.edits[number]))[1] != "person":
            texts[number] = tagged(texts[number], confidences[number])
    return texts
