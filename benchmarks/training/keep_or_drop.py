"""Fits the keep-or-drop model to known pairs by hard EM: align them, fit the choices made, and align again."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from acrofast import weights
from acrofast._engine.align import NAT, STATES, Formation, FormationModel
from acrofast._engine.text import Languages
from acrofast.languages import Language
from benchmarks.training.pairs import Pair

# For each state: the state after keeping a unit, the state after dropping it, and a first guess at the log-odds.
MACHINES = {
    "letter": (
        (2, 1, 2),  # the start of a word
        (5, 1, -3),  # all dropped
        (4, 3, -1),  # the initial just kept
        (5, 3, -3),  # a start kept, then a gap
        (4, 3, 0),  # a longer start, still running
        (6, 7, -1),  # an inner letter just kept
        (6, 7, -1),  # an inner run
        (5, 7, -3),  # an inner letter kept, then a gap
    ),
    "syllable": (
        (1, 0, 0),  # nothing kept
        (4, 2, 0.5),  # the first syllable just kept
        (3, 2, -1),  # one syllable kept, then a gap
        (4, 6, 0.5),  # a later run of one
        (5, 7, 0.5),  # a run of two
        (5, 7, 0.5),  # a longer run
        (3, 6, -1),  # a gap after a single syllable
        (3, 7, -1),  # a gap after a run
    ),
}
# A feature has one weight for all states and a correction for each, which this holds closer to zero.
STATE_SCALE = 0.8
INVERSE_PENALTY = 0.3
FEWEST_USES = 3


def formation_of(language: Language, arrays: weights.Arrays) -> Formation:
    return Formation(Languages([language]), [FormationModel(arrays)])


def untrained(language: Language, lexicon: weights.Arrays) -> weights.Arrays:
    after_keep, after_drop, log_odds = np.array(MACHINES[language.unit]).T
    return lexicon | {
        "after_keep": after_keep.astype(np.uint8),
        "after_drop": after_drop.astype(np.uint8),
        "bias": (log_odds * NAT).astype(np.int16),
        "features": np.zeros(0, np.uint32),
        "weights": np.zeros((0, STATES), np.int16),
        "usual_max_cost": np.array(0, np.float32),
        "final_letters": np.zeros(0, np.uint32),
        "final_form_from": np.zeros(0, np.uint8),
        "shape_features": np.zeros(0, np.uint32),
        "shape_weights": np.zeros(0, np.int16),
        "cost_weight": np.array(1, np.float32),
        "unlisted": np.array(0, np.float32),
        "syllable_share": np.array(0, np.float32),
        "word_share": np.array(0, np.float32),
    }


def fit(language: Language, pairs: Sequence[Pair], arrays: weights.Arrays) -> weights.Arrays:
    """One round: new weights from the alignments that `arrays` gives."""
    formation = formation_of(language, arrays)
    return arrays | _fit_decisions([row for pair in pairs for row in formation.decisions(*pair)])


def _fit_decisions(decisions: Sequence[tuple[list[int], int, bool]]) -> weights.Arrays:
    features, states, taken = zip(*decisions, strict=True)
    rows = np.repeat(np.arange(len(features)), [len(keys) for keys in features])
    keys, columns, uses = np.unique(np.concatenate(features), return_inverse=True, return_counts=True)
    common = uses >= FEWEST_USES
    rows, columns = rows[common[columns]], (np.cumsum(common) - 1)[columns[common[columns]]]
    keys = keys[common]
    # The last column is in every row: it is the bias.
    rows = np.concatenate([rows, np.arange(len(features))])
    columns = np.concatenate([columns, np.full(len(features), len(keys))])
    used, by_state = np.unique(columns * STATES + np.array(states)[rows], return_inverse=True)
    shared = sparse.csr_matrix((np.ones(len(rows)), (rows, columns)))
    corrections = sparse.csr_matrix((np.full(len(rows), STATE_SCALE), (rows, by_state)))
    regression = LogisticRegression(
        C=INVERSE_PENALTY, solver="liblinear", dual=True, tol=0.05, fit_intercept=False, random_state=0
    )
    fitted = regression.fit(sparse.hstack([shared, corrections], format="csr"), taken).coef_[0]
    table = np.repeat(fitted[: len(keys) + 1], STATES)
    table[used] += STATE_SCALE * fitted[len(keys) + 1 :]
    fixed = np.round(table * NAT).astype(np.int16).reshape(-1, STATES)
    matters = np.abs(fixed[:-1]).max(axis=1) >= NAT // 32
    return {"features": keys[matters].astype(np.uint32), "weights": fixed[:-1][matters], "bias": fixed[-1]}
