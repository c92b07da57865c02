"""Fits the softmax that reranks a name's candidate acronyms by their shape as wholes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from acrofast import weights
from acrofast._engine.align import NAT, Formation
from benchmarks.training.pairs import Pair, bare

FEWEST_NAMES = 3
PENALTY = 15.0


class Example(NamedTuple):
    """A name's candidates, from a model that was not trained on it."""

    costs: NDArray[np.float64]
    features: NDArray[np.uint32]
    feature_counts: list[int]
    right: int
    """The index of the known acronym; one past the last if it is not among them."""


def example_of(formation: Formation, pair: Pair) -> Example | None:
    candidates = formation.candidates(pair.phrase)
    if not candidates:
        return None
    letters, costs, features = zip(*candidates, strict=True)
    wanted = bare(pair.acronym)
    right = letters.index(wanted) if wanted in letters else len(letters)
    return Example(np.array(costs), np.concatenate(features), [len(keys) for keys in features], right)


def fit(examples: Sequence[Example], penalty: float = PENALTY) -> weights.Arrays:
    keys, names = np.unique(np.concatenate([np.unique(example.features) for example in examples]), return_counts=True)
    keys = keys[names >= FEWEST_NAMES]
    rows = _rows(examples, keys)
    sizes = np.array([len(example.costs) + 1 for example in examples])
    starts = np.cumsum(sizes) - sizes
    right = starts + [example.right for example in examples]
    penalties = np.append(np.full(len(keys), penalty), [0, 0])

    def loss(fitted: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = rows @ fitted
        scores -= np.repeat(np.maximum.reduceat(scores, starts), sizes)
        scores -= np.repeat(np.log(np.add.reduceat(np.exp(scores), starts)), sizes)
        errors = np.exp(scores)
        errors[right] -= 1
        return penalties @ fitted**2 / 2 - scores[right].sum(), errors @ rows + penalties * fitted

    start = np.append(np.zeros(len(keys)), [1, -2])
    fitted = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 80, "ftol": 1e-5}).x
    fixed = np.round(fitted[:-2] * NAT).astype(np.int16)
    return {
        "shape_features": keys[fixed != 0],
        "shape_weights": fixed[fixed != 0],
        "cost_weight": np.array(fitted[-2], np.float32),
        "unlisted": np.array(fitted[-1], np.float32),
    }


def ranks(arrays: weights.Arrays, examples: Sequence[Example]) -> NDArray[np.float64]:
    """How many candidates beat each known acronym; infinite where it is not a candidate."""
    fitted = np.append(arrays["shape_weights"] / NAT, [arrays["cost_weight"], -np.inf])
    scores = _rows(examples, arrays["shape_features"]) @ fitted
    groups = np.split(scores, np.cumsum([len(example.costs) + 1 for example in examples])[:-1])
    return np.array(
        [
            (group > group[example.right]).sum() if example.right < len(example.costs) else np.inf
            for group, example in zip(groups, examples, strict=True)
        ]
    )


def _rows(examples: Sequence[Example], keys: NDArray[np.uint32]) -> sparse.csr_matrix:
    """A row for each candidate and, after each name's, one for "none of them", which alone has the last column."""
    counts = np.concatenate([[*example.feature_counts, 0] for example in examples])
    features = np.concatenate([example.features for example in examples])
    columns = np.searchsorted(keys, features)
    known = np.append(keys, 0)[columns] == features
    ends = np.append(0, np.cumsum(known))[np.append(0, np.cumsum(counts))]
    shapes = sparse.csr_matrix((np.ones(ends[-1]), columns[known], ends), shape=(len(counts), len(keys)))
    costs = np.concatenate([[*example.costs, 0] for example in examples])
    return sparse.hstack([shapes, sparse.csr_matrix(np.column_stack([-costs, counts == 0]))], format="csr")
