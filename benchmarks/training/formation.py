"""Trains the shipped formation weights: python -m benchmarks.training.formation DATA_FOLDER [LANGUAGE...]"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

from acrofast import weights
from acrofast._engine.align import lexicon_key
from acrofast.languages import BUILT_IN, Language
from benchmarks.training import export, keep_or_drop, reranker
from benchmarks.training.lexicon import lexicon_arrays
from benchmarks.training.pairs import Pair, fold_of, measured, training_pairs, without
from benchmarks.training.stated import stated_pairs

USUAL_SHARE = 0.96
FOLDS = 5
# The priors of the styles in csrc/align/selections.h: syllables, then words. Korean pairs teach both by themselves.
STYLE_SHARES = {"en": (0.04, 0.02), "he": (0, 0.02), "ko": (0, 0)}


def train(language: Language, pairs: list[Pair], lexicon: weights.Arrays) -> weights.Arrays:
    """The reranker and the usual cost are fitted to what the keep-or-drop model says of pairs that it has not seen."""
    start = keep_or_drop.fit(language, pairs, keep_or_drop.untrained(language, lexicon))
    costs: list[float] = []
    examples = []
    for fold in range(FOLDS):
        others = [pair for pair in pairs if fold_of(pair, FOLDS) != fold]
        held_out = [pair for pair in pairs if fold_of(pair, FOLDS) == fold]
        formation = keep_or_drop.formation_of(language, keep_or_drop.fit(language, others, start))
        costs += formation.costs(*zip(*held_out, strict=True)).tolist()
        examples += [example for pair in held_out if (example := reranker.example_of(formation, pair))]
    aligned = [cost for cost in costs if np.isfinite(cost)]
    usual_max_cost = np.quantile(aligned, USUAL_SHARE)
    print(
        f"{language.code}: {len(pairs)} pairs; held out, {len(aligned) / len(costs):.3f} align,",
        f"at a mean cost of {np.mean(aligned):.2f} and {USUAL_SHARE:.0%} under {usual_max_cost:.1f}",
    )
    syllable_share, word_share = STYLE_SHARES[language.code]
    numbers = {"usual_max_cost": usual_max_cost, "syllable_share": syllable_share, "word_share": word_share}
    return (
        keep_or_drop.fit(language, pairs, start)
        | reranker.fit(examples)
        | final_forms(language, pairs)
        | {name: np.array(number, np.float32) for name, number in numbers.items()}
    )


def final_forms(language: Language, pairs: list[Pair]) -> weights.Arrays:
    """For each letter with a final form, the length from which writing that form agrees with the most acronyms."""
    endings = Counter((pair.acronym[-1], sum(map(str.isalpha, pair.acronym))) for pair in pairs)
    lengths = {}
    for final, letter in map(list, language.letter_variants):
        gains = {size: endings[final, size] - endings[letter, size] for size in range(2, 12)}
        lengths[lexicon_key(letter)] = int(np.cumsum([*gains.values()][::-1])[::-1].argmax()) + min(gains)
    return {
        "final_letters": np.array([*lengths], np.uint32),
        "final_form_from": np.array([*lengths.values()], np.uint8),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("languages", nargs="*", default=list(BUILT_IN))
    arguments = parser.parse_args()
    for code in arguments.languages:
        pairs = training_pairs(arguments.data, code)
        if code == "ko":
            known = [*measured(arguments.data, code), *(text for pair in pairs for text in pair)]
            pairs += without(stated_pairs(arguments.data / "ko" / "all"), known)
        export.save(f"formation-{code}", train(BUILT_IN[code], pairs, lexicon_arrays(arguments.data, code)))


if __name__ == "__main__":
    main()
