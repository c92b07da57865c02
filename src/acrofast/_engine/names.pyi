from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from acrofast._engine.align import Formation
from acrofast._engine.building import Proposer
from acrofast._engine.corpus import Lexicon, LinkedShard

_Blob: TypeAlias = NDArray[np.uint8]
_Floats: TypeAlias = NDArray[np.float32]
_Integers: TypeAlias = NDArray[np.int32]
_Indexes: TypeAlias = NDArray[np.intp]
_Name: TypeAlias = tuple[str, int, float]

SHAPE_FEATURES: list[str]
USAGE_FEATURES: list[str]
COMPANY_FEATURES: list[str]

class Heads:
    def __init__(self, keys: NDArray[np.uint32], weights: _Floats, base: float, /) -> None: ...

def mine_phrases(shard: LinkedShard, heads: Heads, parts: int, keep_all: bool, /) -> list[_Blob]: ...
def choose_names(
    lexicon: Lexicon, heads: Heads, phrases: Sequence[_Blob], part: int, parts: int, limit: int, /
) -> list[_Name]:
    """Each name with about how many documents have it, and its promise."""

def pair_names(proposer: Proposer, formation: Formation, names: Iterable[_Name], is_listed: bool, /) -> _Blob: ...
def propose_ranked(
    proposer: Proposer, names: Iterable[str], pairs: Iterable[tuple[int, int, str, float]], /
) -> list[_Blob]:
    """A pair is its name's index and documents, its acronym and its log-odds."""

def count_frequencies(lexicon: Lexicon, /) -> tuple[NDArray[np.uint32], NDArray[np.uint8]]: ...

class NamePairs:
    def __init__(self, lexicon: Lexicon, blobs: Sequence[_Blob], /) -> None: ...
    def scan(self, shard: LinkedShard, topics: NDArray[np.int8], seed: int, /) -> _Blob: ...
    def outline(self) -> tuple[_Integers, _Integers, NDArray[np.bool_]]:
        """Numbers for each pair's name and acronym, and whether the user listed the name."""
    def texts(self, chosen: _Indexes, /) -> tuple[list[str], list[str]]: ...

class Usage:
    def __init__(self, pairs: NamePairs, topics: NDArray[np.int8], /) -> None: ...
    def count(self, scan: _Blob, /) -> None: ...
    def sample(self, scan: _Blob, /) -> None: ...
    def describe_usage(self, chosen: _Indexes, /) -> _Floats: ...
    def describe_company(self, chosen: _Indexes, /) -> _Floats: ...

class Frequencies:
    def __init__(self, keys: NDArray[np.uint32], levels: NDArray[np.uint8], /) -> None: ...

class Shapes:
    def __init__(
        self,
        formation: Formation,
        frequencies: Frequencies,
        names: Iterable[str],
        asked: Iterable[str],
        asked_ends: _Indexes,
        best: int,
        /,
    ) -> None: ...
    def describe(self) -> tuple[_Floats, _Integers, _Integers]:
        """Each row's features, its name's index, and its acronym's index among those asked for or -1."""
    def too_long(self) -> list[int]: ...
    def written(
        self, chosen: _Indexes, /
    ) -> list[tuple[str, Literal["CGT", "SGT", "WGT", "MGT"], tuple[int, ...]]]: ...
