from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from acrofast._engine.text import Languages
from acrofast.results import Abbreviation
from acrofast.weights import Arrays

NAT: int
STATES: int
MAX_UNITS: int

_Alignment: TypeAlias = tuple[float, str, tuple[int, ...]]

def lexicon_key(folded_word: str, /) -> int: ...

class FormationModel:
    def __init__(self, arrays: Arrays, /) -> None: ...

class Formation:
    def __init__(self, languages: Languages, models: Sequence[FormationModel], /) -> None: ...
    def usual_max_cost(self, language_index: int, /) -> float: ...
    def align(self, phrase: str, acronym: str, /) -> _Alignment | None:
        """The cost in nats, the formation rule and the offsets of the letters taken."""
    def align_many(self, phrases: Iterable[str], acronyms: Iterable[str], /) -> list[_Alignment | None]: ...
    def costs(self, phrases: Iterable[str], acronyms: Iterable[str], /) -> NDArray[np.float32]:
        """Only the cost of each pair; infinite where it does not align."""
    def match_many(
        self, phrases: Iterable[str], acronyms: Sequence[str], max_cost: float, /
    ) -> tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.float32]]:
        """The phrase index, acronym index and cost of every pair within `max_cost`."""
    def abbreviate_many(
        self, names: Iterable[str], limit: int, result: type[Abbreviation], /
    ) -> list[list[Abbreviation] | None]:
        """None for a name of more than MAX_UNITS letters."""
    def shape_scores(self, names: Iterable[str], acronyms: Iterable[str], /) -> NDArray[np.float32]:
        """The log of each pair's probability by shape; -inf where it does not align. Keep equal names together."""
    def candidates(self, name: str, /) -> list[tuple[str, float, NDArray[np.uint32]]]:
        """The folded letters, cost and reranking features of each candidate."""
    def decisions(self, phrase: str, acronym: str, /) -> list[tuple[list[int], int, bool]]:
        """The features, state and outcome of each choice along the cheapest alignment."""
