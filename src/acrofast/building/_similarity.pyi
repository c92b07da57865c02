from typing import Any

import numpy as np
from numpy.typing import NDArray

def row_products(matrix: Any, left_rows: NDArray[np.int32], right_rows: NDArray[np.int32]) -> NDArray[np.float32]: ...
