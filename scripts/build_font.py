"""Cut the workbench's font from Noto Serif CJK KR (SIL Open Font License; Debian's fonts-noto-cjk).

pip install fonttools brotli
python scripts/build_font.py /usr/share/fonts/opentype/noto/NotoSerifCJK-Regular.ttc
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection

TARGET = Path(__file__).parents[1] / "src/seogo/web/static/fonts/seogo-serif.woff2"
LATIN = "20-7e,a0-17f,2010-203b,2190-2193,2260,25a0-25a1,25cb-25cc"
MARKS_AND_KANA = "3000-30ff,3131-318e,fe10-fe19,fe30-fe4f,ff01-ff5e"
JAMO = "1100-11ff,a960-a97c,d7b0-d7fb"
# The first four join jamo into old syllables. The last turns marks for vertical text.
FEATURES = ["ccmp", "ljmo", "vjmo", "tjmo", "kern", "vert"]


def everyday_characters() -> str:
    """The syllables and Hanja of KS X 1001. Rarer ones come from the reader's own fonts."""
    rows = [*range(0xB0, 0xC9), *range(0xCA, 0xFE)]
    return bytes(byte for row in rows for cell in range(0xA1, 0xFF) for byte in (row, cell)).decode("euc_kr")


def main(collection: str) -> None:
    fonts = TTCollection(collection, lazy=True, recalcTimestamp=False).fonts
    font = next(font for font in fonts if font["name"].getDebugName(1) == "Noto Serif CJK KR")
    options = subset.Options(layout_features=FEATURES, hinting=False, desubroutinize=True, name_IDs=["*"])
    options.notdef_outline = True  # or a character that no font has would be invisible
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(f"{LATIN},{MARKS_AND_KANA},{JAMO}"), text=everyday_characters())
    cutter.subset(font)
    font.flavor, font.recalcBBoxes = "woff2", False
    font.save(TARGET)
    print(font["name"].getDebugName(0))


if __name__ == "__main__":
    main(sys.argv[1])
