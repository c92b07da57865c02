"""Writes the engine's Unicode tables from the database that comes with Python. setup.py runs it."""

import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path

PAGE = 128
# The order of CharClass in csrc/text/unicode.h.
OTHER, SPACE, FORMAT, MARK, DIGIT, UPPER, LOWER, LETTER = range(8)
CLASSES = {"Zs": SPACE, "Zl": SPACE, "Zp": SPACE, "Cf": FORMAT, "Nd": DIGIT, "Lu": UPPER, "Lt": UPPER, "Ll": LOWER}
CLASSES |= {"Mn": MARK, "Mc": MARK, "Me": MARK, "Lo": LETTER, "Lm": LETTER}
# Korean writers use the letter araea as a middle dot, and the zero-width space parts words.
EXCEPTIONS = {"\u318d": OTHER, "\u200b": SPACE, "\x85": SPACE} | dict.fromkeys("\t\n\v\f\r", SPACE)


def array(declaration: str, values: Iterable[object]) -> str:
    return f"{declaration}[] = {{{','.join(map(str, values))}}};\n"


def rows(table: Iterable[tuple[int | str, ...]]) -> list[str]:
    return [f"{{{','.join(map(str, row))}}}" for row in sorted(table)]


def tables() -> str:
    characters = [chr(code) for code in range(sys.maxunicode + 1)]
    classes = bytes(EXCEPTIONS.get(c, CLASSES.get(unicodedata.category(c), OTHER)) for c in characters)
    pages: dict[bytes, int] = {}
    index = [pages.setdefault(classes[at : at + PAGE], len(pages)) for at in range(0, len(classes), PAGE)]
    lower = [(ord(c), ord(c.lower()[0])) for c in characters if c.lower() != c]
    upper = [(ord(c), ord(c.upper())) for c in characters if c.upper() != c and len(c.upper()) == 1]
    composed, replaced = [], []
    for c in characters:
        parts = unicodedata.decomposition(c).split()
        if not parts or parts[0].startswith("<"):
            continue
        normal = unicodedata.normalize("NFC", c)
        if normal == c:
            composed.append((int(parts[0], 16), int(parts[1], 16), ord(c)))
        else:
            replaced.append((ord(c), f"{{{','.join(str(ord(part)) for part in normal)}}}"))
    return "".join(
        [
            array("const uint16_t kPageOf", index),
            array("const uint8_t kPages", b"".join(pages)),
            array("static const CaseRow kToLower", rows(lower)),
            array("static const CaseRow kToUpper", rows(upper)),
            array("static const CompositionRow kCompositions", rows(composed)),
            array("static const ReplacementRow kReplacements", rows(replaced)),
        ]
    )


def write(path: Path) -> None:
    heading = f"// Unicode {unicodedata.unidata_version}\n"
    if path.exists() and path.stat().st_mtime > Path(__file__).stat().st_mtime and path.read_text().startswith(heading):
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(heading + tables())


if __name__ == "__main__":
    write(Path(sys.argv[1]))
