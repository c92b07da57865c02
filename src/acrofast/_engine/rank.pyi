import numpy as np
from numpy.typing import ArrayLike, NDArray

class Forest:
    def __init__(
        self, depth: int, width: int, features: ArrayLike, thresholds: ArrayLike, leaves: ArrayLike, bias: float, /
    ) -> None: ...
    def predict(self, rows: ArrayLike, /) -> NDArray[np.float32]: ...
