"""Shipped weights: plain arrays, made by the scripts in benchmarks/training."""

import functools
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acrofast._engine.rank import Forest

FOLDER = Path(__file__).parent

Arrays = dict[str, NDArray[Any]]


@functools.cache
def load(name: str) -> Arrays:
    with np.load(FOLDER / f"{name}.npz", allow_pickle=False) as arrays:
        return dict(arrays)


@functools.cache
def forest(file: str, name: str) -> Forest:
    return forest_of(load(file), name)


def forest_of(arrays: Arrays, name: str) -> Forest:
    """The trees that are stored under `name`."""
    depth, width = arrays[f"{name}.shape"].tolist()
    features, thresholds, leaves = (arrays[f"{name}.{part}"] for part in ("features", "thresholds", "leaves"))
    return Forest(depth, width, features, thresholds, leaves, float(arrays[f"{name}.bias"]))
