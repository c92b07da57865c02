"""Section 3.1: a name's words, and the candidates that the three alignment rules make of them."""

import bisect
import functools
import threading
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np

from acrofast._engine import yoon as engine
from acrofast.base.extras import require
from acrofast.results import Abbreviation
from acrofast.toolkit import built_in

TYPES: tuple[Literal["SGT", "WGT", "MGT"], ...] = ("SGT", "WGT", "MGT")
FEATURES = ("num1", "num2", "num3", "diff1", "diff2", "diff3", "freq1", "freq2")
SPLITS = 10
_MOST_LETTERS = 100
# Kiwi's tags of particles and endings, which are no words.
_BOUND = ("J", "E", "XSV", "XSA", "VCP")

Split = list[tuple[int, int]]

_analysing = threading.Lock()


@functools.cache
def analyser() -> Any:
    # Its dictionary of multi-word names would leave whole the very names that are to be split.
    return require("kiwipiepy", extra="ko", purpose="the method 'yoon'").Kiwi(num_workers=1, load_multi_dict=False)


class Name:
    """A name with its ten best splits, as ranges of its syllables."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.symbols, self.offsets = engine.spell(built_in().text, text)
        splits = self._split() if 0 < len(self.symbols) <= _MOST_LETTERS else []
        self.is_too_long = len(self.symbols) > _MOST_LETTERS or (bool(splits) and len(splits[0]) > engine.MOST_WORDS)
        self.splits = [] if self.is_too_long else [split for split in splits if len(split) <= engine.MOST_WORDS]

    def _split(self) -> list[Split]:
        # Kiwi reads composed syllables, and the name's own spaces and signs part its words.
        composed = built_in().text.written(self.text).encode(errors="replace").decode()
        _, places = engine.spell(built_in().text, composed)
        with _analysing:
            analyses = analyser().analyze(composed, top_n=SPLITS)
        splits = []
        for tokens, _ in analyses:
            split: Split = []
            for token in tokens:
                begin, end = (bisect.bisect_left(places, at) for at in (token.start, token.start + token.len))
                # Morphemes may share a syllable, which goes to the first.
                begin, end = max(begin, split[-1][1] if split else 0), min(end, len(self.symbols))
                if begin < end and not token.tag.startswith(_BOUND):
                    split.append((begin, end))
            if split not in splits:
                splits.append(split)
        return splits


TOO_MANY_WORDS = (
    f"has more than {engine.MOST_WORDS} words, and the method 'yoon' makes four times as many candidates for each:"
    " use the default method"
)


class Candidates:
    """Those of many names, as rows. The frequency features are 0 until a corpus is searched."""

    def __init__(self, names: Sequence[Name]) -> None:
        self.names = names
        self.native = engine.Candidates([name.symbols for name in names], [name.splits for name in names])
        self.starts, self.types, generation = self.native.describe()
        self.features = np.zeros((len(self.types), len(FEATURES)), np.int8)
        self.features[:, : generation.shape[1]] = generation
        self.mentions = np.zeros(len(self.types), np.uint8)

    def add_counts(self, search: engine.Search) -> None:
        counts = search.counts()
        self.features[:, FEATURES.index("freq1") :] = np.minimum(counts[:, :2], 127)
        self.mentions = counts[:, 2].copy()

    def rows_of(self, name: int) -> slice:
        return slice(int(self.starts[name]), int(self.starts[name + 1]))

    def find(self, name: int, acronym: str) -> int | None:
        return self.native.find(name, engine.spell(built_in().text, acronym)[0])

    def written(self, name: int, rows: Iterable[int], scores: Iterable[float]) -> list[Abbreviation]:
        symbols, offsets, found = self.names[name].symbols, self.names[name].offsets, []
        for row, score in zip(rows, scores, strict=True):
            units = self.native.units(row)
            letters = tuple(offsets[unit] for unit in units)
            written = (self.names[name].text[offsets[unit]] for unit in units)
            acronym = "".join(own if own.isupper() else symbols[unit] for unit, own in zip(units, written, strict=True))
            found.append(Abbreviation(acronym, score, bool(self.mentions[row]), TYPES[self.types[row]], letters))
        return found
