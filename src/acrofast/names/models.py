"""The models that weigh a name's acronyms. Rows of one name are always together."""

import functools

import numpy as np
from numpy.typing import NDArray

from acrofast import weights
from acrofast._engine import names as engine
from acrofast._engine.rank import Forest
from acrofast.base.groups import by_group

Floats = NDArray[np.float32]
Groups = NDArray[np.int32]

# What a dictionary can say of any name: shapes and word counts.
_WORDS_COMPARED = ["uses", "stem_word_uses", "longest_run_uses"]
_IN_USE = ["in_use", "in_use_often", "in_use_size", "in_use_short", "short_uses", "in_use_unbroken", "in_use_shape"]
WORDS_FEATURES = [*engine.SHAPE_FEATURES, *(f"{name}_gap" for name in _WORDS_COMPARED), *_IN_USE]
# What a build can say of a name that it looked for.
MEASURED = [*engine.SHAPE_FEATURES, *engine.USAGE_FEATURES, *engine.COMPANY_FEATURES, "likeness"]
_LISTED_COMPARED = [*_WORDS_COMPARED, "mentions", "stem_uses", "shared_of_acronym", "shared_lift", "topics", "likeness"]
LISTED_FEATURES = [*MEASURED, *(f"{name}_gap" for name in _LISTED_COMPARED), *_IN_USE]
MINED_FEATURES = [*MEASURED, "screen", "screen_lead_in_name", "screen_lead_in_acronym", "documents_lead"]

_LIKENESS = {"topics": 1, "word_topics": 0.5, "window_cosine": 1.5, "left_cosine": 0.4, "right_cosine": 0.4}
_NO_RIVAL = -12
SHAPES_WEIGHED = 48
# Only Korean has these models, so every syllabic language uses its.
_WEIGHTS = "ranker-ko"
# The log-odds of a name's only possible shape against "none of these", before any tree has spoken.
SHAPE_OFFSET = 2.0


def shares(log_weights: Floats, groups: NDArray[np.integer]) -> Floats:
    """A softmax over each group's rows and one more choice, none of them, whose log-weight is 0."""
    odds = np.exp(np.minimum(log_weights, 60))
    result: Floats = np.divide(odds, 1 + by_group(np.add, odds, groups))
    return result


def with_likeness(rows: Floats) -> Floats:
    """The MEASURED features, from all but the last. Trees cannot add, so they get the similarities as one number."""
    return np.column_stack([rows, sum(weight * rows[:, MEASURED.index(name)] for name, weight in _LIKENESS.items())])


def words_rows(shapes: Floats, names: Groups) -> Floats:
    rows = _with_gaps(shapes, engine.SHAPE_FEATURES, _WORDS_COMPARED, names)
    # One dictionary must answer alike for any spacing of a name.
    rows[:, [index for index, name in enumerate(engine.SHAPE_FEATURES) if "space" in name]] = 0
    return _with_use(rows, rows[:, MEASURED.index("uses")])


def listed_rows(measured: Floats, names: Groups) -> Floats:
    return _with_use(_with_gaps(measured, MEASURED, _LISTED_COMPARED, names), measured[:, MEASURED.index("mentions")])


def mined_rows(measured: Floats, screen: Floats, names: Groups, acronyms: Groups) -> Floats:
    """A name has few acronyms and an acronym few names, so each pair is compared with its rivals on both sides."""
    documents = measured[:, MEASURED.index("documents")]
    leads = (_lead(screen, names), _lead(screen, acronyms), _lead(documents + screen * np.float32(0.5), acronyms))
    return np.column_stack([measured, screen, *leads])


def chances(model: str, rows: Floats, names: Groups) -> Floats:
    """The probability that each acronym is its name's, by the model "words" or "listed"."""
    return shares(log_weights(weights.load(_WEIGHTS), model, forest(model), rows), names)


def log_weights(arrays: weights.Arrays, model: str, trees: Forest, rows: Floats) -> Floats:
    """The shape, corrected by the mean of a linear model and of trees."""
    linear = np.einsum("ij,j->i", rows, arrays[f"{model}.linear"][:-1]) + arrays[f"{model}.linear"][-1]
    corrected: Floats = rows[:, 0] + SHAPE_OFFSET + (linear + trees.predict(rows)) / 2
    return corrected


def forest(model: str) -> Forest:
    return weights.forest(_WEIGHTS, model)


@functools.cache
def heads() -> engine.Heads:
    arrays = weights.load(_WEIGHTS)
    return engine.Heads(arrays["heads.keys"], arrays["heads.weights"], float(arrays["heads.base"]))


def _with_gaps(rows: Floats, features: list[str], compared: list[str], names: Groups) -> Floats:
    values = rows[:, [features.index(name) for name in compared]]
    return np.column_stack([rows, values - by_group(np.maximum, values, names)])


def _with_use(rows: Floats, uses: Floats) -> Floats:
    """Adds _IN_USE. That a short word or an unbroken part of the name occurs says less than that another does."""
    size, runs, in_use = rows[:, MEASURED.index("size")], rows[:, MEASURED.index("runs")], (uses > 0).astype(np.float32)
    kinds = (1, uses > 1.2, np.minimum(size, 6), size == 2, uses * (size == 2), runs == 1, rows[:, 0])
    return np.column_stack([rows, *(in_use * kind for kind in kinds)])


def _lead(values: Floats, groups: Groups) -> Floats:
    """How far each value is ahead of the best other one in its group. Groups need not be together."""
    order = np.lexsort((-values, groups))
    ranked, is_first = values[order], np.diff(groups[order], prepend=-1) != 0
    second = np.where(np.append(is_first[1:], True), np.float32(_NO_RIVAL), np.roll(ranked, -1))
    leads = np.empty_like(values)
    leads[order] = ranked - np.where(is_first, second, by_group(np.maximum, ranked, groups[order]))
    return leads
