"""Rebuild src/seogo/text/tables/variants.txt from Unihan and OpenCC.

Needs Debian's `unicode-data` and PyPI's `opencc`. Each line is a variant and its standard form.
"""

import bz2
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

import opencc

from seogo.text.readings import word_initial

UNIHAN = Path("/usr/share/unicode")
TABLE = Path(__file__).parents[1] / "src/seogo/text/tables/variants.txt"
# Closest first. A semantic variant may share only some senses, so it is the last resort.
RELATIONS = ("kTraditionalVariant", "kZVariant", "glyph", "japanese", "kSimplifiedVariant", "kSemanticVariant")
# Forms that Taiwan, Japan or woodblocks use, which neither source links to the Korean one.
GLYPHS = "既旣 飲飮 屏屛 顛顚 溉漑 臯皐 皋皐 䟽疏 污汚 汙汚 妍姸 鬥鬪 鬭鬪 煕熙 姫姬 甜甛 玨珏 愨慤 罵駡 劄箚"


def unihan(name: str) -> dict[str, dict[str, str]]:
    fields: dict[str, dict[str, str]] = defaultdict(dict)
    with bz2.open(UNIHAN / f"Unihan_{name}.txt.bz2", "rt", encoding="utf-8") as lines:
        for line in lines:
            if line.startswith("U+"):
                code, field, value = line.rstrip("\n").split("\t")
                fields[field][chr(int(code[2:], 16))] = value
    return fields


def same_entry() -> Iterator[tuple[str, str]]:
    """Homophones that take one place in the Hanyu Da Zidian, which prints only one of them: 尚 and 尙."""
    readings, entries = unihan("Readings")["kMandarin"], defaultdict(list)
    for character, places in unihan("DictionaryIndices")["kHanYu"].items():
        if character in readings:
            entries[places.split()[0][:-1], readings[character]].append(character)
    for characters in entries.values():
        yield from permutations(characters, 2)


def neighbours() -> dict[str, dict[str, list[tuple[str, int]]]]:
    """For each relation and character, its variants with the number of dictionaries that agree."""
    related: dict[str, dict[str, list[tuple[str, int]]]] = {r: defaultdict(list) for r in RELATIONS}
    for relation, values in unihan("Variants").items():
        for character, value in values.items():
            for item in value.split() if relation in related else ():
                other = chr(int(item.split("<")[0][2:], 16))
                related[relation][character].append((other, item.count("k")))
    for variant, form in [*GLYPHS.split(), *same_entry()]:
        related["glyph"][variant].append((form, 0))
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
    sounds = {
        character: {word_initial(reading[0]) for reading in readings.split()}
        for character, readings in unihan("Readings")["kHangul"].items()
    }

    def alike(one: str, other: str) -> bool:
        """The last two relations also link characters that Korean reads differently, such as 鬥 and 斗."""
        return one not in sounds or other not in sounds or not sounds[one].isdisjoint(sounds[other])

    forms = {character: character for character in standard}
    for relations in (RELATIONS[:-1], RELATIONS, RELATIONS[:-1]):
        known = dict(forms)
        for relation in relations:
            for character, others in related[relation].items():
                found = [(n, known[c] in taught, known[c]) for c, n in others if c in known]
                if relation in RELATIONS[-2:]:
                    found = [choice for choice in found if alike(character, choice[2])]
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
