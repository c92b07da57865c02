"""Prints random inferred senses with lines of the corpus, to be read and labelled.

python -m benchmarks.sample_senses DICTIONARY CORPUS
"""

import argparse
import random
import re
from pathlib import Path

import acrofast
from benchmarks.training.corpora import read_texts

_REACH = 38


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dictionary", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    dictionary, draw = acrofast.load(arguments.dictionary), random.Random(arguments.seed)
    inferred = [sense for sense in dictionary.senses() if sense.source == "corpus"]
    chosen = draw.sample(inferred, min(arguments.count, len(inferred)))
    texts = read_texts(arguments.corpus)
    lines: dict[tuple[str, str | None], tuple[float, str]] = {
        (sense.acronym, sense.expansion): (0, "") for sense in chosen
    }
    for text, mentions in zip(texts, dictionary.expand_many(texts, min_score=0), strict=True):
        for mention in mentions:
            pair = (mention.acronym, mention.expansion)
            if pair in lines and mention.score > lines[pair][0]:
                around = text[max(0, mention.start - _REACH) : mention.end + _REACH]
                lines[pair] = (mention.score, re.sub(r"\s+", " ", around))
    for sense in sorted(chosen, key=lambda sense: sense.score):
        print(f"{sense.score:.2f} {sense.acronym} = {sense.expansion} | {lines[sense.acronym, sense.expansion][1]}")


if __name__ == "__main__":
    main()
