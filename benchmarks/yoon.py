"""Repeats the experiments of Yoon et al., beside their figures: python -m benchmarks.yoon DATA_FOLDER

The corpus `ko/all` stands in for the web, and `ko/gold-train.tsv` for the paper's pairs.
With --save it also writes the verifiers that are shipped.
"""

import argparse
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from acrofast._engine.yoon import MOST_WORDS
from acrofast.building.job import Settings
from acrofast.building.reading import read_corpus
from acrofast.building.session import session
from acrofast.extraction import extract_many
from acrofast.formats.corpus import Corpus, ReadOptions
from acrofast.formats.gold import read_gold
from acrofast.languages import choose
from acrofast.papers.yoon import verifier
from acrofast.papers.yoon.building import Examples, acronyms_by_name, examples_of
from acrofast.papers.yoon.candidates import TYPES, Candidates, Name
from benchmarks.training import export
from benchmarks.training.pairs import bare

FOLDS = 5
# Table 2: the features beside freq1, and the F-measures of ALL, SGT, WGT and MGT.
COMBINATIONS = {
    "": (62.87, 62.15, 66.65, 59.22),
    "num1": (63.67, 62.15, 68.88, 60.69),
    "num2": (66.25, 65.18, 66.65, 68.99),
    "num3": (63.05, 62.91, 66.39, 67.92),
    "diff1": (64.18, 62.91, 69.43, 63.44),
    "diff2": (63.98, 61.54, 69.72, 59.88),
    "diff3": (63.98, 61.41, 70.67, 58.63),
    "freq2": (62.34, 67.66, 66.60, 58.28),
    "num2 diff1": (68.17, 66.39, 69.43, 69.63),
    "num2 diff1 freq2": (66.63, 69.74, 68.14, 64.17),
    "num2 diff1 num3": (66.86, 66.96, 64.17, 70.69),
}
# Table 3: precision, recall and F-measure.
MODELS = {
    "Stated in one document (Yeates99)": (67.04, 21.47, 32.52),
    "freq1 alone (Qu04)": (58.72, 67.65, 62.87),
    "Single verifier": (66.67, 69.84, 68.17),
    "A verifier for each type": (69.36, 70.90, 70.12),
}

Flags = NDArray[np.bool_]


class Cells:
    """The candidates, with equal ones counted together. Far fewer are distinct than there are."""

    def __init__(self, examples: Examples, folds: NDArray[np.int64]) -> None:
        folds = folds[examples.names]
        keys = np.ascontiguousarray(examples.features).view(np.uint64)[:, 0] * np.uint64(0x9E3779B97F4A7C15)
        keys += ((folds * 3 + examples.types) * 2 + examples.is_right).astype(np.uint64)
        _, rows, self.counts = np.unique(keys, return_index=True, return_counts=True)
        self.features, self.types = examples.features[rows], examples.types[rows]
        self.is_right, self.folds = examples.is_right[rows], folds[rows]

    def accepted(self, among: Flags, features: Sequence[str]) -> Flags:
        """Each fold by a verifier that is trained on the others."""
        accepted = np.zeros(len(among), bool)
        for fold in range(FOLDS):
            trained, tested = among & (self.folds != fold), among & (self.folds == fold)
            fitted = verifier.train(self.features[trained], self.is_right[trained], features, self.counts[trained])
            accepted[tested] = fitted.log_odds(self.features[tested]) > 0
        return accepted

    def measures(self, accepted: Flags, pairs: int) -> tuple[float, float, float]:
        return measures(self.counts[accepted & self.is_right].sum(), self.counts[accepted].sum(), pairs)


def measures(right: int, accepted: int, pairs: int) -> tuple[float, float, float]:
    return 100 * right / max(accepted, 1), 100 * right / max(pairs, 1), 200 * right / max(accepted + pairs, 1)


def beside(ours: Sequence[float], published: Sequence[float]) -> str:
    return " | ".join(f"{own:.1f} ({theirs:.1f})" for own, theirs in zip(ours, published, strict=True))


def stated_pairs(corpus: Corpus) -> set[tuple[str, str]]:
    documents = (found for piece in corpus.pieces() for found in extract_many(piece.read().texts))
    return {(bare(one.expansion), bare(one.acronym)) for found in documents for one in found if one.score >= 0.5}


