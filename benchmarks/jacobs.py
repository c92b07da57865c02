"""Prints our counterpart of each result table of Jacobs, Itai and Wintner: python -m benchmarks.jacobs DATA_FOLDER"""

import argparse
import itertools
import random
import re
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.stats import chi2

from acrofast import Dictionary
from acrofast._engine.text import Languages
from acrofast.building.job import Settings
from acrofast.building.reading import read_corpus
from acrofast.building.session import session
from acrofast.formats.corpus import Corpus, ReadOptions
from acrofast.formats.gold import read_gold
from acrofast.languages import BUILT_IN, choose
from acrofast.papers.jacobs.building import Study, study, write
from acrofast.papers.jacobs.candidates import NGRAM, Candidates
from acrofast.papers.jacobs.classifier import Labels, draw_examples, held_out_margins, new_svm
from acrofast.papers.jacobs.expansion import Choice, JacobsExpander
from acrofast.papers.jacobs.features import LDA_FEATURES, PMI
from acrofast.papers.jacobs.topics import ITERATIONS
from acrofast.toolkit import built_in
from benchmarks import scoring
from benchmarks.scoring import Target
from benchmarks.training.pairs import json_lines

FOLDS, DRAWS = 10, 10
RANKS = {"1": 1, "2": 2, "3": 3, "any": 10**9}
SOURCES = ["number", "gold", "corpus"]

PAPER_RULES = {"[1,1]": 43, "[1,1,1]": 15, "[12,1]": 13, "[1,12]": 10, "[12,12]": 6, "[123,1]": 3, "[1,1,1,1]": 2}
PAPER_GOLD_ONLY = ["66.47%", "77.25%", "78.44%", "82.63%"]
PAPER_FULL = ["72.46%", "79.04%", "81.44%", "85.03%"]
PAPER_REDUCTIONS = ["18% (p < 0.03)", "8% (p < 0.25)", "14% (p < 0.06)", "14% (p < 0.06)"]

_BRACKETS = re.compile(r"\(([^()]{2,200})\)")
_ACRONYM = re.compile(r"[א-ת]+(?:[\"״”]|'')[א-ת]+|[א-ת]+['׳]")
_WORD = re.compile(r"[\w\"״'׳]+")
_WORDS_BEFORE, _CHARACTERS_BEFORE = 8, 100


