"""Trains the shipped formation weights: python -m benchmarks.training.formation DATA_FOLDER [LANGUAGE...]"""

import argparse
from pathlib import Path

import numpy as np

from acrofast import weights
from acrofast.languages import BUILT_IN, Language
from benchmarks.training import export, keep_or_drop
from benchmarks.training.lexicon import lexicon_arrays
from benchmarks.training.pairs import Pair, fold_of, training_pairs

USUAL_SHARE = 0.96
FOLDS = 4


def train(language: Language, pairs: list[Pair], lexicon: weights.Arrays) -> weights.Arrays:
    start = keep_or_drop.untrained(language, lexicon)
    held_out = [pair for pair in pairs if fold_of(pair, FOLDS) == 0]
    partial = keep_or_drop.fit(language, [pair for pair in pairs if fold_of(pair, FOLDS) != 0], start)
    costs = keep_or_drop.formation_of(language, partial).costs(*zip(*held_out, strict=True))
    aligned = costs[np.isfinite(costs)]
    print(
        f"{language.code}: {len(pairs)} pairs; held out, {len(aligned) / len(costs):.3f} align,",
        f"mean cost {aligned.mean():.2f}; 50%, 80%, 90%, 93% and 96% cost under",
        np.quantile(aligned, [0.5, 0.8, 0.9, 0.93, USUAL_SHARE]).round(1),
    )
    usual_max_cost = np.array(np.quantile(aligned, USUAL_SHARE), np.float32)
    return keep_or_drop.fit(language, pairs, partial, rounds=1) | {"usual_max_cost": usual_max_cost}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("languages", nargs="*", default=list(BUILT_IN))
    arguments = parser.parse_args()
    for code in arguments.languages:
        pairs = training_pairs(arguments.data, code)
        export.save(f"formation-{code}", train(BUILT_IN[code], pairs, lexicon_arrays(arguments.data, code)))


if __name__ == "__main__":
    main()
