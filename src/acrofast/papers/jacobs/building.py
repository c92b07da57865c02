"""Section 5: from a corpus that has been read, to a dictionary of classifier and gold entries."""

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from acrofast._engine.jacobs import MIN_COUNT
from acrofast.building.job import Job, Settings
from acrofast.building.method import Built
from acrofast.building.reading import Read, open_shard
from acrofast.building.runner import Progress, Runner
from acrofast.building.vocabulary import count_vocabulary, summarise
from acrofast.building.workspace import as_blob
from acrofast.errors import InputError
from acrofast.papers.jacobs.candidates import ACRONYM, NGRAM, Candidates, Rows, find_candidates
from acrofast.papers.jacobs.classifier import PLATT_FOLDS, Labels, draw_examples, train
from acrofast.papers.jacobs.expansion import BLOCK, Model
from acrofast.papers.jacobs.features import Features
from acrofast.papers.jacobs.topics import ITERATIONS, Topics, fit_topics, require_tomotopy
from acrofast.results import LIKELY
from acrofast.store import packing
from acrofast.store.entries import Entry, StoredSense
from acrofast.store.gold import GoldList
from acrofast.toolkit import Toolkit, toolkit

_ROWS_AT_ONCE = 1 << 16


class Study(Struct, frozen=True):
    """All that the corpus gives, before anything is classified."""

    candidates: Candidates
    topics: Topics
    features: Features
    examples: Rows
    labels: Labels


def check(settings: Settings, *, has_corpus: bool) -> None:
    if all(pair.status == "rejected" for pair in settings.gold):
        raise InputError("the method 'jacobs' learns from known pairs: give a gold list with --gold")
    if not has_corpus:
        raise InputError("the method 'jacobs' needs a corpus as well as the gold list")
    if settings.names or settings.examples:
        raise InputError("the method 'jacobs' takes neither --names nor --examples")
    require_tomotopy()


def finish(read: Read, runner: Runner) -> Built:
    return write(read, study(read.job, runner))


def study(job: Job, runner: Runner, *, iterations: int = ITERATIONS) -> Study:
    languages = toolkit(job.settings.languages).text
    count_vocabulary(job, runner)
    candidates = find_candidates(job, runner.progress)
    examples, labels = draw_examples(candidates, languages, job.settings.seed)
    if (rivalled := np.count_nonzero(~labels)) < PLATT_FOLDS:
        raise InputError(
            f"the method 'jacobs' has too little to learn from: {candidates.gold_rules.total():,} gold pairs have both"
            f" sides {MIN_COUNT} times or more in the corpus, and {rivalled} of those have a common formation rule and"
            f" a rival candidate, where {PLATT_FOLDS} are needed. It reads Hebrew and English; give it more text or"
            " more pairs, or use the default method"
        )
    topics = _topics(job, iterations, runner.progress)
    return Study(candidates, topics, Features(candidates, topics.open(languages)), examples, labels)


def write(read: Read, studied: Study) -> Built:
    settings, candidates = read.job.settings, studied.candidates
    tools = toolkit(settings.languages)
    classifier = train(studied.features.of(studied.examples), studied.labels, settings.seed)
    chunks = np.array_split(np.arange(len(candidates.pairs)), 1 + len(candidates.pairs) // _ROWS_AT_ONCE)
    scores = np.concatenate([classifier.probabilities(studied.features.of(rows)) for rows in chunks])

    gold = GoldList(settings.gold, tools)
    entries = [
        _entry(candidates, acronym, rows[scores[rows] >= LIKELY], scores, tools)
        for acronym, rows in enumerate(candidates.rows_by_acronym())
    ]
    for entry in entries:
        gold.apply(entry)
    entries += gold.new_entries(candidates.acronyms)
    occurrences = {pair.expansion: count for pair, count in candidates.gold_counts.items()}
    for sense in (sense for entry in entries for sense in entry.senses if sense.source == "gold"):
        sense.occurrences = max(sense.occurrences, occurrences.get(sense.expansion, 0))
    entries.sort(key=lambda entry: entry.key)

    blocks = packing.write_dictionary(
        [packing.pack(entries, tools)],
        tools,
        topics=packing.Topics(),
        summary=summarise(read.job, read.duplicates),
        method="jacobs",
        extra_blocks={BLOCK: msgspec.msgpack.encode(Model(studied.topics, _odds_correction(studied)))},
    )
    return Built(blocks)


def _topics(job: Job, iterations: int, progress: Progress) -> Topics:
    """Kept in the work folder, as it is most of a build's time."""
    name = job.file("jacobs-topics", iterations)
    if not job.workspace.exists(name):
        topics = fit_topics(
            (open_shard(job, number) for number in range(len(job.shards))),
            toolkit(job.settings.languages).text,
            iterations=iterations,
            seed=job.settings.seed,
            progress=lambda done: progress("topics", done, iterations),
        )
        job.workspace.write(name, [as_blob(msgspec.msgpack.encode(topics))])
    return msgspec.msgpack.decode(job.workspace.read(name).data, type=Topics)


def _entry(candidates: Candidates, acronym: int, accepted: Rows, scores: NDArray[np.float64], tools: Toolkit) -> Entry:
    """N-grams that are spellings of one sense are shown as the one that scores highest."""
    key = candidates.acronyms[acronym]
    accepted = accepted[np.argsort(-scores[accepted], kind="stable")]
    ngrams = candidates.pairs[accepted, NGRAM]
    texts = [candidates.ngrams[ngram] for ngram in ngrams.tolist()]
    alignments = tools.formation.align_many(texts, [key] * len(texts))
    senses: dict[str, StoredSense] = {}
    for text, score, count, alignment in zip(
        texts, scores[accepted].round(4).tolist(), candidates.ngram_counts[ngrams, 0].tolist(), alignments, strict=True
    ):
        sense_key = tools.text.sense_key(text)
        if sense := senses.get(sense_key):
            sense.variants += (text,)
            sense.occurrences += count
        else:
            _, rule, letters = alignment or (0, "", ())
            senses[sense_key] = StoredSense(text, sense_key, score, 0.0, "corpus", (), rule, letters, count)
    mentions, *documents = candidates.acronym_counts[acronym].tolist()
    language = tools.text.code_of(key) or ""
    return Entry(key, candidates.spellings[acronym], language, list(senses.values()), mentions, sum(documents))


def _odds_correction(studied: Study) -> float:
    """The share of the gold acronyms' wrong candidates that the classifier was shown."""
    acronyms, positives = studied.candidates.pairs[:, ACRONYM], studied.candidates.positives
    wrong = np.count_nonzero(np.isin(acronyms, acronyms[positives])) - len(positives)
    return float(np.count_nonzero(~studied.labels) / wrong)
