from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from acrofast._engine.corpus import Shard
from acrofast._engine.text import Languages

LONGEST: int

class NgramRange:
    def __init__(self, shortest: int, longest: int, within_phrases: bool, /) -> None: ...

class WordList:
    def __init__(
        self, languages: Languages, vocabulary: Sequence[NDArray[np.uint8]], fold_case: bool, min_count: int, /
    ) -> None: ...
    def words(self) -> list[str]: ...
    def counts(self) -> NDArray[np.uint64]: ...
    def write_runs(self, shard: Shard, lengths: NgramRange, parts: int, /) -> list[NDArray[np.uint8]]: ...

def count_runs(
    runs: Sequence[NDArray[np.uint8]], lengths: NgramRange, min_count: int, /
) -> list[tuple[NDArray[np.uint32], NDArray[np.uint64]]]: ...
