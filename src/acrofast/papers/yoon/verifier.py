"""Section 3.2: categorical Naive Bayes, one verifier for each generation type."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from acrofast import weights
from acrofast.papers.yoon.candidates import FEATURES, TYPES

Features = NDArray[np.int8]
Scores = NDArray[np.float32]

# The paper's best sets, from its Table 2.
BEST_FEATURES = {
    "SGT": ("freq1", "num2", "diff1", "freq2"),
    "WGT": ("freq1", "diff3"),
    "MGT": ("freq1", "num2", "diff1", "num3"),
}
SINGLE_FEATURES = ("freq1", "num2", "diff1")
FREQUENCIES = ("freq1", "freq2")

# The paper does not say how values become categories. Counts are grouped by doubling, and the rest only clipped.
_DOUBLING = [1, 2, 3, 5, 9, 17, 33, 65]
_EDGES = {"diff3": list(range(-6, 8)), "diff1": list(range(2, 17)), "freq1": _DOUBLING, "freq2": _DOUBLING}
_SMALL = list(range(1, 13))


def categories(features: Features, name: str) -> NDArray[np.uint8]:
    by_value = np.digitize(np.arange(256).astype(np.int8), _EDGES.get(name, _SMALL)).astype(np.uint8)
    return by_value[features[:, FEATURES.index(name)].view(np.uint8)]


def count_categories(name: str) -> int:
    return len(_EDGES.get(name, _SMALL)) + 1


class Verifier(Struct, frozen=True):
    """Log-odds that a pair is right: a prior, and what each category of each feature adds."""

    prior: float
    evidence: dict[str, list[float]]

    def log_odds(self, features: Features, *, searched: bool = True) -> Scores:
        """Naive Bayes leaves out what is not observed, as the frequencies are when no corpus was searched."""
        total = np.full(len(features), self.prior, np.float32)
        for name, steps in self.evidence.items():
            if searched or name not in FREQUENCIES:
                total += np.array(steps, np.float32).take(categories(features, name), mode="clip")
        return total


Verifiers = dict[str, Verifier]


def train(
    features: Features, is_right: NDArray[np.bool_], names: Sequence[str], copies: NDArray[np.intp] | None = None
) -> Verifier:
    """`copies` says how many candidates each row stands for."""
    from sklearn.naive_bayes import CategoricalNB

    # Millions of rows have few distinct values, so each of those is given once, with its count as its weight.
    sizes = (*map(count_categories, names), 2)
    cells = np.ravel_multi_index((*(categories(features, name) for name in names), is_right), sizes)
    counts = np.bincount(cells, copies, minlength=2).astype(float)
    counts[:2] += 1e-3  # a type may have no right pair
    *values, labels = np.unravel_index(np.flatnonzero(counts), sizes)
    model = CategoricalNB(min_categories=sizes[:-1]).fit(np.column_stack(values), labels, counts[counts > 0])
    steps = {
        name: (right - wrong).tolist() for name, (wrong, right) in zip(names, model.feature_log_prob_, strict=True)
    }
    return Verifier(float(model.class_log_prior_[1] - model.class_log_prior_[0]), steps)


def train_by_type(
    features: Features,
    types: NDArray[np.uint8],
    is_right: NDArray[np.bool_],
    sets: Mapping[str, Sequence[str]] = BEST_FEATURES,
) -> Verifiers:
    return {
        kind: train(features[types == code], is_right[types == code], sets[kind]) for code, kind in enumerate(TYPES)
    }


def verify(verifiers: Verifiers, features: Features, types: NDArray[np.uint8], *, searched: bool = True) -> Scores:
    """Each pair's probability. The paper accepts those over 0.5."""
    log_odds = np.empty(len(features), np.float32)
    for code, kind in enumerate(TYPES):
        log_odds[types == code] = verifiers[kind].log_odds(features[types == code], searched=searched)
    scores: Scores = 1 / (1 + np.exp(-log_odds.clip(-60, 60)))
    return scores


def shipped() -> Verifiers:
    arrays = weights.load("yoon")
    return {
        kind: Verifier(float(arrays[f"{kind}.prior"]), {name: arrays[f"{kind}.{name}"].tolist() for name in names})
        for kind, names in BEST_FEATURES.items()
    }
