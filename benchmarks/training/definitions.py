"""Trains the definition reader: python -m benchmarks.training.definitions DATA_FOLDER

The candidates of one place in a text compete, with each other and with "none", in a softmax. Labels come from

- the ab3p abstracts, where every definition is marked;
- places in a corpus that state a pair of its gold-train list;
- decoys: the same documents with their short forms swapped, where any match is chance.
"""

import itertools
import json
import random
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from acrofast import weights
from acrofast._engine.definitions import FEATURES, DefinitionModel
from acrofast.languages import BUILT_IN
from acrofast.results import Definition
from acrofast.toolkit import built_in
from benchmarks.training import export
from benchmarks.training.definition_priors import FIRM, priors
from benchmarks.training.pairs import SETS, bare, json_lines, training_pairs

Floats = NDArray[np.float64]
Document = dict[str, Any]

ROUNDS = 2  # letters are matched with the weights, so candidates are collected again after a fit
PULL = 2.0  # towards the priors
# Decoys against real false matches: English ones are related to their text, so commoner than chance, while a Korean
# decoy often draws another form of the very same name.
CAUTION = {"en": 2.0, "he": 1.0, "ko": 0.5}
EVERY = {"en": 16, "he": 3, "ko": 4}  # one document in so many is read
CORPUS_WEIGHT = {"en": 0.3, "he": 0.3, "ko": 0.3}  # of a place in a corpus, against one in the abstracts
SHORT_FORMS = {
    "en": re.compile(r"\b[A-Z]{2,6}\b"),
    "he": re.compile(r"(?<![א-ת])[א-ת]{1,5}[\"״][א-ת](?![א-ת])"),
    "ko": re.compile(r"(?<=\()[가-힣]{2,8}(?=\))|(?<=이하 )[가-힣]{2,8}(?=\))|(?<=이하 ['‘\"“])[가-힣]{2,8}"),
}
REVIEW = np.arange(len(FEATURES)) >= FEATURES.index("Reviewed")


@dataclass
class Places:
    """Labelled candidates of one language. Those of a place stand together."""

    features: list[NDArray[np.float32]] = field(default_factory=list)
    loose: list[bool] = field(default_factory=list)
    right: list[bool] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)

    def add(self, place: "Place", right: Sequence[bool], weight: float) -> None:
        self.features.append(place.features)
        self.loose += [row % 2 == 1 for row in place.rows]
        self.right += right
        self.sizes.append(len(right))
        self.weights.append(weight)


@dataclass
class Place:
    pairs: list[tuple[str, str]]
    rows: list[int]
    features: NDArray[np.float32]


@dataclass
class Corpus:
    texts: list[str]
    decoys: list[str]
    gold: set[tuple[str, str]]


def model_with(arrays: weights.Arrays) -> DefinitionModel:
    return built_in().definitions_with(arrays)


