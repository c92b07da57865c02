"""The LDA model: fitted by tomotopy, and kept as plain arrays that need nothing but the engine."""

from types import ModuleType
from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct

from acrofast._engine import jacobs as engine
from acrofast._engine.text import Languages
from acrofast.base.extras import require

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from acrofast._engine.corpus import Shard

TOPICS = 300
ITERATIONS = 100
# The paper used MALLET and names no settings. These are its default priors: alpha sums to 5 and stays fixed.
_ALPHA, _ETA = 5 / TOPICS, 0.01


class Topics(Struct, frozen=True):
    """How many tokens of each term the last Gibbs sample gave each topic, as a sparse matrix by term."""

    terms: list[str]
    starts: bytes
    topics: bytes
    counts: bytes
    prior: bytes

    def open(self, languages: Languages) -> engine.TopicModel:
        return engine.TopicModel(
            languages,
            self.terms,
            np.frombuffer(self.starts, "<u4").copy(),
            np.frombuffer(self.topics, "<u2").copy(),
            np.frombuffer(self.counts, "<u4").copy(),
            np.frombuffer(self.prior, "<f4").copy(),
        )


def require_tomotopy() -> ModuleType:
    return require("tomotopy", extra="jacobs", purpose="the method 'jacobs'")


def fit_topics(
    shards: "Iterable[Shard]", languages: Languages, *, iterations: int, seed: int, progress: "Callable[[int], None]"
) -> Topics:
    """Samples on one thread: with more, tomotopy's result would depend on how many."""
    model = require_tomotopy().LDAModel(k=TOPICS, min_cf=engine.MIN_COUNT, alpha=_ALPHA, eta=_ETA, seed=seed % 2**31)
    model.optim_interval = 0
    for shard in shards:
        terms, tokens, ends = engine.topic_documents(languages, shard)
        for document in np.split(np.array(terms, object)[tokens], ends)[:-1]:
            model.add_doc(document.tolist())
    for done in range(iterations):
        progress(done)
        model.train(1, workers=1)
    progress(iterations)

    owners, counts = [], []
    for topic in range(TOPICS):
        row = np.rint(np.asarray(model.get_topic_word_dist(topic, normalize=False)) - _ETA)
        owners.append(np.flatnonzero(row))
        counts.append(row[owners[-1]])
    terms, term_ids = list(model.used_vocabs), np.concatenate(owners)
    order = np.argsort(term_ids, kind="stable")
    return Topics(
        terms,
        np.searchsorted(term_ids[order], np.arange(len(terms) + 1)).astype("<u4").tobytes(),
        np.repeat(np.arange(TOPICS), list(map(len, owners)))[order].astype("<u2").tobytes(),
        np.concatenate(counts)[order].astype("<u4").tobytes(),
        np.asarray(model.alpha, "<f4").tobytes(),
    )
