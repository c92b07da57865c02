"""The known pairs that formation weights may be trained on."""

import csv
import json
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from acrofast.toolkit import built_in

SETS = {"en": ("rfc",), "he": ("he", "he-rabbinic"), "ko": ("ko",)}


class Pair(NamedTuple):
    phrase: str
    acronym: str


def json_lines(path: Path) -> Iterator[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def bare(text: str) -> str:
    """A text without its case, spacing and punctuation."""
    return "".join(char for char in built_in().text.folded(text) if char.isalnum() and char != "ㆍ")


def training_pairs(data: Path, code: str) -> list[Pair]:
    """The gold pairs of a language, less the acronyms and names that results are measured on."""
    with (data / SETS[code][0] / "gold-train.tsv").open(encoding="utf-8", newline="") as lines:
        rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        pairs = [Pair(row["expansion"], row["acronym"]) for row in rows]
    if code == "en":
        abstracts = json_lines(data / "local" / "ab3p.jsonl")
        pairs += [Pair(pair["expansion"], pair["acronym"]) for text in abstracts for pair in text["definitions"]]
    return without(pairs, measured(data, code))


def without(pairs: Iterable[Pair], texts: Iterable[str]) -> list[Pair]:
    """The distinct pairs of which neither side is among `texts`."""
    unwanted = set(map(bare, texts))
    return [pair for pair in dict.fromkeys(pairs) if unwanted.isdisjoint(map(bare, pair))]


def fold_of(pair: Pair, folds: int) -> int:
    """Pairs that share an acronym share a fold."""
    return zlib.crc32(bare(pair.acronym).encode()) % folds


def measured(data: Path, code: str) -> Iterator[str]:
    for folder in SETS[code]:
        for path in (data / folder).glob("targets-*.jsonl"):
            yield from (target["acronym"] for target in json_lines(path))
        for path in (data / folder).glob("names-*.jsonl"):
            for target in json_lines(path):
                yield from (target["name"], *target["acronyms"])