def table(title: str, heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in (heading, ["---"] * len(heading), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)


def print_sizes(studied: Study, dictionary: Dictionary) -> None:
    candidates, summary = studied.candidates, dictionary.summary
    rows = [
        ("Documents", "215,000", summary.documents),
        ("Words", "77,000,000", summary.words),
        ("Frequent acronyms", "3,862", len(candidates.acronyms)),
        ("Gold-standard pairs", "885", candidates.gold_rules.total()),
        ("Training examples", "1,768", len(studied.examples)),
        ("Candidate pairs", "", len(candidates.pairs)),
        ("Classifier senses", "", summary.inferred_senses),
        ("Acronyms in the dictionary", "11,088 with gematria", summary.acronyms),
    ]
    table("Sizes", ["", "Paper", "Ours"], ((name, paper, f"{ours:,}") for name, paper, ours in rows))


def print_rules(candidates: Candidates) -> None:
    counts = candidates.gold_rules
    shares = {rule.notation: counts[rule] / counts.total() for rule in sorted(counts, key=counts.__getitem__)}
    shown = dict.fromkeys([*PAPER_RULES, *(rule.notation for rule in candidates.rules)])
    rows = [
        (f"`{rule}`", f"{PAPER_RULES[rule]}%" if rule in PAPER_RULES else "", f"{shares.get(rule, 0):.0%}")
        for rule in shown
    ]
    rows.append(("The paper's seven", "92%", f"{sum(shares.get(rule, 0) for rule in PAPER_RULES):.0%}"))
    table("Formation rules (Table 1)", ["Rule", "Paper", "Ours"], rows)


def precision_recall_f(predicted: Labels, labels: Labels) -> tuple[float, float, float]:
    right, claimed, real = (int(flags.sum()) for flags in (predicted & labels, predicted, labels))
    return right / max(claimed, 1), right / real, 2 * right / (claimed + real)


def print_classifiers(studied: Study, languages: Languages) -> None:
    candidates, names, labels = studied.candidates, studied.features.names, studied.labels
    features = studied.features.of(studied.examples)
    is_lda = np.isin(names, LDA_FEATURES)

    def validated(columns: Labels) -> Labels:
        return held_out_margins(features[:, columns], labels, folds=FOLDS, seed=0) > 0

    counts = candidates.ngram_counts[candidates.pairs[:, NGRAM], 0]
    commonest = [rows[counts[rows].argmax()] for rows in candidates.rows_by_acronym() if len(rows)]
    results = [
        ("Baseline 1: the commonest n-gram", "0.55 / 0.03 / 0.05", np.isin(studied.examples, commonest)),
        ("Baseline 2: PMI alone", "0.61 / 0.59 / 0.60", validated(np.isin(names, [PMI]))),
        ("All features", "0.82 / 0.81 / 0.82", validated(is_lda | ~is_lda)),
        ("Without LDA", "0.79 / 0.79 / 0.79", validated(~is_lda)),
        ("LDA alone", "0.70 / 0.69 / 0.70", validated(is_lda)),
    ]
    rows = [
        (name, paper, " / ".join(f"{value:.2f}" for value in precision_recall_f(predicted, labels)))
        for name, paper, predicted in results
    ]
    draws = []
    for seed in range(DRAWS):
        examples, drawn = draw_examples(candidates, languages, seed)
        margins = held_out_margins(studied.features.of(examples), drawn, folds=FOLDS, seed=0)
        draws.append(precision_recall_f(margins > 0, drawn))
    rows += [
        ("Ten draws of negatives: mean", "", " / ".join(f"{value:.2f}" for value in np.mean(draws, axis=0))),
        ("and standard deviation", "0.0083 / 0.0081", " / ".join(f"{value:.4f}" for value in np.std(draws, 0, ddof=1))),
    ]
    table("The classifier (Tables 4 and 5)", ["Classifier", "Paper, P / R / F", "Ours, P / R / F"], rows)
    weights = new_svm().fit(features, labels)[-1].coef_[0]
    strongest = (f"{names[at]} ({weights[at]:+.1f})" for at in np.argsort(-np.abs(weights))[:6])
    print(f"\nThe largest weights: {'; '.join(strongest)}.")


def bracketed(texts: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    """Each acronym that is in brackets or just before them, with the words on the other side."""
    for text in texts:
        for match in _BRACKETS.finditer(text):
            before = text[max(0, match.start() - _CHARACTERS_BEFORE) : match.start()]
            for acronym in _ACRONYM.findall(match[1]):
                yield acronym, _WORD.findall(before)[-_WORDS_BEFORE:]
            for last in before.rsplit(maxsplit=1)[-1:]:
                if _ACRONYM.fullmatch(last):
                    yield last, _WORD.findall(match[1])


def without_prefixes(word: str) -> set[str]:
    return {word.removeprefix(prefix) for prefix in ("", *BUILT_IN["he"].prefixes)}


def brackets_bound(texts: Iterable[str], targets: Sequence[Target]) -> list[bool]:
    """Whether the corpus ever brackets a target's acronym with words that hold its expansion, among any others."""
    clauses = defaultdict(set)
    for acronym, words in bracketed(texts):
        clauses[scoring.acronym_key(acronym)].add(tuple(words))

    def is_defined(target: Target) -> bool:
        spellings = (scoring.acronym_key(prefix + target["acronym"]) for prefix in ("", *BUILT_IN["he"].prefixes))
        longest = max(len(_WORD.findall(expansion)) for expansion in target["expansions"])
        return any(
            scoring.is_among(" ".join([head, *words[first + 1 : last]]), target["expansions"])
            for spelling in spellings
            for words in clauses.get(spelling, ())
            for first in range(len(words))
            for head in without_prefixes(words[first])
            for last in range(first + 1, min(first + longest, len(words)) + 1)
        )

    return [is_number(target) or is_defined(target) for target in targets]


def is_number(target: Target) -> bool:
    return bool(target["expansions"][0].isdigit())


def gold_only(choices: Sequence[Choice], shuffler: random.Random) -> list[Choice]:
    """Gematria first, then the gold senses in no order."""
    listed = (choice for choice in choices if choice.source != "corpus")
    tiers = [list(tier) for _, tier in itertools.groupby(listed, lambda choice: (choice.core, choice.source))]
    return [choice for tier in tiers for choice in shuffler.sample(tier, len(tier))]


def hits(rankings: Sequence[Sequence[Choice]], targets: Sequence[Target], rank: int) -> list[bool]:
    return [
        any(scoring.is_among(choice.expansion, target["expansions"]) for choice in choices[:rank])
        for choices, target in zip(rankings, targets, strict=True)
    ]


def mcnemar(ours: Sequence[bool], theirs: Sequence[bool]) -> float:
    """The one-tailed p of McNemar's paired chi-squared test, for ours being the better."""
    gains, losses = (
        sum(a and not b for a, b in zip(*sides, strict=True)) for sides in ((ours, theirs), (theirs, ours))
    )
    tail = float(chi2.sf((gains - losses) ** 2 / max(gains + losses, 1), 1)) / 2
    return tail if gains > losses else 1 - tail


def reduction(ours: Sequence[bool], theirs: Sequence[bool]) -> str:
    saved = (sum(ours) - sum(theirs)) / max(len(theirs) - sum(theirs), 1)
    p = mcnemar(ours, theirs)
    return f"{saved:.0%} (p {'< 0.001' if p < 0.001 else f'= {p:.3f}'})"


def print_disambiguation(dictionary: Dictionary, targets: Sequence[Target], brackets: Sequence[bool]) -> None:
    expander = dictionary._expander
    assert isinstance(expander, JacobsExpander)
    mentions = scoring.target_mentions(dictionary, targets)
    full = [
        list(expander.choices(mention.text, expander.topics_of(target["text"]))) if mention else []
        for mention, target in zip(mentions, targets, strict=True)
    ]
    shuffler = random.Random(0)
    baseline = [gold_only(choices, shuffler) for choices in full]
    # The paper says that its dictionary cannot do worse than the gold list's. That needs this order.
    classifier_last = [sorted(choices, key=lambda choice: choice.source == "corpus") for choices in full]

    accuracy, reductions = [], []
    for at, (name, rank) in enumerate(RANKS.items()):
        listed, ours, reordered = (hits(rankings, targets, rank) for rankings in (baseline, full, classifier_last))
        shares = [f"{np.mean(flags):.2%}" for flags in (listed, ours, reordered)]
        accuracy.append((name, PAPER_GOLD_ONLY[at], shares[0], PAPER_FULL[at], *shares[1:]))
        reductions.append(
            (f"Gold only, rank {name}", PAPER_REDUCTIONS[at], reduction(ours, listed), reduction(reordered, listed))
        )
    accuracy.append(("any, brackets only", "52.38%", f"{np.mean(brackets):.2%}", "", "", ""))
    reductions.append(("Brackets only, any rank", "68.56%", reduction(ours, brackets), reduction(reordered, brackets)))
    heading = ["Rank", "Baseline, paper", "Baseline, ours", "Method, paper", "Method, ours", "Classifier last"]
    table(f"Disambiguation of {len(targets)} mentions (Table 6)", heading, accuracy)
    table("Error reduction (Table 7)", ["Against", "Paper", "Ours", "Classifier last"], reductions)

    firsts = [(choices[0], right) for choices, right in zip(full, hits(full, targets, 1), strict=True) if choices]
    rows = []
    for source in SOURCES:
        if some := [(choice.score, right) for choice, right in firsts if choice.source == source]:
            rows.append((f"`{source}`", len(some), *(f"{value:.2f}" for value in np.mean(some, axis=0))))
    table("First answers", ["Source", "Mentions", "Mean score", "Right"], rows)
    print("\n", scoring.figures(scoring.mention_outcomes(mentions, targets)), sep="")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--iterations", type=int, default=ITERATIONS, help="of Gibbs sampling")
    parser.add_argument("--work-dir", type=Path, help="keeps the topic model for another run")
    options = parser.parse_args()
    folder = options.data / "he"
    corpus = Corpus(folder / "train", ReadOptions(group_field="source", line_ids=False))
    settings = Settings(languages=choose(None), gold=tuple(read_gold(folder / "gold.tsv")))
    start = time.process_time()
    with session(threads=1, work_dir=options.work_dir) as (workspace, runner):
        read = read_corpus(corpus, settings, workspace, runner, resumable=options.work_dir is not None)
        studied = study(read.job, runner, iterations=options.iterations)
        dictionary = Dictionary(write(read, studied).blocks)
    print(f"Built in {time.process_time() - start:.0f} CPU seconds, with {options.iterations} iterations of LDA.")

    print_sizes(studied, dictionary)
    print_rules(studied.candidates)
    print_classifiers(studied, built_in().text)
    targets = list(json_lines(folder / "mentions-dev.jsonl"))
    texts = (row["text"] for path in sorted((folder / "train").glob("*.jsonl")) for row in json_lines(path))
    print_disambiguation(dictionary, targets, brackets_bound(texts, targets))


if __name__ == "__main__":
    main()
