"""Sections 4 to 5.2: the frequent acronyms, the gold-standard set, and each acronym's candidate n-grams."""

from collections import Counter

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from acrofast._engine import jacobs as engine
from acrofast.building.job import Job
from acrofast.building.reading import open_shard, read_groups
from acrofast.building.runner import Progress
from acrofast.building.vocabulary import lexicon
from acrofast.errors import InputError
from acrofast.formats.gold import GoldPair
from acrofast.papers.jacobs.endings import barred_endings
from acrofast.papers.jacobs.rules import Rule, common_rules, count_rules
from acrofast.toolkit import toolkit

MOST_GROUPS = 100
# The columns of `Candidates.pairs`.
ACRONYM, NGRAM, RULE = range(3)

Counts = NDArray[np.uint64]
"""A row for each term: its occurrences, then its documents in each sub-corpus."""
Rows = NDArray[np.intp]
"""Indexes into `Candidates.pairs`."""


class Candidates(Struct, frozen=True, kw_only=True):
    groups: dict[str, int]
    """The documents of each sub-corpus."""
    acronyms: list[str]
    """Keys."""
    spellings: list[str]
    acronym_counts: Counts
    ngrams: list[str]
    ngram_counts: Counts
    pmi: NDArray[np.float32]
    gold_counts: dict[GoldPair, int]
    """How often the expansion of each pair that is not rejected occurs."""
    gold_rules: Counter[Rule]
    """Of the gold-standard set: the pairs with both sides frequent."""
    rules: list[Rule]
    pairs: NDArray[np.uint32]
    positives: Rows

    def rows_by_acronym(self) -> list[Rows]:
        acronyms = self.pairs[:, ACRONYM]
        ends = np.cumsum(np.bincount(acronyms, minlength=len(self.acronyms)))
        return np.split(np.argsort(acronyms, kind="stable"), ends)[:-1]


def find_candidates(job: Job, progress: Progress) -> Candidates:
    tools = toolkit(job.settings.languages)
    groups, memberships = _sub_corpora(job)
    gold = [pair for pair in job.settings.gold if pair.status != "rejected"]
    census = engine.Census(lexicon(job), [pair.expansion for pair in gold], len(groups))
    files = job.files("jacobs-runs", len(job.shards))
    for number, members in enumerate(memberships):
        progress("n-grams", number, len(files))
        shard = open_shard(job, number)
        census.add(shard, members)
        job.workspace.write(files[number], engine.write_runs(shard, lexicon(job), members, job.parts))
    progress("n-grams", len(files), len(files))

    keys, spellings, counts = census.acronyms()
    counts = counts.reshape(-1, 1 + len(groups))
    frequent = sorted(np.flatnonzero(counts[:, 0] >= engine.MIN_COUNT).tolist(), key=keys.__getitem__)
    ids = {keys[old]: new for new, old in enumerate(frequent)}
    gold_ngrams, gold_counts = census.expansions()
    standard = {
        (ids[key], ngram): pair
        for pair, ngram, count in zip(gold, gold_ngrams.tolist(), gold_counts.tolist(), strict=True)
        if count >= engine.MIN_COUNT and (key := tools.text.acronym_key(pair.acronym)) in ids
    }
    gold_rules = count_rules(list(standard.values()), tools)
    rules = common_rules(gold_rules)

    steps = [(rule.language, rule.steps(tools)) for rule in rules]
    endings = [word for language in tools.languages for word in barred_endings(language)]
    finder = engine.CandidateFinder(lexicon(job), list(ids), steps, endings, len(groups))
    for part in range(job.parts):
        progress("candidates", part, job.parts)
        finder.add(job.workspace.collect(files, part))
    progress("candidates", job.parts, job.parts)
    job.workspace.remove(files)
    ngrams, hashes, ngram_counts, pmi, pairs = finder.take()
    pairs = pairs.reshape(-1, 3)
    listed = np.flatnonzero(np.isin(hashes, gold_ngrams)[pairs[:, NGRAM]])
    positives = [row for row in listed if (int(pairs[row, ACRONYM]), int(hashes[pairs[row, NGRAM]])) in standard]
    return Candidates(
        groups=groups,
        acronyms=list(ids),
        spellings=[spellings[old] for old in frequent],
        acronym_counts=counts[frequent],
        ngrams=ngrams,
        ngram_counts=ngram_counts.reshape(-1, 1 + len(groups)),
        pmi=pmi,
        gold_counts=dict(zip(gold, gold_counts.tolist(), strict=True)),
        gold_rules=gold_rules,
        rules=rules,
        pairs=pairs,
        positives=np.array(positives, np.intp),
    )


def _sub_corpora(job: Job) -> tuple[dict[str, int], list[NDArray[np.uint32]]]:
    """The size of each, and shard by shard the one that each document is in."""
    ids: dict[str, int] = {}
    memberships = []
    for number in range(len(job.shards)):
        groups = read_groups(job, number)
        memberships.append(np.array([ids.setdefault(group, len(ids)) for group in groups], np.uint32))
        if len(ids) > MOST_GROUPS:
            raise InputError(f"the group field has more than {MOST_GROUPS} values: name one that marks sub-corpora")
    return dict(zip(ids, np.bincount(np.concatenate(memberships)).tolist(), strict=True)), memberships
