"""Trains a language's ranker: python -m benchmarks.training.ranker DATA_FOLDER en|he

The candidates depend on the shipped prior, so `--prior` fits that first, from four times as many of them.
"""

import argparse
import contextlib
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from acrofast import weights
from acrofast._engine import building as engine
from acrofast.base.groups import by_group, starts_of
from acrofast.building import ranking
from acrofast.building.evidence import open_evidence
from acrofast.building.job import Job, Settings
from acrofast.building.pipeline import gather
from acrofast.building.proposer import proposer
from acrofast.building.reading import read_corpus
from acrofast.building.session import session
from acrofast.formats.corpus import Corpus, ReadOptions
from acrofast.languages import choose
from acrofast.toolkit import built_in
from benchmarks.scoring import is_among
from benchmarks.training.corpora import CORPORA, TrainingCorpus, unusable
from benchmarks.training.export import coarsened, forest_arrays, save
from benchmarks.training.pairs import bare

_PRIOR_BREADTH = 4.0
# Acronyms without a label are many and alike, so only one in this many is used, with that much more weight.
_UNLABELLED_STRIDE = 4
# How much an acronym counts a second time, without its right candidates: many expansions are nowhere in a corpus.
_ABSENT_WEIGHT = 0.1
_SUREST_SHARE = 0.2


class Rows(NamedTuple):
    features: NDArray[np.float32]
    is_right: NDArray[np.bool_]
    weights: NDArray[np.float32]
    groups: NDArray[np.int64]
    """The same for the candidates of one acronym in one corpus."""
    folds: NDArray[np.int64]
    """The same for one acronym in every corpus."""

    @classmethod
    def join(cls, parts: list["Rows"]) -> "Rows":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, chosen: NDArray[np.intp] | NDArray[np.bool_]) -> "Rows":
        return Rows(*(column[chosen] for column in self))


class Part(NamedTuple):
    """The labelled candidates of one part of a build."""

    job: Job
    number: int
    indexes: NDArray[np.intp]
    rows: Rows


@contextlib.contextmanager
def gathered(corpus: TrainingCorpus, breadth: float) -> Iterator[Job]:
    settings = Settings(languages=choose(None), breadth=breadth)
    with session() as (workspace, runner):
        texts = Corpus.from_texts(corpus.texts, ReadOptions())
        job = read_corpus(texts, settings, workspace, runner, resumable=False).job
        gather(job, runner)
        yield job


