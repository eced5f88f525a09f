"""Rebuild src/seogo/text/tables/variants.txt from Unihan and OpenCC.

Needs Debian's `unicode-data` and PyPI's `opencc`. Each line is a variant and its standard form.
"""

import bz2
import unicodedata
from collections import defaultdict
from pathlib import Path

import opencc

UNIHAN = Path("/usr/share/unicode")
TABLE = Path(__file__).parents[1] / "src/seogo/text/tables/variants.txt"
# Closest first. A semantic variant may share only some senses, so it is the last resort.
RELATIONS = ("kTraditionalVariant", "kZVariant", "japanese", "kSimplifiedVariant", "kSemanticVariant")


def unihan(name: str) -> dict[str, dict[str, str]]:
    fields: dict[str, dict[str, str]] = defaultdict(dict)
    with bz2.open(UNIHAN / f"Unihan_{name}.txt.bz2", "rt", encoding="utf-8") as lines:
        for line in lines:
            if line.startswith("U+"):
                code, field, value = line.rstrip("\n").split("\t")
                fields[field][chr(int(code[2:], 16))] = value
    return fields


def neighbours() -> dict[str, dict[str, list[tuple[str, int]]]]:
    """For each relation and character, its variants with the number of dictionaries that agree."""
    related: dict[str, dict[str, list[tuple[str, int]]]] = {r: defaultdict(list) for r in RELATIONS}
    for relation, values in unihan("Variants").items():
        for character, value in values.items():
            for item in value.split() if relation in related else ():
                other = chr(int(item.split("<")[0][2:], 16))
                related[relation][character].append((other, item.count("k")))
    japanese = opencc.OpenCC("jp2t")
    for character in map(chr, range(0x4E00, 0xA000)):
        if (old := japanese.convert(character)) != character:
            related["japanese"][character].append((old, 0))
            related["japanese"][old].append((character, 0))
    return related


def main() -> None:
    sources = unihan("IRGSources")["kIRG_KSource"]
    standard = {unicodedata.normalize("NFC", c) for c, s in sources.items() if s.startswith("K0")}
    taught = unihan("OtherMappings")["kKoreanEducationHanja"]
    related = neighbours()
    forms = {character: character for character in standard}
    for relations in (RELATIONS[:-1], RELATIONS, RELATIONS[:-1]):
        known = dict(forms)
        for relation in relations:
            for character, others in related[relation].items():
                found = [(n, known[c] in taught, known[c]) for c, n in others if c in known]
                if found:
                    forms.setdefault(character, max(found)[2])
    for character, others in related["kTraditionalVariant"].items():
        if character not in sources:
            forms.setdefault(character, others[0][0])
    for character in map(chr, [*range(0xF900, 0xFB00), *range(0x2F800, 0x2FA20)]):
        unified = unicodedata.normalize("NFC", character)
        forms[character] = forms.get(unified, unified)
    lines = [f"{c}{forms.get(form, form)}\n" for c, form in sorted(forms.items()) if c != form]
    TABLE.write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
