"""Sections 5.3.1 and 5.3.3: the training examples, and a linear SVM with Platt scaling."""

from collections import defaultdict

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

from acrofast._engine.text import Languages
from acrofast.papers.jacobs.candidates import ACRONYM, NGRAM, Candidates, Rows
from acrofast.papers.jacobs.features import Matrix

PLATT_FOLDS = 5

Labels = NDArray[np.bool_]


class Classifier(Struct, frozen=True):
    """The SVM and its sigmoid, as one linear function of the raw features."""

    weights: NDArray[np.float64]
    bias: float

    def probabilities(self, features: Matrix) -> NDArray[np.float64]:
        return np.asarray(expit(features @ self.weights + self.bias))


def draw_examples(candidates: Candidates, languages: Languages, seed: int) -> tuple[Rows, Labels]:
    """The positives, and for each a random other candidate of its acronym, while the acronym has one left."""
    listed = defaultdict(set)
    for pair in candidates.gold_counts:
        listed[languages.acronym_key(pair.acronym)].add(languages.sense_key(pair.expansion))
    random, rows_of = np.random.default_rng(seed), candidates.rows_by_acronym()
    negatives: list[int] = []
    for acronym, wanted in zip(
        *np.unique(candidates.pairs[candidates.positives, ACRONYM], return_counts=True), strict=True
    ):
        enough = len(negatives) + wanted
        for row in random.permutation(rows_of[acronym]):
            # Another spelling of a gold sense is not a wrong answer.
            sense = languages.sense_key(candidates.ngrams[candidates.pairs[row, NGRAM]])
            if sense not in listed[candidates.acronyms[acronym]] and row not in candidates.positives:
                negatives.append(row)
            if len(negatives) == enough:
                break
    rows = np.concatenate([candidates.positives, np.array(negatives, np.intp)])
    return rows, np.arange(len(rows)) < len(candidates.positives)


def new_svm() -> Pipeline:
    """With the defaults of Weka's SMO, which the paper used: features scaled to [0, 1], and C = 1."""
    return make_pipeline(MinMaxScaler(), SVC(kernel="linear", C=1.0))


def held_out_margins(features: Matrix, labels: Labels, *, folds: int, seed: int) -> NDArray[np.float64]:
    splits = StratifiedKFold(folds, shuffle=True, random_state=seed % 2**32)
    return np.asarray(cross_val_predict(new_svm(), features, labels, cv=splits, method="decision_function"))


def train(features: Matrix, labels: Labels, seed: int) -> Classifier:
    scaler, svm = new_svm().fit(features, labels)
    slope, offset = _platt(held_out_margins(features, labels, folds=PLATT_FOLDS, seed=seed), labels)
    weights = svm.coef_[0]
    return Classifier(
        slope * weights * scaler.scale_, slope * float(weights @ scaler.min_ + svm.intercept_[0]) + offset
    )


def _platt(margins: NDArray[np.float64], labels: Labels) -> tuple[float, float]:
    """Platt's targets stop short of 0 and 1. Each example counts towards both classes, in that proportion."""
    positives, negatives = np.count_nonzero(labels), np.count_nonzero(~labels)
    targets = np.where(labels, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    sigmoid = LogisticRegression(C=1e6).fit(
        np.tile(margins, 2)[:, None], np.repeat([1, 0], len(margins)), np.concatenate([targets, 1 - targets])
    )
    return float(sigmoid.coef_[0, 0]), float(sigmoid.intercept_[0])