def labelled_parts(job: Job, corpus: TrainingCorpus, code: str, measured: set[str]) -> Iterator[Part]:
    for number in range(proposer(job).parts):
        evidence = open_evidence(job, number)
        candidates = ranking.describe(evidence)
        keys = evidence.acronyms()
        hashes = {key: zlib.crc32(bare(key).encode()) for key in set(keys)}
        unlabelled = corpus.unlabelled_weight * _UNLABELLED_STRIDE
        weight_of = {
            key: corpus.weight * (1 if key in corpus.labels else unlabelled * (hashed // 16 % _UNLABELLED_STRIDE == 0))
            for key, hashed in hashes.items()
            if bare(key) not in measured and built_in().text.code_of(key) == code
        }
        indexes = np.flatnonzero([weight_of.get(key, 0) for key in keys])
        evidence.describe_finely(indexes)
        pairs = evidence.finalists()
        rows = Rows(
            candidates.rows[indexes],
            np.array([is_among(expansion, corpus.labels.get(key, ())) for key, expansion in pairs], bool),
            np.array([weight_of[key] for key, _ in pairs], np.float32),
            np.array([zlib.crc32(corpus.name.encode()) << 31 ^ zlib.crc32(key.encode()) for key, _ in pairs], np.int64),
            np.array([hashes[key] % 2 for key, _ in pairs], np.int64),
        )
        yield Part(job, number, indexes, rows)


def fit_prior(rows: Rows) -> weights.Arrays:
    """Weights under which an acronym's right candidates win a softmax over all of its candidates."""
    rows = rows.where(rows.features[:, ranking.QUICK_FEATURES.index("origin")] == engine.FREQUENT_ORIGIN)
    rows = rows.where(by_group(np.logical_or, rows.is_right, rows.groups))
    cues = rows.features[:, [ranking.QUICK_FEATURES.index(f"cue_{cue}") for cue in engine.CUES]].astype(np.float64)
    target = rows.is_right / by_group(np.add, rows.is_right.astype(float), rows.groups)

    def loss(prior: NDArray) -> tuple[float, NDArray]:
        scores = cues @ prior
        odds = np.exp(scores - by_group(np.maximum, scores, rows.groups))
        chances = odds / by_group(np.add, odds, rows.groups)
        value = -(rows.weights * target) @ np.log(chances + 1e-30) + prior @ prior
        return value, (rows.weights * (chances - target)) @ cues + 2 * prior

    prior = minimize(loss, np.zeros(cues.shape[1]), jac=True, method="L-BFGS-B").x
    scores = cues @ np.where(np.array(engine.CUES) == "beside", 0, prior)
    best_right = np.maximum.reduceat(np.where(rows.is_right, scores, -np.inf), starts_of(rows.groups))
    floor = np.quantile(best_right, 0.02)
    print("prior:", dict(zip(engine.CUES, prior.round(2).tolist(), strict=True)), f"floor {floor:.2f}")
    return {"prior.weights": prior.astype(np.float32), "prior.floor": np.array(floor, np.float32)}


def fit_trees(rows: Rows, names: list[str], *, trees: int, depth: int, rate: float) -> HistGradientBoostingClassifier:
    # More likeness never speaks against a pair; saying so keeps the trees from learning one corpus's quirks.
    rising = ("cosine", "likeness", "topics", "nearest", "quick", "shared_of", "close_", "cue_cost_gap", "cost_gap")
    directions = [1 if any(part in name for part in rising) else -name.endswith("cost") for name in names]
    model = HistGradientBoostingClassifier(
        learning_rate=rate,
        max_iter=trees,
        max_depth=depth,
        max_leaf_nodes=2**depth,
        min_samples_leaf=30,
        l2_regularization=10,
        max_features=0.3,
        max_bins=63,
        monotonic_cst=directions,
        early_stopping=False,
        random_state=0,
    )
    return model.fit(coarsened(rows.features), rows.is_right, sample_weight=rows.weights)


def thinned(rows: Rows) -> Rows:
    """A third of the wrong candidates that are far behind, with three times the weight."""
    is_easy = ~rows.is_right & (rows.features[:, ranking.QUICK_FEATURES.index("prior_gap")] < -3)
    rows = rows._replace(weights=np.where(is_easy, 3 * rows.weights, rows.weights))
    return rows.where(~is_easy | (np.arange(len(is_easy)) % 3 == 0))


def fit_quick(rows: Rows) -> HistGradientBoostingClassifier:
    return fit_trees(thinned(rows), ranking.QUICK_FEATURES, trees=80, depth=5, rate=0.2)


def fit_both(rows: Rows) -> weights.Arrays:
    trees = fit_trees(rows, ranking.FULL_FEATURES, trees=150, depth=5, rate=0.06)
    lowest, highest = np.quantile(rows.features, [0.001, 0.999], axis=0).astype(np.float32)
    values = rows.features.clip(lowest, highest)
    mean, spread = values.mean(axis=0), values.std(axis=0) + 1e-3
    linear = LogisticRegression(C=0.02, max_iter=300).fit((values - mean) / spread, rows.is_right, rows.weights)
    slopes = linear.coef_[0] / spread
    parts = {"weights": slopes, "bias": linear.intercept_[0] - slopes @ mean, "lowest": lowest, "highest": highest}
    arrays = {f"linear.{name}": np.asarray(part, np.float32) for name, part in parts.items()}
    return arrays | forest_arrays(trees, "full") | {"labelled_share": np.array(1, np.float32)}


def fit_full(rows: Rows) -> weights.Arrays:
    """No list has every right pair. Among the surest pairs nearly all are right, so the share of those that have a
    label estimates how many right pairs have one."""
    chances = np.empty(len(rows.folds), np.float32)
    for fold in (0, 1):
        arrays, tested = fit_both(rows.where(rows.folds != fold)), rows.features[rows.folds == fold]
        chances[rows.folds == fold] = ranking.full_probabilities(arrays, weights.forest_of(arrays, "full"), tested)
    report("full", rows, chances)
    surest = np.argsort(-chances)[: int(_SUREST_SHARE * rows.is_right.sum())]
    labelled_share = np.average(rows.is_right[surest], weights=rows.weights[surest])
    print(f"{labelled_share:.3f} of the surest pairs have a label")
    return fit_both(rows) | {"labelled_share": np.array(labelled_share, np.float32)}


def finalist_rows(part: Part, models: list[HistGradientBoostingClassifier]) -> Iterator[Rows]:
    """Each acronym's finalists by the quick model that never saw it; then again with the right ones taken away."""
    evidence = open_evidence(part.job, part.number)
    all_acronyms = np.cumsum(np.diff(part.rows.groups, prepend=-1) != 0).astype(np.int32)
    has_right = by_group(np.logical_or, part.rows.is_right, part.rows.groups)
    for kept, weight in (
        (np.arange(len(has_right)), 1),
        (np.flatnonzero(has_right & ~part.rows.is_right), _ABSENT_WEIGHT),
    ):
        if not len(kept):
            continue
        rows = part.rows.where(kept)
        candidates = ranking.Candidates(rows.features.copy(), all_acronyms[kept])
        candidates.compare()
        quick = np.choose(rows.folds, [model.decision_function(candidates.rows) for model in models]).astype(np.float32)
        chosen = ranking.choose_finalists(candidates, quick)
        fine = evidence.describe_finely(part.indexes[kept[chosen]])
        features = ranking.describe_finalists(candidates, quick, chosen, *fine).rows
        rows = rows.where(chosen)
        yield rows._replace(features=features, weights=rows.weights * weight, groups=rows.groups ^ (weight != 1))


def report(name: str, rows: Rows, chances: NDArray) -> None:
    is_first = chances == by_group(np.maximum, chances, rows.groups)
    reachable = is_first & by_group(np.logical_or, rows.is_right, rows.groups)
    loss = -np.average(np.log(np.where(rows.is_right, chances, 1 - chances) + 1e-9), weights=rows.weights)
    print(f"{name}: {len(rows.groups):,} rows, loss {loss:.4f};", end=" ")
    print(f"first is right for {rows.is_right[reachable].mean():.3f} of {reachable.sum():,} with a right candidate")


def train(data: Path, code: str, *, prior_only: bool) -> None:
    measured, arrays = unusable(data, code), dict(weights.load(f"ranker-{code}"))
    with contextlib.ExitStack() as stack:
        parts: list[Part] = []
        for corpus in CORPORA[code](data):
            job = stack.enter_context(gathered(corpus, _PRIOR_BREADTH if prior_only else 1))
            parts += (part for part in labelled_parts(job, corpus, code, measured) if len(part.indexes))
        rows = Rows.join([part.rows for part in parts])
        if prior_only:
            return save(f"ranker-{code}", arrays | fit_prior(rows))
        held_out = [fit_quick(rows.where(rows.folds != fold)) for fold in (0, 1)]
        report("quick", rows, np.choose(rows.folds, [model.predict_proba(rows.features)[:, 1] for model in held_out]))
        finalists = Rows.join([some for part in parts for some in finalist_rows(part, held_out)])
    return save(f"ranker-{code}", arrays | forest_arrays(fit_quick(rows), "quick") | fit_full(finalists))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("language", choices=CORPORA)
    parser.add_argument("--prior", action="store_true", help="fit the prior first")
    arguments = parser.parse_args()
    for prior_only in (True, False) if arguments.prior else (False,):
        train(arguments.data, arguments.language, prior_only=prior_only)


if __name__ == "__main__":
    main()
