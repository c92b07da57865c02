"""Turns fitted scikit-learn models into the plain arrays that acrofast ships."""

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from acrofast import weights


def coarsened(features: np.ndarray, levels: int = 63) -> np.ndarray:
    """Each value as the nearest of its column's quantiles. With weights, scikit-learn is slow to find them."""
    columns = []
    for column in features.T:
        sample = column[:: len(column) // 50_000 + 1]
        marks = np.unique(sample)
        if len(marks) > levels:
            marks = np.unique(np.quantile(sample, (np.arange(levels) + 0.5) / levels, method="nearest"))
        columns.append(marks[np.searchsorted((marks[1:] + marks[:-1]) / 2, column)])
    return np.column_stack(columns)


def forest_arrays(model: HistGradientBoostingClassifier, name: str) -> weights.Arrays:
    """A binary classifier's trees in the layout of csrc/rank/forest.h. Fit it with a max_depth, and without NaN."""
    trees = [predictors[0].nodes for predictors in model._predictors]
    depth = max(1, *(int(nodes["depth"].max()) for nodes in trees))
    inner = 2**depth - 1
    features = np.zeros((len(trees), inner), np.uint16)
    thresholds = np.full((len(trees), inner), np.inf, np.float32)
    leaves = np.zeros((len(trees), inner + 1), np.float32)
    for tree, nodes in enumerate(trees):
        pending = [(0, 0)]
        while pending:
            index, slot = pending.pop()
            node = nodes[index]
            if slot >= inner:
                leaves[tree, slot - inner] = node["value"]
            elif node["is_leaf"]:
                pending.append((index, 2 * slot + 1))
            else:
                features[tree, slot] = node["feature_idx"]
                # Rounding a threshold up to the next float32 would send that value the wrong way.
                rounded = np.float32(node["num_threshold"])
                thresholds[tree, slot] = rounded if rounded <= node["num_threshold"] else np.nextafter(rounded, -np.inf)
                pending += [(node["left"], 2 * slot + 1), (node["right"], 2 * slot + 2)]
    return {
        f"{name}.shape": np.array([depth, model.n_features_in_]),
        f"{name}.features": features,
        f"{name}.thresholds": thresholds,
        f"{name}.leaves": leaves,
        f"{name}.bias": np.array(model._baseline_prediction.item(), np.float32),
    }


def save(name: str, arrays: weights.Arrays) -> None:
    np.savez_compressed(weights.FOLDER / f"{name}.npz", **arrays)
    weights.load.cache_clear()
