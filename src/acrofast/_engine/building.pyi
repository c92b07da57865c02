from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from acrofast._engine.align import Formation
from acrofast._engine.corpus import Glossary, Lexicon, LinkedShard
from acrofast.store.entries import Entry, StoredSense

_Blob: TypeAlias = NDArray[np.uint8]
_Floats: TypeAlias = NDArray[np.float32]
_Integers: TypeAlias = NDArray[np.int32]

TOPICS: int
FREQUENT_ORIGIN: int
NAMED_ORIGIN: int
CUES: list[str]
CHANNELS: list[str]
ROUGH_FEATURES: list[str]
FINE_FEATURES: list[str]

class AcronymDirections:
    def __init__(self, lexicon: Lexicon, samples: Sequence[_Blob], /) -> None: ...

class Proposer:
    def __init__(
        self,
        lexicon: Lexicon,
        formation: Formation,
        priors: Sequence[tuple[Sequence[float], float]],
        seed: int,
        min_count: int,
        breadth: float,
        /,
    ) -> None: ...
    @property
    def parts(self) -> int: ...
    def write_runs(self, shard: LinkedShard, topics: NDArray[np.int8], parts: int, /) -> list[_Blob]: ...
    def propose_frequent(self, directions: AcronymDirections, runs: Sequence[_Blob], parts: int, /) -> list[_Blob]: ...
    def propose_nearby(self, shard: LinkedShard, /) -> list[_Blob]: ...
    def propose_named(self, names: Iterable[str], /) -> list[_Blob]: ...
    def merge(self, blobs: Sequence[_Blob], /) -> _Blob: ...

class Plan:
    def __init__(
        self, proposer: Proposer, glossary: Glossary, names: Iterable[str], candidates: Sequence[_Blob], /
    ) -> None: ...
    def gather(self, shard: LinkedShard, topics: NDArray[np.int8], /) -> list[_Blob]: ...

class Evidence:
    def __init__(
        self, plan: Plan, part: int, candidates: _Blob, gathered: Sequence[_Blob], topics: NDArray[np.int8], /
    ) -> None: ...
    def languages(self) -> NDArray[np.uint8]:
        """The index of each candidate's language."""
    def acronyms(self) -> list[str]:
        """The key of each candidate's acronym."""
    def describe_roughly(self) -> tuple[_Floats, _Integers, _Integers, tuple[_Floats, _Integers, _Integers]]:
        """Each candidate's features, acronym term and phrase term; and the terms' contexts as sparse rows."""
    def describe_finely(self, chosen: NDArray[np.intp], /) -> tuple[_Floats, _Integers]: ...
    def finalists(self) -> list[tuple[str, str]]: ...
    def settle(
        self, scores: _Floats, examples: int, entry: type[Entry], sense: type[StoredSense], /
    ) -> tuple[list[Entry], list[tuple[StoredSense, list[tuple[int, int, int]]]]]: ...
