"""A TF-IDF classifier for each acronym, trained on the corpus's own definitions, after Adeft."""

import re
from collections import defaultdict
from collections.abc import Iterable

from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline

from acrofast.extraction import extract_many
from acrofast.toolkit import built_in
from benchmarks.training.corpora import singular

REACH = 500
_PASSAGES_PER_DOCUMENT, _PASSAGES_PER_SENSE = 4, 80


def passage(text: str, at: int) -> str:
    return text[max(0, at - REACH) : at + REACH]


def train(texts: list[str], acronyms: Iterable[str]) -> dict[str, Pipeline]:
    wanted = set(acronyms)
    passages: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    spellings: dict[str, str] = {}
    for text, definitions in zip(texts, extract_many(texts), strict=True):
        for acronym, expansion in {singular(one.acronym): one.expansion for one in definitions}.items():
            if acronym not in wanted:
                continue
            known = passages[acronym][spellings.setdefault(built_in().text.sense_key(expansion), expansion)]
            if len(known) < _PASSAGES_PER_SENSE:
                places = [found.start() for found in re.finditer(rf"{re.escape(acronym)}s?\b", text)]
                known += (passage(text, at) for at in places[:: len(places) // _PASSAGES_PER_DOCUMENT + 1])
    return {acronym: _fit(senses) for acronym, senses in passages.items() if any(senses.values())}


def _fit(senses: dict[str, list[str]]) -> Pipeline:
    examples = [(text, expansion) for expansion, texts in senses.items() for text in texts]
    texts, labels = zip(*examples, strict=True)
    classifier = LogisticRegression(C=100, max_iter=30, tol=1e-2) if len(set(labels)) > 1 else DummyClassifier()
    return make_pipeline(TfidfVectorizer(sublinear_tf=True, stop_words="english"), classifier).fit(texts, labels)


def predict(classifiers: dict[str, Pipeline], mentions: list[tuple[str, str]]) -> list[str]:
    """The expansion for each acronym and passage, with one call to each classifier."""
    by_acronym = defaultdict(list)
    for index, (acronym, _) in enumerate(mentions):
        by_acronym[acronym].append(index)
    answers = [""] * len(mentions)
    for acronym in by_acronym.keys() & classifiers.keys():
        indexes = by_acronym[acronym]
        for index, answer in zip(
            indexes, classifiers[acronym].predict([mentions[at][1] for at in indexes]), strict=True
        ):
            answers[index] = str(answer)
    return answers
