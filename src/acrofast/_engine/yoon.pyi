from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from acrofast._engine.corpus import Shard
from acrofast._engine.text import Languages

MOST_WORDS: int

def spell(languages: Languages, text: str, /) -> tuple[str, list[int]]:
    """A text's syllables, letters and digits, composed and in lower case, and the offset of each."""

class Candidates:
    def __init__(self, names: Sequence[str], splits: Sequence[Sequence[Sequence[tuple[int, int]]]], /) -> None: ...
    def describe(self) -> tuple[NDArray[np.int32], NDArray[np.uint8], NDArray[np.int8]]:
        """Where each name's candidates start, and the last one's end; their types; their six generation features."""
    def units(self, candidate: int, /) -> list[int]: ...
    def find(self, name: int, text: str, /) -> int | None: ...

class Search:
    def __init__(self, languages: Languages, candidates: Candidates, /) -> None: ...
    def search(self, shard: Shard, /) -> NDArray[np.uint8]: ...
    def add(self, found: NDArray[np.uint8], /) -> None: ...
    def counts(self) -> NDArray[np.uint8]:
        """For each candidate: freq1, freq2, and how many snippets it has."""
