from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from acrofast._engine.align import Formation
from acrofast.results import Definition

FEATURES: list[str]

class DefinitionModel:
    def __init__(self, formation: Formation, cues: Mapping[str, Sequence[str]], weights: ArrayLike, /) -> None: ...
    def extract(self, text: str, make: type[Definition], /) -> list[Definition]: ...
    def extract_batch(self, texts: Sequence[str], make: type[Definition], /) -> list[list[Definition]]: ...
    def examples(self, text: str, /) -> tuple[list[tuple[int, str, str, int]], NDArray[np.float32]]: ...
