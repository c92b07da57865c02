"""Fits a linear model and trees under a softmax over each name's acronyms, starting from their shapes."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.ensemble._hist_gradient_boosting.binning import _BinMapper
from sklearn.ensemble._hist_gradient_boosting.grower import TreeGrower

from acrofast.base.groups import by_group
from acrofast.names.models import SHAPE_OFFSET, shares

_BINS = 48
_PENALTY = 20.0


def fit_linear(rows: NDArray[np.float32], is_right: NDArray[np.bool_], names: NDArray[np.int32]) -> NDArray[np.float32]:
    """A weight for each feature, then a bias."""
    mean, spread = rows.mean(axis=0, dtype=float), rows.std(axis=0, dtype=float) + 1e-3
    scaled = np.column_stack([(rows - mean) / spread, np.ones(len(rows))]).astype(np.float32)
    starts = np.flatnonzero(np.diff(names, prepend=-1))
    has_right = np.logical_or.reduceat(is_right, starts)

    def loss(fitted: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        chances = shares((rows[:, 0] + SHAPE_OFFSET + scaled @ fitted.astype(np.float32)).astype(float), names)
        right = by_group(np.add, chances * is_right, names)
        likelihoods = np.where(has_right, right[starts], 1 - np.add.reduceat(chances, starts))
        errors = (chances - chances * is_right / (right + 1e-30)).astype(np.float32)
        return _PENALTY * fitted @ fitted / 2 - np.log(likelihoods + 1e-12).sum(), errors @ scaled + _PENALTY * fitted

    *slopes, bias = minimize(loss, np.zeros(scaled.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 70}).x
    return np.append(slopes / spread, bias - slopes / spread @ mean).astype(np.float32)


def boost(
    rows: NDArray[np.float32],
    is_right: NDArray[np.bool_],
    names: NDArray[np.int32],
    directions: list[int],
    *,
    trees: int,
    depth: int,
    rate: float,
) -> Any:
    """A model for `export.forest_arrays`. Any of a name's right rows will do; if it has none, "none" is right."""
    bins = _BinMapper(n_bins=_BINS + 1, subsample=20_000, random_state=0, n_threads=1)
    binned = bins.fit_transform(rows.astype(np.float64))
    log_weights = rows[:, 0] + np.float32(SHAPE_OFFSET)
    random, predictors = np.random.default_rng(0), []
    for _ in range(trees):
        chances = shares(log_weights, names)
        wanted = chances * is_right / (by_group(np.add, chances * is_right, names) + 1e-30)
        grower = TreeGrower(
            binned,
            (chances - wanted).astype(np.float32),
            (chances * (1 - chances)).astype(np.float32),
            max_depth=depth,
            min_samples_leaf=40,
            min_hessian_to_split=3.0,
            n_bins=_BINS + 1,
            n_bins_non_missing=bins.n_bins_non_missing_,
            monotonic_cst=np.array(directions, np.int8),
            l2_regularization=20.0,
            feature_fraction_per_split=0.25,
            rng=random,
            shrinkage=rate,
            n_threads=1,
        )
        grower.grow()
        for leaf in grower.finalized_leaves:
            log_weights[leaf.sample_indices] += leaf.value
        predictors.append([grower.make_predictor(bins.bin_thresholds_)])
    return SimpleNamespace(_predictors=predictors, n_features_in_=rows.shape[1], _baseline_prediction=np.zeros(1))