def best_split_coverage(names: Sequence[Name], acronyms: dict[str, list[str]]) -> tuple[int, int]:
    """The pairs that the best split alone gives, and its candidates."""
    covered = total = 0
    for name in names:
        splits, name.splits = name.splits, name.splits[:1]
        candidates = Candidates([name])
        name.splits = splits
        covered += sum(candidates.find(0, acronym) is not None for acronym in acronyms[name.text])
        total += len(candidates.types)
    return covered, total


def report(cells: Cells, names: Sequence[Name], acronyms: dict[str, list[str]], stated: set[tuple[str, str]]) -> None:
    gold = {(bare(name.text), bare(acronym)) for name in names for acronym in acronyms[name.text]}
    everything = np.ones(len(cells.types), bool)
    by_type = {kind: cells.types == code for code, kind in enumerate(TYPES)}
    specialised = np.any([cells.accepted(own, verifier.BEST_FEATURES[kind]) for kind, own in by_type.items()], axis=0)
    covered, candidates = best_split_coverage(names, acronyms)
    print(f"{len(names):,} of {len(acronyms):,} names have up to {MOST_WORDS} words. In brackets: the paper's.\n")
    print("| | Ten splits | Best split | Paper |\n|---|---|---|---|")
    print(f"| Known pairs a name | {len(gold) / len(names):.2f} | | 2.60 |")
    print(f"| Coverage | {cells.counts[cells.is_right].sum() / len(gold):.1%} | {covered / len(gold):.1%} | 99.5% |")
    print(f"| Candidates a name | {cells.counts.sum() / len(names):,.0f} | {candidates / len(names):,.0f} | 159 |")
    print(f"| Entries a name | {cells.counts[specialised].sum() / len(names):.2f} | | 2.62 |")

    print("\n| Features | ALL | SGT | WGT | MGT |\n|---|---|---|---|---|")
    for others, published in COMBINATIONS.items():
        features = ["freq1", *others.split()]
        ours = [
            cells.measures(
                cells.accepted(own, features), len(gold) if own.all() else cells.counts[own & cells.is_right].sum()
            )[2]
            for own in (everything, *by_type.values())
        ]
        print(f"| {', '.join(features)} | {beside(ours, published)} |")

    known_names = {name for name, _ in gold}
    stated = {pair for pair in stated if pair[0] in known_names}
    verified = (
        cells.accepted(everything, ["freq1"]),
        cells.accepted(everything, verifier.SINGLE_FEATURES),
        specialised,
    )
    rows = [
        measures(len(stated & gold), len(stated), len(gold)),
        *(cells.measures(flags, len(gold)) for flags in verified),
    ]
    print("\n| Model | Precision | Recall | F |\n|---|---|---|---|")
    for (model, published), ours in zip(MODELS.items(), rows, strict=True):
        print(f"| {model} | {beside(ours, published)} |")
    print("\nThe gold list has about one acronym a name where the paper's has 2.6, so precision is a lower bound.")


def save(examples: Examples) -> None:
    arrays = {}
    for kind, one in verifier.train_by_type(examples.features, examples.types, examples.is_right).items():
        arrays |= {
            f"{kind}.{name}": np.array(steps, np.float32)
            for name, steps in {"prior": one.prior, **one.evidence}.items()
        }
    export.save("yoon", arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--save", action="store_true")
    arguments = parser.parse_args()
    folder = arguments.data / "ko"
    acronyms = acronyms_by_name(read_gold(folder / "gold-train.tsv"))
    names = [name for name in map(Name, acronyms) if name.splits]
    with session() as (workspace, runner):
        corpus = Corpus(folder / "all", ReadOptions(line_ids=False))
        job = read_corpus(corpus, Settings(languages=choose(["ko", "en"])), workspace, runner, resumable=False).job
        examples = examples_of(job, names, acronyms, runner.progress)
    if arguments.save:
        save(examples)
    folds = np.array([zlib.crc32(name.symbols.encode()) % FOLDS for name in names])
    report(Cells(examples, folds), names, acronyms, stated_pairs(Corpus(folder / "all", ReadOptions(line_ids=False))))


if __name__ == "__main__":
    main()
