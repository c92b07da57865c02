from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from acrofast._engine.definitions import DefinitionModel
from acrofast._engine.rank import Forest
from acrofast.results import Alternative, Mention

FEATURES: list[str]
WORD_LIKE: float

class Resolver:
    def __init__(
        self,
        definitions: DefinitionModel,
        forest: Forest,
        tables: Sequence[NDArray[np.uint8]],
        rejected: Sequence[tuple[str, str]],
        mention: type[Mention],
        alternative: type[Alternative],
        /,
    ) -> None: ...
    def expand(self, texts: Sequence[str], min_score: float, /) -> list[list[Mention]]: ...
    def examples(self, text: str, /) -> tuple[list[tuple[int, str]], NDArray[np.float32]]: ...
