"""Measures `abbreviate` with no dictionary, beside plain initials: python -m benchmarks.abbreviate DATA_FOLDER"""

import argparse
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from acrofast.abbreviation import abbreviate_many
from acrofast.languages import BUILT_IN, Language
from benchmarks.training.pairs import bare, json_lines

Targets = dict[str, set[str]]
Method = Callable[[Iterable[str]], Iterable[list[str]]]


def names(path: Path) -> Targets:
    return {target["name"]: set(map(bare, target["acronyms"])) for target in json_lines(path)}


def read_backwards(path: Path) -> Targets:
    """Each accepted expansion as a name."""
    targets: Targets = defaultdict(set)
    for target in json_lines(path):
        for expansion in target["expansions"]:
            targets[expansion].add(bare(target["acronym"]))
    return targets


def by_shape(names: Iterable[str]) -> Iterable[list[str]]:
    return ([found.acronym for found in acronyms] for acronyms in abbreviate_many(names))


def initials(language: Language) -> Method:
    """Three guesses: the initials of the content words, of all words, and of all content words but the last."""
    minor = {*language.articles, *language.linking_words, *language.function_words}

    def guesses(name: str) -> list[str]:
        words = re.findall(r"\w+", name.lower())
        content = "".join(word[0] for word in words if word not in minor)
        return list(dict.fromkeys([content, "".join(word[0] for word in words), content[:-1]]))

    return lambda names: map(guesses, names)


def measure(method: Method, targets: Targets) -> str:
    start = time.process_time()
    answers = list(method(targets))
    speed = len(targets) / (time.process_time() - start)
    right = [
        [bare(acronym) in accepted for acronym in acronyms]
        for acronyms, accepted in zip(answers, targets.values(), strict=True)
    ]
    shares = (sum(any(marks[:rank]) for marks in right) / len(right) for rank in (1, 3, 10))
    return " | ".join([*(f"{share:.3f}" for share in shares), f"{speed:,.0f}"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    list(by_shape(["loads the weights"]))
    print("| Names | Method | top1 | top3 | top10 | Names a CPU second |\n|---|---|---|---|---|---|")
    for code, task, read in (
        ("ko", "ko/names-unattested", names),
        ("ko", "ko/names-attested", names),
        ("en", "rfc/targets-dev", read_backwards),
        ("he", "he-rabbinic/targets-dev", read_backwards),
    ):
        targets = read(data / f"{task}.jsonl")
        for label, method in (("acrofast", by_shape), ("initials", initials(BUILT_IN[code]))):
            print(f"| `{task}` ({len(targets):,}) | {label} | {measure(method, targets)} |")


if __name__ == "__main__":
    main()
