"""From names and a corpus that has been read, to a dictionary of the verified pairs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from acrofast._engine import yoon as engine
from acrofast.building.job import Job, Settings
from acrofast.building.method import Built
from acrofast.building.reading import Read, open_shard
from acrofast.building.runner import Progress, Runner
from acrofast.building.vocabulary import count_vocabulary, summarise
from acrofast.errors import InputError
from acrofast.formats.gold import GoldPair
from acrofast.names.stored import Ranking, ranking_blocks
from acrofast.papers.yoon import verifier
from acrofast.papers.yoon.abbreviation import BLOCK, best_rows, check_languages
from acrofast.papers.yoon.candidates import FEATURES, TOO_MANY_WORDS, Candidates, Name, analyser
from acrofast.results import LIKELY, Abbreviation
from acrofast.store import packing
from acrofast.store.entries import Entry, StoredSense
from acrofast.store.gold import GoldList
from acrofast.toolkit import Toolkit, built_in, toolkit

# Names are searched for in batches that make at most about this many candidates, which take 50 bytes each.
_CANDIDATES_AT_ONCE = 8_000_000
_RANKED_KEPT = 20
_MOST_NOTED = 20


class Examples(Struct, frozen=True):
    """Every candidate of the gold list's names."""

    features: verifier.Features
    types: NDArray[np.uint8]
    is_right: NDArray[np.bool_]
    names: NDArray[np.int32]


def check(settings: Settings, *, has_corpus: bool) -> None:
    check_languages(settings.languages)
    if not has_corpus or not (settings.names or settings.gold):
        raise InputError(
            "the method 'yoon' verifies the acronyms of given names in a corpus: give a corpus and --names"
        )
    if settings.examples:
        raise InputError("the method 'yoon' does not take --examples")
    analyser()


def finish(read: Read, runner: Runner) -> Built:
    job, tools = read.job, toolkit(read.job.settings.languages)
    count_vocabulary(job, runner)
    gold = job.settings.gold
    texts = job.settings.names or [pair.expansion for pair in gold]
    names = [Name(text) for text in texts]
    refused = [f"name {number} {TOO_MANY_WORDS}" for number, name in enumerate(names, 1) if name.is_too_long]
    if len(refused) == len(names):
        raise InputError(refused[0])
    verifiers = _train(job, runner.progress) if gold else verifier.shipped()

    rankings: dict[str, Ranking] = {}
    entries: dict[str, Entry] = {}
    for candidates in searched(job, [name for name in names if name.splits], runner.progress):
        scores = verifier.verify(verifiers, candidates.features, candidates.types)
        for index, name in enumerate(candidates.names):
            if (key := tools.text.sense_key(name.text)) in rankings:
                continue
            rows = best_rows(candidates, index, scores, _RANKED_KEPT)
            found = candidates.written(index, rows, scores[rows].tolist())
            rankings[key] = [(one.acronym, one.score, one.attested) for one in found]
            for row, one in zip(rows, found, strict=True):
                if one.score > LIKELY:
                    together = int(candidates.features[row, FEATURES.index("freq1")])
                    _add_sense(entries, tools, name.text, one, int(candidates.mentions[row]), together)
    blocks = packing.write_dictionary(
        [packing.pack(_settled(entries, GoldList(gold, tools)), tools)],
        tools,
        topics=packing.Topics(),
        summary=summarise(read.job, read.duplicates),
        method="yoon",
        extra_blocks=ranking_blocks(rankings.items()) | {BLOCK: msgspec.msgpack.encode(verifiers)},
    )
    more = [f"skipped {len(refused) - _MOST_NOTED:,} more names with too many words"] * (len(refused) > _MOST_NOTED)
    return Built(blocks, [*(f"skipped: {why}" for why in refused[:_MOST_NOTED]), *more])


def searched(job: Job, names: Sequence[Name], progress: Progress) -> Iterator[Candidates]:
    """The names' candidates with all eight features, a batch at a time."""
    sizes = np.cumsum([sum(4 ** len(split) for split in name.splits) for name in names], dtype=np.int64)
    starts = np.flatnonzero(np.diff(sizes // _CANDIDATES_AT_ONCE, prepend=-1)).tolist()
    shards = len(job.shards)
    for batch, (first, last) in enumerate(zip(starts, [*starts[1:], len(names)], strict=False)):
        candidates = Candidates(names[first:last])
        search = engine.Search(built_in().text, candidates.native)
        for number in range(shards):
            search.add(search.search(open_shard(job, number)))
            progress("snippets", batch * shards + number + 1, len(starts) * shards)
        candidates.add_counts(search)
        yield candidates


def acronyms_by_name(pairs: Iterable[GoldPair]) -> dict[str, list[str]]:
    """Each name once, in its first spelling."""
    spellings: dict[str, str] = {}
    acronyms = defaultdict(list)
    for pair in pairs:
        if pair.status != "rejected" and built_in().text.code_of(pair.expansion) == "ko":
            name = spellings.setdefault(built_in().text.sense_key(pair.expansion), pair.expansion)
            acronyms[name].append(pair.acronym)
    return dict(acronyms)


def examples_of(job: Job, names: Sequence[Name], acronyms: dict[str, list[str]], progress: Progress) -> Examples:
    parts, first = [], 0
    for candidates in searched(job, names, progress):
        rows = (candidates.find(at, one) for at, name in enumerate(candidates.names) for one in acronyms[name.text])
        is_right = np.zeros(len(candidates.types), bool)
        is_right[[row for row in rows if row is not None]] = True
        numbers = np.repeat(np.arange(len(candidates.names), dtype=np.int32) + first, np.diff(candidates.starts))
        parts.append((candidates.features, candidates.types, is_right, numbers))
        first += len(candidates.names)
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def _train(job: Job, progress: Progress) -> verifier.Verifiers:
    acronyms = acronyms_by_name(job.settings.gold)
    names = [name for name in map(Name, acronyms) if name.splits]
    examples = examples_of(job, names, acronyms, progress) if names else None
    if not examples or not examples.is_right.any():
        raise InputError(
            "the method 'yoon' has nothing to learn from: its rules make no pair of the gold list."
            " Give it Korean pairs, or leave out --gold to use the shipped verifiers"
        )
    return verifier.train_by_type(examples.features, examples.types, examples.is_right)


def _add_sense(
    entries: dict[str, Entry], tools: Toolkit, name: str, found: Abbreviation, mentions: int, together: int
) -> None:
    key = tools.text.acronym_key(found.acronym)
    entry = entries.setdefault(key, Entry(key, found.acronym, "ko", [], mentions))
    _, rule, _ = tools.formation.align(name, key) or (0, "", ())
    sense = StoredSense(name, tools.text.sense_key(name), round(found.score, 4), together + 1, "corpus")
    sense.rule, sense.letters = rule, found.letters
    entry.senses.append(sense)


def _settled(entries: dict[str, Entry], gold: GoldList) -> list[Entry]:
    """An acronym's senses share it by how often they meet it."""
    for entry in entries.values():
        total = sum(sense.share for sense in entry.senses)
        for sense in entry.senses:
            sense.share = round(sense.share / total, 4)
        entry.sort()
        gold.apply(entry)
    return sorted([*entries.values(), *gold.new_entries(entries)], key=lambda entry: entry.key)
