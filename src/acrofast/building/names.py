"""Beside stage 4, for syllabic languages: mines names, pairs them with words, and ranks the pairs by their use.

There any word may be an acronym, so sampling each one's candidates would cost ten times the rest of a build. Pairs are
ranked from counts and small profiles instead, and only the likely ones go on to become senses.
"""

import itertools
from collections.abc import Iterator

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from acrofast._engine import names as engine
from acrofast._engine.align import Formation
from acrofast.building.job import NAMES_PER_TASK, Job
from acrofast.building.proposer import proposer
from acrofast.building.runner import Runner
from acrofast.building.shared import Table, shared
from acrofast.building.topics import topic_vectors
from acrofast.building.vocabulary import lexicon, open_linked_shard
from acrofast.building.workspace import Blob, as_blob
from acrofast.names import models, stored
from acrofast.names.models import Floats, Groups
from acrofast.toolkit import toolkit

Indexes = NDArray[np.intp]
Name = tuple[str, int, float]
Found = tuple[str, int, str, float]
"""A name, its documents, an acronym and the pair's log-odds."""

_WORDS_PER_NAME, _FEWEST_NAMES, _MOST_NAMES = 140, 20_000, 200_000
_SMALL_CORPUS = 500_000
# A language with less of the words than this is only quoted, and is not mined.
_LEAST_SHARE = 0.001
_PAIRS_AT_ONCE = 1 << 17
SCREEN_LOG_ODDS = -6.0
_LEAST_LOG_ODDS = -4.5
_RANKED_KEPT = 20


class Described(Struct, frozen=True):
    """Pairs with their MEASURED features."""

    indexes: Indexes
    rows: Floats
    names: list[str]
    acronyms: list[str]


def rank_names(job: Job, runner: Runner) -> None:
    """Leaves the likely pairs as candidates, in the stage "found"."""
    tables: list[Table] = [lexicon, proposer]
    if runner.ask(job, _is_wanted, tables) and not runner.has_run(job, "ranked", 1):
        tasks = job.pairing_tasks
        if not runner.has_run(job, "pairs", tasks):
            runner.run(job, "mine", _mine, len(job.shards), tables)
            runner.run(job, "pairs", _pair, tasks, tables)
        job.discard("mine", len(job.shards))
        tables += [topic_vectors, _pairs]
        runner.run(job, "usage", _scan, len(job.shards), tables)
        runner.run(job, "ranked", _rank, 1, [*tables, word_frequencies])
        runner.release(job.workspace, _pairs)
        job.discard("usage", len(job.shards))
        job.discard("pairs", tasks)
    runner.run(job, "found", _propose_found, 1, [lexicon, proposer])


def planned_names(job: Job) -> list[str]:
    """What a named candidate's index counts in: the user's names, then the name of each found pair."""
    return [*job.settings.names, *(name for name, *_ in _found(job))]


def abbreviation_blocks(job: Job) -> dict[str, bytes]:
    blocks = stored.frequency_blocks(*word_frequencies(job))
    if _is_wanted(job):
        blocks |= msgspec.msgpack.decode(job.workspace.read(job.file("ranked"), 1).data, type=dict[str, bytes])
    return blocks


def mine_phrases(job: Job, shard: int, heads: engine.Heads) -> list[Blob]:
    return engine.mine_phrases(open_linked_shard(job, shard), heads, job.mining_parts, job.words < _SMALL_CORPUS)


