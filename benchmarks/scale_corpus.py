"""Makes a corpus of any size from a smaller one, with a vocabulary that keeps growing.

The source is written again and again. After the first round, a third of each document goes through a cipher that is new
in each round. A cipher swaps letters and keeps their case, so its words and acronyms are new, and still fit each other.
"""

import itertools
import random
from collections.abc import Iterator
from pathlib import Path

import msgspec

_LETTER_CLASSES = ("aeiou", "bcdfghjklmnpqrtvwxz")  # A plural keeps its s.
_THIRDS = 3


class _Document(msgspec.Struct):
    text: str


def generate(source: Path, target: Path, size: int) -> None:
    """Writes `size` bytes, and less than a document more, to one JSON Lines file."""
    with open(target, "wb") as file:
        for number in itertools.count():
            table, start = _cipher(number), file.tell()
            for index, text in enumerate(_texts(source)):
                changed = _encipher(text, table, (number + index) % _THIRDS) if number else text
                file.write(msgspec.json.encode(_Document(changed)) + b"\n")
                if file.tell() >= size:
                    return
            if file.tell() == start:
                raise SystemExit(f"{source}: has no JSON Lines documents")


def _texts(source: Path) -> Iterator[str]:
    decoder = msgspec.json.Decoder(_Document)
    for path in sorted(source.glob("*.jsonl")):
        with open(path, "rb", buffering=1 << 20) as lines:
            yield from (decoder.decode(line).text for line in lines)


def _cipher(seed: int) -> bytes:
    shuffler = random.Random(seed)
    plain = "".join(_LETTER_CLASSES)
    secret = "".join("".join(shuffler.sample(letters, len(letters))) for letters in _LETTER_CLASSES)
    return bytes.maketrans((plain + plain.upper()).encode(), (secret + secret.upper()).encode())


def _encipher(text: str, table: bytes, third: int) -> str:
    start, stop = (text.rfind(" ", 0, len(text) * edge // _THIRDS) + 1 for edge in (third, third + 1))
    return text[:start] + text[start:stop].encode().translate(table).decode() + text[stop:]
