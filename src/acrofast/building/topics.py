"""Stage 3: a topic vector for each context word, by truncated SVD of a sample of passages."""

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from acrofast._engine import corpus as engine
from acrofast._engine.building import TOPICS
from acrofast.building.job import Job
from acrofast.building.reading import open_shard
from acrofast.building.runner import Runner
from acrofast.building.shared import shared
from acrofast.building.vocabulary import lexicon
from acrofast.building.workspace import Blob, as_blob

_SAMPLE_WORDS = 4_000_000
_PASSAGES_PER_TOPIC = 4
_ITERATIONS = 2

Matrix = NDArray[np.float32]


def fit_topics(job: Job, runner: Runner) -> None:
    runner.run(job, "sample", _sample, len(job.shards), [lexicon])
    runner.run(job, "topics", _fit, 1, [lexicon])


@shared
def topic_vectors(job: Job) -> NDArray[np.int8]:
    return job.workspace.read(job.file("topics")).view(np.int8)


def _sample(job: Job, number: int) -> list[Blob]:
    shard = open_shard(job, number)
    links = shard.link(lexicon(job))
    stretch = 64 if job.words < 200_000 else 160
    sample = engine.LinkedShard(shard, lexicon(job), links).sample_stretches(
        job.settings.seed, _SAMPLE_WORDS / job.words, stretch
    )
    return [sample, as_blob(links)]


def _fit(job: Job, _: int) -> list[Blob]:
    weights = lexicon(job).context_weights()
    passages = lexicon(job).merge_stretches(job.workspace.collect(job.files("sample", len(job.shards))))
    random = np.random.default_rng(job.settings.seed)
    # BLAS sums in another order on more threads, and the dictionary must not depend on that.
    with threadpool_limits(1):
        vectors = _word_vectors(*passages, len(weights), random)
    # Each word counts by its rarity alone, as a rare word's coordinates are small only because it is rare.
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors)) + 1e-12
    vectors *= (weights * np.float32(2.5) / lengths)[:, None]
    return [as_blob(np.rint(vectors, out=vectors).clip(-127, 127, out=vectors).astype(np.int8))]


def _word_vectors(
    values: Matrix, columns: NDArray[np.int32], row_ends: NDArray[np.int32], words: int, random: np.random.Generator
) -> Matrix:
    """An orthonormal basis of the passages' leading subspace, by subspace iteration.

    Cosines need only the subspace, so it is left at a random rotation, which also spreads the variance evenly over the
    coordinates. That suits both 8-bit vectors and their signs.
    """
    from scipy.sparse import csr_array

    passages = csr_array((values, columns, row_ends), shape=(len(row_ends) - 1, words))
    topics = min(TOPICS, passages.shape[0] // _PASSAGES_PER_TOPIC)
    if topics < 2:
        return np.zeros((words, TOPICS), np.float32)
    scores = random.standard_normal((passages.shape[0], topics), np.float32)
    for iteration in range(_ITERATIONS + 1):
        # Centring takes out what all passages share, which would make any two look alike.
        basis = _orthonormal(passages.T @ (scores - scores.mean(axis=0)))
        if iteration < _ITERATIONS:
            scores = passages @ basis
    rotation = np.linalg.qr(random.standard_normal((TOPICS, topics)))[0].astype(np.float32)
    return basis @ rotation.T


def _orthonormal(vectors: Matrix) -> Matrix:
    spreads, axes = np.linalg.eigh((vectors.T @ vectors).astype(np.float64))
    scales = np.where(spreads > 1e-6 * spreads[-1], np.maximum(spreads, 1e-30) ** -0.5, 0)
    result: Matrix = vectors @ (axes * scales).astype(np.float32)
    return result
