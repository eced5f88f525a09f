"""Rebuild src/seogo/text/tables/hanyang.txt, the Korean TeX Users Group's public-domain table.

Needs PyPI's `hypua2jamo`, which carries it. Line n has the conjoining jamo of U+E0BC + n, or nothing.
"""

from pathlib import Path

from hypua2jamo import translate

TABLE = Path(__file__).parents[1] / "src/seogo/text/tables/hanyang.txt"


def main() -> None:
    lines = [translate(character).replace(character, "") + "\n" for character in map(chr, range(0xE0BC, 0xF8F8))]
    TABLE.write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
