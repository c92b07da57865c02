"""Measures `extract` beside pyab3p and abbreviation-extractor: python -m benchmarks.definitions DATA_FOLDER"""

import argparse
import contextlib
import itertools
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import abbreviation_extractor
import pyab3p

from acrofast.extraction import extract
from acrofast.results import Definition
from benchmarks.training.definitions import Document, held_out
from benchmarks.training.pairs import json_lines

Key = tuple[str, str, str]
Tool = tuple[Callable[[str], Iterable[Any]], str, str]  # the call, and the fields of its results

RUNS = 7
BANDS = (0.5, 0.7, 0.9, 0.97, 1.01)


def tools() -> dict[str, Tool]:
    def untokenised(text: str) -> Any:
        return abbreviation_extractor.extract_abbreviation_definition_pairs(text, tokenize=False)

    return {
        "acrofast": (extract, "acronym", "expansion"),
        "abbreviation-extractor": (untokenised, "abbreviation", "definition"),
        "pyab3p": (pyab3p.Ab3p().get_abbrs, "short_form", "long_form"),
    }


@contextlib.contextmanager
def quiet() -> Iterator[None]:
    """pyab3p prints from native code whenever it cannot place a sentence."""
    sys.stdout.flush()
    kept = {descriptor: os.dup(descriptor) for descriptor in (1, 2)}
    with open(os.devnull, "w") as sink:
        for descriptor in kept:
            os.dup2(sink.fileno(), descriptor)
    try:
        yield
    finally:
        for descriptor, copy in kept.items():
            os.dup2(copy, descriptor)
            os.close(copy)


def key(document: Document, acronym: str, expansion: str) -> Key:
    return document["id"], " ".join(acronym.lower().split()), " ".join(expansion.lower().split())


def gold_of(documents: Iterable[Document]) -> set[Key]:
    return {key(text, pair["acronym"], pair["expansion"]) for text in documents for pair in text["definitions"]}


def found_by(tool: Tool, documents: Iterable[Document]) -> set[Key]:
    call, short, long = tool
    with quiet():
        return {key(text, getattr(one, short), getattr(one, long)) for text in documents for one in call(text["text"])}


def print_accuracy(name: str, found: set[Key], gold: set[Key]) -> None:
    right = len(found & gold)
    f1 = 2 * right / (len(found) + len(gold))
    print(f"  {name:<28}P {right / len(found):.3f}  R {right / len(gold):.3f}  F1 {f1:.3f}")


def print_held_out(data: Path, gold: set[Key]) -> None:
    scores = {
        key(text, one.acronym, one.expansion): one.score
        for model, fold in held_out(data)
        for text in fold
        for one in model.extract(text["text"], Definition)
    }
    print_accuracy("acrofast, cross-validated", set(scores), gold)
    for low, high in itertools.pairwise(BANDS):
        band = [pair in gold for pair, score in scores.items() if low <= score < high]
        print(f"    scores from {low:.2f}: {sum(band) / max(1, len(band)):.2f} of {len(band)} right")


def print_speed(texts: Sequence[str], calls: dict[str, Callable[[str], Any]]) -> None:
    """The best of several alternating runs, in processor time."""
    best = dict.fromkeys(calls, float("inf"))
    for _, (name, call) in itertools.product(range(RUNS), calls.items()):
        with quiet():
            started = time.process_time()
            for text in texts:
                call(text)
            best[name] = min(best[name], time.process_time() - started)
    megabytes = sum(len(text.encode()) for text in texts) / 1e6
    for name, seconds in best.items():
        print(f"  {name:<28}{megabytes / seconds:6.1f} MB/s  {seconds / best['acrofast']:5.2f} times acrofast's time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, all_tools = parser.parse_args().data, tools()
    sets = {name: list(json_lines(data / "local" / f"{name}.jsonl")) for name in ("schwartz-hearst", "ab3p")}
    for name, documents in sets.items():
        print(name)
        gold = gold_of(documents)
        for label, tool in all_tools.items():
            if (name, label) == ("ab3p", "acrofast"):
                print_held_out(data, gold)
            else:
                print_accuracy(label, found_by(tool, documents), gold)
    print("both sets, one call a text, one thread")
    texts = [document["text"] for documents in sets.values() for document in documents]
    print_speed(texts, {label: tool[0] for label, tool in all_tools.items()})


if __name__ == "__main__":
    main()
