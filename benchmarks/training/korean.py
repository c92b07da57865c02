"""Trains the models that rank Korean names and acronyms: python -m benchmarks.training.korean DATA_FOLDER

Known names were seen by the shipped formation model, so each is described by one that was trained without it.
"""

import argparse
import math
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier

from acrofast import weights
from acrofast._engine import names as engine
from acrofast._engine.align import Formation, FormationModel, lexicon_key
from acrofast.base.groups import by_group
from acrofast.building import names as stage
from acrofast.building.job import Job, Settings
from acrofast.building.proposer import proposer
from acrofast.building.reading import read_corpus
from acrofast.building.runner import Runner
from acrofast.building.session import session
from acrofast.building.topics import fit_topics, topic_vectors
from acrofast.building.vocabulary import count_vocabulary, lexicon, open_linked_shard
from acrofast.building.workspace import Workspace
from acrofast.formats.corpus import Corpus, ReadOptions
from acrofast.languages import BUILT_IN, choose
from acrofast.names import models
from acrofast.toolkit import toolkit
from benchmarks.training import keep_or_drop, listwise, reranker
from benchmarks.training.export import forest_arrays, save
from benchmarks.training.pairs import Pair, bare, measured, training_pairs, without
from benchmarks.training.stated import stated_pairs

FOLDS = 4
# Most true pairs have no label, so a known one stands for this many.
_KNOWN_WEIGHT = 4.0
_DOUBT_PER_NAT = 2.0
_SCREEN_STRIDE = 8
_HEAD_PRIOR_NAMES = 3.0
_RISING = ("cosine", "likeness", "topics", "shared_of", "shared_lift", "shared_mentions", "shape", "screen")

Labels = dict[str, set[str]]
"""Each name's known acronyms, both as `bare` gives them."""


class Known(NamedTuple):
    pairs: list[Pair]
    labels: Labels
    measured: set[str]

    def fold_of(self, name: str) -> int:
        """Names that share an acronym share a fold."""
        return zlib.crc32(min(self.labels.get(bare(name), {name})).encode()) % FOLDS

    def marks(self, names: Iterable[str], acronyms: Iterable[str]) -> NDArray[np.bool_]:
        pairs = zip(names, acronyms, strict=True)
        return np.array([bare(acronym) in self.labels.get(bare(name), ()) for name, acronym in pairs], bool)


class Rows(NamedTuple):
    features: NDArray[np.float32]
    is_right: NDArray[np.bool_]
    names: NDArray[np.int32]
    folds: NDArray[np.int64]

    def where(self, chosen: NDArray[np.bool_]) -> "Rows":
        return Rows(*(column[chosen] for column in self))


def read_known(data: Path) -> Known:
    pairs, tested = training_pairs(data, "ko"), list(measured(data, "ko"))
    pairs += without(stated_pairs(data / "ko" / "all"), [*tested, *(text for pair in pairs for text in pair)])
    labels: Labels = defaultdict(set)
    for pair in pairs:
        labels[bare(pair.phrase)].add(bare(pair.acronym))
    return Known(pairs, dict(labels), set(map(bare, tested)))


def held_out_formations(known: Known) -> list[weights.Arrays]:
    korean, shipped = BUILT_IN["ko"], weights.load("formation-ko")
    folds = [[pair for pair in known.pairs if known.fold_of(pair.phrase) == fold] for fold in range(FOLDS)]
    fitted, examples = [], []
    for fold in folds:
        fitted.append(
            keep_or_drop.fit(korean, [pair for other in folds if other is not fold for pair in other], shipped)
        )
        formation = keep_or_drop.formation_of(korean, fitted[-1])
        examples.append([example for pair in fold if (example := reranker.example_of(formation, pair))])
    return [
        arrays | reranker.fit([example for other in examples if other is not own for example in other])
        for arrays, own in zip(fitted, examples, strict=True)
    ]


def read_job(folder: Path, workspace: Workspace, runner: Runner) -> Job:
    corpus = Corpus(folder, ReadOptions(line_ids=False))
    job = read_corpus(corpus, Settings(languages=choose(["ko", "en"])), workspace, runner, resumable=True).job
    count_vocabulary(job, runner)
    fit_topics(job, runner)
    return job


