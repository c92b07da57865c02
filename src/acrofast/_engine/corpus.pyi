from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from acrofast._engine.definitions import DefinitionModel
from acrofast._engine.text import Languages

_Blob: TypeAlias = NDArray[np.uint8]

def tokenize(
    languages: Languages, model: DefinitionModel | None, texts: Sequence[str], /
) -> tuple[_Blob, NDArray[np.uint64], NDArray[np.uint64]]:
    """A shard, and each document's hash and number of tokens."""

def merge_vocabulary(blobs: Sequence[_Blob], min_count: int, /) -> _Blob: ...
def cut_lines(languages: Languages, text: bytes, places: Sequence[tuple[int, ...]], /) -> list[str]: ...

class Lexicon:
    def __init__(
        self,
        languages: Languages,
        vocabulary: Sequence[_Blob],
        listed: Iterable[str],
        most_forms: int,
        most_acronyms: int,
        min_acronym_count: int,
        /,
    ) -> None: ...
    def words_by_language(self) -> list[int]: ...
    def context_words(self) -> list[str]: ...
    def context_weights(self) -> NDArray[np.uint8]: ...
    def merge_stretches(
        self, blobs: Sequence[_Blob], /
    ) -> tuple[NDArray[np.float32], NDArray[np.int32], NDArray[np.int32]]: ...

class Glossary:
    def __init__(
        self, lexicon: Lexicon, vocabulary: Sequence[_Blob], acronyms: Iterable[str], expansions: Iterable[str], /
    ) -> None: ...

class Shard:
    def __init__(self, blob: _Blob, duplicates: NDArray[np.uint32]) -> None: ...
    def count_vocabulary(self, parts: int, /) -> list[_Blob]: ...
    def link(self, lexicon: Lexicon, /) -> NDArray[np.uint32]: ...

class LinkedShard:
    def __init__(self, shard: Shard, lexicon: Lexicon, links: NDArray[np.uint32]) -> None: ...
    def sample_stretches(self, seed: int, rate: float, tokens: int, /) -> _Blob: ...