def places_in(model: DefinitionModel, text: str, code: str) -> Iterator[Place]:
    examples, flat = model.examples(text)
    features, start = flat.reshape(-1, len(FEATURES)), 0
    for _, group in itertools.groupby(examples, key=lambda example: example[0]):
        _, acronyms, expansions, rows = zip(*group, strict=True)
        if {row // 2 for row in rows} == {list(BUILT_IN).index(code)}:
            yield Place(list(zip(acronyms, expansions, strict=True)), list(rows), features[start : start + len(rows)])
        start += len(rows)


def pair_key(acronym: str, expansion: str) -> tuple[str, str]:
    return bare(acronym), built_in().text.sense_key(expansion)


def swapped(text: str, code: str, generator: random.Random) -> str:
    forms = SHORT_FORMS[code].findall(text)
    return SHORT_FORMS[code].sub(lambda _: generator.choice(forms), text)


def load_corpus(data: Path, code: str) -> Corpus:
    texts = []
    for path in sorted((data / SETS[code][0] / "all").glob("*.jsonl")):
        with path.open("rb") as lines:
            texts += [json.loads(line)["text"] for line in itertools.islice(lines, 0, None, EVERY[code])]
    generator = random.Random(0)
    # The abstracts' pairs stay out, so that a fold that is held out is not learned from here.
    marked = {pair_key(p["acronym"], p["expansion"]) for text in load_abstracts(data) for p in text["definitions"]}
    gold = {pair_key(pair.acronym, pair.phrase) for pair in training_pairs(data, code)} - marked
    return Corpus(texts, [swapped(text, code, generator) for text in texts], gold)


def load_abstracts(data: Path) -> list[Document]:
    return list(json_lines(data / "local" / "ab3p.jsonl"))


def label_abstracts(model: DefinitionModel, abstracts: Iterable[Document], places: Places) -> None:
    for abstract in abstracts:
        gold = {(p["acronym"].lower(), " ".join(p["expansion"].lower().split())) for p in abstract["definitions"]}
        for place in places_in(model, abstract["text"], "en"):
            places.add(place, [(short.lower(), long.lower()) in gold for short, long in place.pairs], 1.0)


def label_corpus(model: DefinitionModel, corpus: Corpus, code: str, places: Places) -> None:
    stated: set[tuple[str, str]] = set()
    counted: set[tuple[str, str, int]] = set()
    accepted: set[tuple[str, str]] = set()
    for text in corpus.texts:
        found = model.extract(text, Definition)
        accepted.update(pair_key(one.acronym, one.expansion) for one in found if _code_of(one.acronym) == code)
        for place in places_in(model, text, code):
            keys = [pair_key(*pair) for pair in place.pairs]
            stated.update(keys)
            right = [key in corpus.gold for key in keys]
            # A pair counts once for each kind of site, or a few ministries would be all the data.
            if any(right) and (once := (*keys[right.index(True)], _kind(place))) not in counted:
                counted.add(once)
                places.add(place, right, CORPUS_WEIGHT[code])
    # The gold list has only some of the corpus's definitions, so the decoys count in proportion.
    decoy_weight = CORPUS_WEIGHT[code] * min(1.0, CAUTION[code] * len(stated & corpus.gold) / len(accepted))
    for decoy in corpus.decoys:
        for place in places_in(model, decoy, code):
            if stated.isdisjoint(keys := [pair_key(*pair) for pair in place.pairs]):
                stated.update(keys)
                places.add(place, [False] * len(keys), decoy_weight)


def _code_of(acronym: str) -> str | None:
    return built_in().text.code_of(acronym)


def _kind(place: Place) -> int:
    return hash(tuple(np.flatnonzero(place.features[0, : FEATURES.index("Quoted")])))


def fit(places: Places, prior: Floats, *, review: bool) -> Floats:
    """The two rows of weights. With `review`, those of the second look; otherwise those of the first."""
    features = np.concatenate(places.features).astype(float)
    loose, right = np.array(places.loose), np.array(places.right)
    place = np.repeat(np.arange(len(places.sizes)), places.sizes)
    if review:
        kept = features[:, FEATURES.index("Reviewed")] > 0
        features, loose, right, place = features[kept], loose[kept], right[kept], place[kept]
    columns = REVIEW if review else ~REVIEW
    features = features[:, columns]
    start = np.where(loose, features @ prior[1, columns], features @ prior[0, columns])
    # Loose sites share every change, and have some of their own.
    freedom = np.outer([1, 0.5], np.where(np.isin(FEATURES, FIRM), 0.4, 1)[columns])
    design = np.hstack([features, features * loose[:, None]]) * freedom.ravel()
    shared, own = (
        _minimise(design, start, _softmax_loss(place, right, np.array(places.weights))).reshape(2, -1) * freedom
    )
    fitted = np.zeros_like(prior)
    fitted[:, columns] = prior[:, columns] + [shared, shared + own]
    return fitted


def _softmax_loss(place: NDArray[Any], right: NDArray[Any], weight: Floats) -> Callable[[Floats], tuple[float, Floats]]:
    has_right = np.bincount(place, right, len(weight)) > 0

    def loss(scores: Floats) -> tuple[float, Floats]:
        odds = np.exp(np.clip(scores, -40, 40))
        total = 1 + np.bincount(place, odds, len(weight))
        wanted = np.where(has_right, np.bincount(place, odds * right, len(weight)), 1)
        slopes = weight[place] * odds * (1 / total[place] - right / wanted[place])
        return float(weight @ np.log(total / wanted)), slopes

    return loss


def _minimise(design: Floats, start: Floats, loss: Callable[[Floats], tuple[float, Floats]]) -> Floats:
    def objective(change: Floats) -> tuple[float, Floats]:
        value, slopes = loss(start + design @ change)
        return value + PULL * float(change @ change) / 2, slopes @ design + PULL * change

    return np.asarray(minimize(objective, np.zeros(design.shape[1]), jac=True, method="L-BFGS-B").x)


def train(code: str, corpus: Corpus, abstracts: Sequence[Document] = ()) -> NDArray[np.float32]:
    prior = priors()[code]
    rows = prior
    for review in [False] * ROUNDS + [True]:
        model, places = model_with(priors() | {code: rows}), Places()
        label_abstracts(model, abstracts, places)
        label_corpus(model, corpus, code, places)
        rows = np.where(review == REVIEW, fit(places, prior, review=review), rows)
    return rows.astype(np.float32)


def held_out(data: Path, folds: int = 5) -> Iterator[tuple[DefinitionModel, list[Document]]]:
    """For each fold of the abstracts, a reader that was trained without it, and the fold."""
    abstracts, corpus = load_abstracts(data), load_corpus(data, "en")
    for fold in range(folds):
        others = [abstract for index, abstract in enumerate(abstracts) if index % folds != fold]
        yield model_with(priors() | {"en": train("en", corpus, others)}), abstracts[fold::folds]


def main(data: Path) -> None:
    abstracts = load_abstracts(data)
    arrays = {code: train(code, load_corpus(data, code), abstracts if code == "en" else ()) for code in BUILT_IN}
    export.save("definitions", arrays)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