def fit_heads(job: Job, known: Known) -> weights.Arrays:
    """How much oftener known names have each ending than the corpus's longer words do."""
    flat = engine.Heads(np.zeros(0, np.uint32), np.zeros(0, np.float32), 0)
    words = [word for word, *_ in engine.choose_names(lexicon(job), flat, [], 0, 1, 200_000)]
    names = [name for name in known.labels if len(name) > 2]
    lifts = {"": 0.2}
    for size in (1, 2):
        among_names, among_words = (Counter(text[-size:] for text in texts) for texts in (names, words))
        for ending in among_names.keys() | {ending for ending, count in among_words.items() if count >= 3}:
            expected = (among_words[ending] + 1) * len(names) / len(words)
            # An ending of one or two names would be those names' own feature.
            if among_names[ending] >= 3 or expected * lifts.get(ending[1:], 1) >= 0.5:
                before = lifts.get(ending[1:], lifts[""])
                lifts[ending] = (among_names[ending] + _HEAD_PRIOR_NAMES) / (expected + _HEAD_PRIOR_NAMES / before)
    endings = sorted(filter(None, lifts))
    steps = [math.log(lifts[ending] / lifts.get(ending[1:], lifts[""])) for ending in endings]
    return {
        "heads.keys": np.array([lexicon_key(ending) for ending in endings], np.uint32),
        "heads.weights": np.array(steps, np.float32),
        "heads.base": np.array(math.log(lifts[""]), np.float32),
    }


class Study:
    """A corpus's mined pairs and those of the known names, with their usage."""

    def __init__(self, job: Job, known: Known, heads: weights.Arrays, held_out: list[weights.Arrays]) -> None:
        self.known, self.counts = known, stage.frequencies(job)
        text, english = toolkit(job.settings.languages).text, FormationModel(weights.load("formation-en"))
        self.formations = [Formation(text, [FormationModel(arrays), english]) for arrays in held_out]
        native = engine.Heads(heads["heads.keys"], heads["heads.weights"], float(heads["heads.base"]))
        phrases = [stage.mine_phrases(job, shard, native) for shard in range(len(job.shards))]
        self.mined = [
            name
            for part in range(job.mining_parts)
            for name in stage.choose_names(job, part, native, [blobs[part] for blobs in phrases])
        ]
        listed = [(name, 0, 0.0) for name in {bare(pair.phrase): pair.phrase for pair in known.pairs}.values()]
        blobs = []
        for names in (self.mined, listed):
            folds = [known.fold_of(name) for name, *_ in names]
            for fold, formation in enumerate(self.formations):
                own = [name for name, its in zip(names, folds, strict=True) if its == fold]
                blobs.append(engine.pair_names(proposer(job), formation, own, names is listed))
        self.pairs = engine.NamePairs(lexicon(job), blobs)
        self.usage = engine.Usage(self.pairs, topic_vectors(job))
        shards = (open_linked_shard(job, shard) for shard in range(len(job.shards)))
        scans = [self.pairs.scan(shard, topic_vectors(job), 0) for shard in shards]
        for add in (self.usage.count, self.usage.sample):
            for scan in scans:
                add(scan)
        self.name_of, self.acronym_of, self.is_listed = self.pairs.outline()
        firsts = np.flatnonzero(np.diff(self.name_of, prepend=-1))
        self.folds = np.array([known.fold_of(name) for name in self.pairs.texts(firsts)[0]])[self.name_of]

    def describe(self, is_chosen: NDArray[np.bool_]) -> stage.Described:
        parts = [
            stage.describe(
                self.pairs,
                self.usage,
                np.flatnonzero(is_chosen & (self.folds == fold)),
                self.name_of,
                formation,
                self.counts,
            )
            for fold, formation in enumerate(self.formations)
        ]
        return stage.Described(
            np.concatenate([part.indexes for part in parts]),
            np.concatenate([part.rows for part in parts]),
            [name for part in parts for name in part.names],
            [acronym for part in parts for acronym in part.acronyms],
        )

    def listed_rows(self) -> Rows:
        pairs = self.describe(self.is_listed)
        names = self.name_of[pairs.indexes]
        is_right = self.known.marks(pairs.names, pairs.acronyms)
        return Rows(models.listed_rows(pairs.rows, names), is_right, names, self.folds[pairs.indexes])

    def words_rows(self) -> Rows:
        parts = []
        for fold, formation in enumerate(self.formations):
            own = list(
                dict.fromkeys(pair.phrase for pair in self.known.pairs if self.known.fold_of(pair.phrase) == fold)
            )
            shapes = engine.Shapes(formation, self.counts, own, [], np.zeros(len(own), np.intp), models.SHAPES_WEIGHED)
            rows, names, _ = shapes.describe()
            acronyms = [acronym for acronym, *_ in shapes.written(np.arange(len(rows)))]
            is_right = self.known.marks((own[name] for name in names), acronyms)
            parts.append((models.words_rows(rows, names), is_right, names * FOLDS + fold, np.full(len(rows), fold)))
        return Rows(*map(np.concatenate, zip(*parts, strict=True)))


def directions(features: list[str]) -> list[int]:
    """More likeness never speaks against a pair. The shape is in a listwise score already, and trees may temper it."""
    return [int(any(part in name for part in _RISING)) - (name == "cost") for name in features]


