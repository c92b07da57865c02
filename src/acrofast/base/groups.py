"""Arithmetic over rows that come in runs, such as the candidates of one acronym or of one name."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def starts_of(groups: NDArray[np.integer]) -> NDArray[np.intp]:
    """The first row of each run of equal `groups`, none of which is -1."""
    return np.flatnonzero(np.diff(groups, prepend=-1))


def by_group(reduction: np.ufunc, values: NDArray[Any], groups: NDArray[np.integer]) -> NDArray[Any]:
    """For each row, the maximum, sum or other reduction of its run's `values`."""
    starts = starts_of(groups)
    return np.repeat(reduction.reduceat(values, starts), np.diff(starts, append=len(groups)), axis=0)
