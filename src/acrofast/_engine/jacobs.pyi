from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from acrofast._engine.corpus import Lexicon, Shard
from acrofast._engine.text import Languages

MIN_COUNT: int
SHORTEST_NGRAM: int
LONGEST_NGRAM: int

_Blob: TypeAlias = NDArray[np.uint8]
_Ids: TypeAlias = NDArray[np.uint32]
_Counts: TypeAlias = NDArray[np.uint64]
_Floats: TypeAlias = NDArray[np.float32]

def analyse(languages: Languages, mention: str, /) -> list[tuple[int, int, str, int, bool]]:
    """For each reading, shortest prefix first: its core's start, end, key and value, and whether that is a year."""

def write_runs(shard: Shard, lexicon: Lexicon, groups: _Ids, parts: int, /) -> list[_Blob]: ...
def topic_documents(languages: Languages, shard: Shard, /) -> tuple[list[str], _Ids, _Ids]:
    """The terms, the term of each token, and where each document ends."""

class Census:
    def __init__(self, lexicon: Lexicon, expansions: Iterable[str], groups: int, /) -> None: ...
    def add(self, shard: Shard, groups: _Ids, /) -> None: ...
    def acronyms(self) -> tuple[list[str], list[str], _Counts]:
        """Their keys, spellings and rows of counts."""
    def expansions(self) -> tuple[_Counts, _Counts]:
        """Each one's hash as an n-gram, and its occurrences."""

class CandidateFinder:
    def __init__(
        self,
        lexicon: Lexicon,
        acronyms: Sequence[str],
        rules: Sequence[tuple[int, Sequence[tuple[str, Sequence[int]]]]],
        barred_endings: Sequence[str],
        groups: int,
        /,
    ) -> None: ...
    def add(self, runs: Sequence[_Blob], /) -> None: ...
    def take(self) -> tuple[list[str], _Counts, _Counts, _Floats, _Ids]:
        """The n-grams' texts, hashes, rows of counts and PMI; then the rows of the pairs."""

class TopicModel:
    def __init__(
        self,
        languages: Languages,
        terms: Iterable[str],
        starts: _Ids,
        topics: NDArray[np.uint16],
        counts: _Ids,
        prior: _Floats,
        /,
    ) -> None: ...
    def similarities(self, acronyms: Sequence[str], ngrams: Sequence[str], pairs: _Ids, /) -> _Floats: ...
    def directions(self, phrases: Iterable[str], /) -> _Floats: ...
    def infer(self, text: str, /) -> _Floats: ...