def fit_listwise(rows: Rows, features: list[str], model: str, trees: int) -> weights.Arrays:
    free = [
        0 if name.startswith("shape") or name == "cost" else up
        for name, up in zip(features, directions(features), strict=True)
    ]
    boosted = listwise.boost(*rows[:3], free, trees=trees, depth=4, rate=0.12)
    return forest_arrays(boosted, model) | {f"{model}.linear": listwise.fit_linear(*rows[:3])}


def report_listwise(rows: Rows, features: list[str], model: str, trees: int) -> None:
    tested = rows.where(rows.folds == 0)
    arrays = fit_listwise(rows.where(rows.folds != 0), features, model, trees)
    corrected = models.log_weights(arrays, model, weights.forest_of(arrays, model), tested.features)
    for label, scores in (("shape", tested.features[:, 0] + models.SHAPE_OFFSET), (model, corrected)):
        chances = models.shares(scores, tested.names)
        is_first = chances == by_group(np.maximum, chances, tested.names)
        print(f"{label}, on a fold: first is right for {tested.is_right[is_first].mean():.3f}", end="")
        print(f" of {is_first.sum()}, at a mean score of {chances[is_first].mean():.3f}")


def fit_trees(rows: NDArray[np.float32], is_right: Any, weight: Any, features: list[str], trees: int) -> Any:
    model = HistGradientBoostingClassifier(
        learning_rate=12 / trees,
        max_iter=trees,
        max_depth=4,
        min_samples_leaf=30,
        l2_regularization=30,
        max_features=0.3,
        max_bins=48,
        monotonic_cst=directions(features),
        early_stopping=False,
        random_state=0,
    )
    return model.fit(rows, is_right, sample_weight=weight)


def fit_mined(study: Study) -> weights.Arrays:
    """No pair is trained on whose name or acronym results are measured on."""
    known, mined = study.known, np.flatnonzero(~study.is_listed)
    names, acronyms = study.pairs.texts(mined)
    bare_names = {name: bare(name) for name in set(names)}
    is_right, is_usable = np.zeros((2, len(study.name_of)), bool)
    pairs = [(bare_names[name], acronym) for name, acronym in zip(names, acronyms, strict=True)]
    is_right[mined] = [acronym in known.labels.get(name, ()) for name, acronym in pairs]
    is_usable[mined] = [known.measured.isdisjoint(pair) for pair in pairs]

    usage = study.usage.describe_usage(mined)
    is_drawn = (is_usable & (is_right | (np.arange(len(is_right)) % _SCREEN_STRIDE == 0)))[mined]
    drawn = is_right[mined][is_drawn]
    weight = np.where(drawn, _KNOWN_WEIGHT, _SCREEN_STRIDE)
    arrays = forest_arrays(fit_trees(usage[is_drawn], drawn, weight, engine.USAGE_FEATURES, 50), "screen")
    screen = np.full(len(is_right), -np.inf, np.float32)
    screen[mined] = weights.forest_of(arrays, "screen").predict(usage)

    described = study.describe(screen > stage.SCREEN_LOG_ODDS)
    at = described.indexes
    rows = models.mined_rows(described.rows, screen[at], study.name_of[at], study.acronym_of[at])[is_usable[at]]
    at = at[is_usable[at]]
    print(f"{len(study.mined):,} names, {len(mined):,} pairs, {is_right.sum()} known;", end=" ")
    print(f"the screen keeps {len(at):,} and {is_right[at].sum()}")
    # A pair without a label is wrong only as far as a first model finds it unlike the known ones. But an acronym that
    # is used often would likely have been stated somewhere, so there a missing label says more.
    doubt = 1 + _DOUBT_PER_NAT * np.maximum(rows[:, models.MEASURED.index("mention_documents")] - 3, 0)
    weight = np.where(is_right[at], _KNOWN_WEIGHT, doubt)
    first = fit_trees(rows, is_right[at], weight, models.MINED_FEATURES, 60).predict_proba(rows)[:, 1]
    weight = np.where(is_right[at], _KNOWN_WEIGHT, doubt - first)
    return arrays | forest_arrays(fit_trees(rows, is_right[at], weight, models.MINED_FEATURES, 150), "mined")


def train(job: Job, known: Known, held_out: list[weights.Arrays]) -> weights.Arrays:
    arrays = fit_heads(job, known)
    study = Study(job, known, arrays, held_out)
    for model, rows, features, trees in (
        ("words", study.words_rows(), models.WORDS_FEATURES, 80),
        ("listed", study.listed_rows(), models.LISTED_FEATURES, 150),
    ):
        report_listwise(rows, features, model, trees)
        arrays |= fit_listwise(rows, features, model, trees)
    return arrays | fit_mined(study)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    known = read_known(data)
    with session() as (workspace, runner):
        save("ranker-ko", train(read_job(data / "ko" / "blind", workspace, runner), known, held_out_formations(known)))


if __name__ == "__main__":
    main()