def choose_names(job: Job, part: int, heads: engine.Heads, phrases: list[Blob]) -> list[Name]:
    limit = min(max(job.words // _WORDS_PER_NAME, _FEWEST_NAMES), _MOST_NAMES) // job.mining_parts
    return engine.choose_names(lexicon(job), heads, phrases, part, job.mining_parts, limit)


def frequencies(job: Job) -> engine.Frequencies:
    return engine.Frequencies(*word_frequencies(job))


def describe(
    pairs: engine.NamePairs,
    usage: engine.Usage,
    chosen: Indexes,
    name_of: Groups,
    formation: Formation,
    counts: engine.Frequencies,
) -> Described:
    """`chosen` ascend. A pair that does not align after all is left out."""
    names, acronyms = pairs.texts(chosen)
    ends = np.flatnonzero(np.diff(name_of[chosen], append=-1)) + 1
    shapes, _, asked = engine.Shapes(formation, counts, [names[end - 1] for end in ends], acronyms, ends, 0).describe()
    kept = chosen[asked]
    rows = models.with_likeness(np.hstack([shapes, usage.describe_usage(kept), usage.describe_company(kept)]))
    return Described(kept, rows, [names[index] for index in asked], [acronyms[index] for index in asked])


@shared
def _listed(job: Job) -> list[str]:
    tools = toolkit(job.settings.languages)
    languages = ((name, tools.language_of(name)) for name in job.settings.names)
    syllabic = [name for name, language in languages if language and language.unit == "syllable"]
    return list({tools.text.sense_key(name): name for name in reversed(syllabic)}.values())[::-1]


@shared
def _is_wanted(job: Job) -> bool:
    counts = zip(job.settings.languages, lexicon(job).words_by_language(), strict=True)
    is_used = any(language.unit == "syllable" and count > _LEAST_SHARE * job.words for language, count in counts)
    return is_used or bool(_listed(job))


@shared
def word_frequencies(job: Job) -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
    return engine.count_frequencies(lexicon(job))


@shared
def _pairs(job: Job) -> engine.NamePairs:
    return engine.NamePairs(lexicon(job), job.workspace.collect(job.files("pairs", job.pairing_tasks)))


def _mine(job: Job, shard: int) -> list[Blob]:
    return mine_phrases(job, shard, models.heads())


def _pair(job: Job, task: int) -> list[Blob]:
    first = (task - job.mining_parts) * NAMES_PER_TASK
    if is_listed := first >= 0:
        names = [(name, 0, 0.0) for name in _listed(job)[first : first + NAMES_PER_TASK]]
    else:
        phrases = job.workspace.collect(job.files("mine", len(job.shards)), task)
        names = choose_names(job, task, models.heads(), phrases)
    return [engine.pair_names(proposer(job), toolkit(job.settings.languages).formation, names, is_listed)]


def _scan(job: Job, shard: int) -> list[Blob]:
    return [_pairs(job).scan(open_linked_shard(job, shard), topic_vectors(job), job.settings.seed)]


def _rank(job: Job, _: int) -> list[Blob]:
    """The found pairs, and the blocks with the listed names' rankings."""
    ranker = _Ranker(job)
    found = ranker.rank_mined()
    rankings = [ranking for some in ranker.listed_batches() for ranking in ranker.rank_listed(some, found)]
    best = {(ranker.key_of(pair[0]), pair[2]): pair for pair in sorted(found, key=lambda pair: pair[3])}
    spelled = {ranker.key_of(name): name for name in _listed(job)}
    pairs = [(spelled.get(key, name), *rest) for (key, _), (name, *rest) in best.items()]
    return [as_blob(msgspec.msgpack.encode(value)) for value in (pairs, stored.ranking_blocks(rankings))]


def _found(job: Job) -> list[Found]:
    """The pairs that are likely enough to be senses."""
    if not _is_wanted(job):
        return []
    return msgspec.msgpack.decode(job.workspace.read(job.file("ranked")).data, type=list[Found])


def _propose_found(job: Job, _: int) -> list[Blob]:
    numbered = enumerate(_found(job), len(job.settings.names))
    pairs = [(index, documents, acronym, log_odds) for index, (_, documents, acronym, log_odds) in numbered]
    return engine.propose_ranked(proposer(job), planned_names(job), pairs)


class _Ranker:
    def __init__(self, job: Job) -> None:
        self._pairs, self._counts = _pairs(job), frequencies(job)
        tools = toolkit(job.settings.languages)
        self._formation, self.key_of = tools.formation, tools.text.sense_key
        self._usage = engine.Usage(self._pairs, topic_vectors(job))
        for add in (self._usage.count, self._usage.sample):
            for name in job.files("usage", len(job.shards)):
                add(job.workspace.read(name))
        self._name_of, self._acronym_of, self._is_listed = self._pairs.outline()

    def rank_mined(self) -> list[Found]:
        screen = np.full(len(self._name_of), -np.inf, np.float32)
        for some in self._batches(~self._is_listed):
            screen[some] = models.forest("screen").predict(self._usage.describe_usage(some))
        pairs = self._describe(np.flatnonzero(screen > SCREEN_LOG_ODDS))
        if not len(at := pairs.indexes):
            return []
        rows = models.mined_rows(pairs.rows, screen[at], self._name_of[at], self._acronym_of[at])
        return _likely(pairs, models.forest("mined").predict(rows))

    def listed_batches(self) -> Iterator[Indexes]:
        return self._batches(self._is_listed)

    def rank_listed(self, chosen: Indexes, found: list[Found]) -> list[tuple[str, stored.Ranking]]:
        """Also adds to `found` the pairs that the corpus bears out."""
        pairs = self._describe(chosen)
        if not len(pairs.indexes):
            return []
        names = self._name_of[pairs.indexes]
        chances = models.chances("listed", models.listed_rows(pairs.rows, names), names)
        is_attested = pairs.rows[:, models.MEASURED.index("mentions")] > 0
        odds = np.where(is_attested, chances / (1.001 - chances), 0)
        found += _likely(pairs, np.log(odds + 1e-9))
        rankings = []
        for _, rows in itertools.groupby(np.lexsort((-chances, names)).tolist(), names.tolist().__getitem__):
            best = list(rows)[:_RANKED_KEPT]
            ranking = [(pairs.acronyms[row], round(float(chances[row]), 4), bool(is_attested[row])) for row in best]
            rankings.append((self.key_of(pairs.names[best[0]]), ranking))
        return rankings

    def _describe(self, chosen: Indexes) -> Described:
        return describe(self._pairs, self._usage, chosen, self._name_of, self._formation, self._counts)

    def _batches(self, is_chosen: NDArray[np.bool_]) -> Iterator[Indexes]:
        """A name's pairs stay together."""
        chosen = np.flatnonzero(is_chosen)
        names = self._name_of[chosen]
        return iter(np.split(chosen, np.searchsorted(names, names[_PAIRS_AT_ONCE::_PAIRS_AT_ONCE])))


def _likely(pairs: Described, log_odds: Floats) -> list[Found]:
    documents = np.exp(pairs.rows[:, models.MEASURED.index("documents")])
    return [
        (pairs.names[row], int(documents[row]), pairs.acronyms[row], float(log_odds[row]))
        for row in np.flatnonzero(log_odds > _LEAST_LOG_ODDS)
    ]
