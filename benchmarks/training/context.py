"""Trains the trees that choose a mention's sense: python -m benchmarks.training.context DATA_FOLDER

A dictionary is built from four fifths of each corpus. In the other documents, each definition labels the acronym's
mentions, which are then shown with the definition out of sight. Authors define what is unusual or central, so those
alone would teach too much doubt: mentions made in passing are labelled too, where the RFCs agree on the acronym.
Ordinary words are put in capitals as mentions of nothing.
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

import acrofast
from acrofast._engine.rank import Forest
from acrofast._engine.resolve import FEATURES
from acrofast.expanding.expander import Expander
from acrofast.extraction import extract_many
from benchmarks.scoring import is_among
from benchmarks.training.corpora import MANUALS, Labels, read_texts, singular, unusable
from benchmarks.training.export import coarsened, forest_arrays, save
from benchmarks.training.pairs import bare, json_lines

# Characters on each side of a mention: a phrase, a sentence, a passage and a page.
_REACHES = (25, 70, 300, 500, 500, 4000)
_SURE = 0.9
_WORDS_PER_DOCUMENT = _PASSING_PER_DOCUMENT = 4
_AGREEING_DOCUMENTS, _AGREEMENT = 3, 0.85
# Only the acronyms that are easy get such a label.
_PASSING_WEIGHT = 0.5


class Example(NamedTuple):
    text: str
    start: int
    accepted: tuple[str, ...]
    weight: float = 1.0


def labelled_mentions(text: str, definitions: list[acrofast.Definition], draw: random.Random) -> Iterator[Example]:
    senses: dict[str, list[str]] = {}
    for definition in definitions:
        if definition.score >= _SURE:
            senses.setdefault(singular(definition.acronym), []).append(definition.expansion)
    for acronym, expansions in senses.items():
        places = [found.start() for found in re.finditer(rf"(?<!\w){re.escape(acronym)}s?(?!\w)", text)]
        for start in draw.sample(places, min(4, len(places))):
            reach = draw.choice(_REACHES)
            first = max(0, start - reach)
            if not any(first < one.acronym_span[1] and one.acronym_span[0] < start + reach
                       for one in definitions if singular(one.acronym) == acronym):  # fmt: skip
                yield Example(text[first : start + reach], start - first, tuple(expansions))


def usual_senses(texts: list[str]) -> Labels:
    """The expansions of each acronym that nearly all of its definitions agree on, and that is no ordinary word."""
    stated: defaultdict[str, list[str]] = defaultdict(list)
    for definitions in extract_many(texts):
        for acronym, expansion in {singular(one.acronym): one.expansion for one in definitions}.items():
            stated[acronym].append(expansion)
    words = Counter(word for text in texts[::20] for word in re.findall(r"(?<= )[a-z]+(?= )", text))
    usual = {}
    for acronym, expansions in stated.items():
        commonest = Counter(map(str.lower, expansions)).most_common(1)[0][0]
        agreeing = [expansion for expansion in expansions if is_among(expansion, [commonest])]
        if len(agreeing) >= max(_AGREEING_DOCUMENTS, _AGREEMENT * len(expansions)) and words[acronym.lower()] < 20:
            usual[acronym] = set(expansions)
    return usual


def passing_mentions(text: str, defined: set[str], usual: Labels, draw: random.Random) -> Iterator[Example]:
    places: defaultdict[str, list[int]] = defaultdict(list)
    for found in re.finditer(r"\b[A-Z]\w*[A-Z]\w*", text):
        if found[0] in usual and found[0] not in defined:
            places[found[0]].append(found.start())
    for acronym in draw.sample(list(places), min(_PASSING_PER_DOCUMENT, len(places))):
        start, reach = draw.choice(places[acronym]), draw.choice(_REACHES)
        first = max(0, start - reach)
        yield Example(text[first : start + reach], start - first, tuple(sorted(usual[acronym])), _PASSING_WEIGHT)


def shouted_words(text: str, acronyms: set[str], draw: random.Random) -> Iterator[Example]:
    """Words that are also acronyms, in capitals: alone, with a neighbour, or with their whole line."""
    words = {
        found[0]: found for found in re.finditer(r"(?<= )[a-z]{2,}(?=[ ,.])", text) if found[0].upper() in acronyms
    }
    for found in draw.sample(list(words.values()), min(_WORDS_PER_DOCUMENT, len(words))):
        reach = draw.choice(_REACHES[:-1])
        before, after = text[max(0, found.start() - reach) : found.start()], text[found.end() : found.end() + reach]
        style = draw.randrange(4)
        if style in (1, 3):
            before = re.sub(r"\w+ $" if style == 1 else r".{0,40}$", lambda part: part[0].upper(), before)
        if style in (2, 3):
            after = re.sub(r"^ \w+" if style == 2 else r"^.{0,40}", lambda part: part[0].upper(), after)
        yield Example(before + found[0].upper() + after, len(before), ())


def rows_of(
    texts: list[str], measured: set[str], usual: Labels, weight: float
) -> Iterator[tuple[np.ndarray, bool, float]]:
    draw = random.Random(0)
    held_out = texts[::5]
    dictionary = acrofast.build(texts=(text for number, text in enumerate(texts) if number % 5))
    undecided = Forest(1, len(FEATURES), [0], [0], [0, 0], 0)
    resolver = Expander(dictionary._store, undecided).resolver
    acronyms = {sense.acronym for sense in dictionary.senses(min_score=0.2) if bare(sense.acronym) not in measured}
    examples = []
    for text, definitions in zip(held_out, extract_many(held_out), strict=True):
        usable = [one for one in definitions if bare(singular(one.acronym)) not in measured]
        examples += (*labelled_mentions(text, usable, draw), *shouted_words(text, acronyms, draw))
        examples += passing_mentions(text, {singular(one.acronym) for one in definitions}, usual, draw)
    # A few common senses would otherwise be most of the data, and teach the trees to trust the share alone.
    uses = Counter(bare(example.accepted[0]) for example in examples if example.accepted)
    for example in examples:
        balance = 1.5 * uses[bare(example.accepted[0])] ** -0.5 if example.accepted else 0.5
        senses, features = resolver.examples(example.text)
        word = re.match(r"\w*", example.text[example.start :])[0]
        for (start, expansion), row in zip(senses, features.reshape(-1, len(FEATURES)), strict=True):
            # Mentions that share a sense are judged together, under the offset of the first.
            is_pooled = row[FEATURES.index("pooled")] > 1 and re.match(r"\w*", example.text[start:])[0] == word
            if start == example.start or is_pooled:
                yield row, is_among(expansion, example.accepted), balance * example.weight * weight


def corpora(data: Path, rfcs: list[str]) -> Iterator[tuple[list[str], float]]:
    yield rfcs, 1.0
    for first, size in ((1000, 500), (3000, 120), (4000, 120), (5000, 30), (5500, 30), (6000, 30)):
        yield rfcs[first : first + size], 1.0
    yield from ((read_texts(path), 2.0) for path in MANUALS.values())
    yield [abstract["text"] for abstract in json_lines(data / "local" / "ab3p.jsonl")], 2.0


def fit(features: np.ndarray, is_right: np.ndarray, weights: np.ndarray) -> HistGradientBoostingClassifier:
    rising = ["share", "score", "topics", "keywords", "window", "coverage", "own_words", "spelled_out", "guess"]
    falling = ["ordinary_share", "is_function_word", "ordinary_capitals_near"]
    directions = [(name.removesuffix("_lead") in rising) - (name in falling) for name in FEATURES]
    model = HistGradientBoostingClassifier(
        learning_rate=0.12,
        max_iter=96,
        max_depth=4,
        min_samples_leaf=30,
        l2_regularization=5,
        max_features=0.5,
        monotonic_cst=directions,
        early_stopping=False,
        random_state=0,
    )
    return model.fit(coarsened(features), is_right, sample_weight=weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    measured = unusable(data, "en")
    rfcs = read_texts(data / "rfc" / "train")
    usual = {acronym: senses for acronym, senses in usual_senses(rfcs).items() if bare(acronym) not in measured}
    rows = [row for texts, weight in corpora(data, rfcs) for row in rows_of(texts, measured, usual, weight)]
    features, is_right, weights = map(np.array, zip(*rows, strict=True))
    print(f"{len(rows):,} rows, {is_right.sum():,} of them right")
    save("context", forest_arrays(fit(features, is_right, weights), "fit"))


if __name__ == "__main__":
    main()
