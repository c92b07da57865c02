"""Measures the default method: python -m benchmarks.accuracy DATA_FOLDER [en] [he]

`--save` keeps each target's outcome, and `--against` compares with such a file by a paired bootstrap.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import acrofast
from acrofast.building.evidence import open_evidence
from acrofast.building.proposing import proposer
from benchmarks import scoring
from benchmarks.peers import tfidf
from benchmarks.scoring import Outcome
from benchmarks.training.corpora import TrainingCorpus, read_texts
from benchmarks.training.pairs import json_lines
from benchmarks.training.ranker import gathered

Result = tuple[str, list[Outcome], dict[str, float]]
_RESAMPLES = 2000
_BINS = [0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.97, 1.001]


def of_dictionary(name: str, dictionary: acrofast.Dictionary, path: Path) -> Result:
    return f"{name}, {path.stem}", scoring.dictionary_outcomes(dictionary, list(json_lines(path))), {}


def of_mentions(name: str, dictionary: acrofast.Dictionary, path: Path) -> Result:
    targets = list(json_lines(path))
    mentions = scoring.target_mentions(dictionary, targets)
    more = {"prefix_right": scoring.prefix_right(mentions, targets)} if "prefix" in targets[0] else {}
    return f"{name}, {path.stem}", scoring.mention_outcomes(mentions, targets), more


def english(data: Path) -> Iterator[Result]:
    rfc = data / "rfc"
    blind = acrofast.build(rfc / "blind")
    yield of_dictionary("rfc/blind", blind, rfc / "targets-dev.jsonl")
    yield of_dictionary("rfc/blind", blind, rfc / "targets-rare.jsonl")
    yield of_dictionary("rfc/all", acrofast.build(rfc / "all"), rfc / "targets-dev.jsonl")
    train = acrofast.build(rfc / "train")
    yield of_mentions("rfc/train", train, rfc / "mentions-dev.jsonl")
    yield of_mentions("rfc/train", train, rfc / "words-dev.jsonl")


def hebrew(data: Path) -> Iterator[Result]:
    modern, rabbinic = data / "he", data / "he-rabbinic"
    mentions = modern / "mentions-dev.jsonl"
    yield of_mentions("he/train with gold", acrofast.build(modern / "train", gold=modern / "gold.tsv"), mentions)
    yield of_mentions("he/train", acrofast.build(modern / "train"), mentions)
    yield of_dictionary("he-rabbinic/all", acrofast.build(rabbinic / "all"), rabbinic / "targets-dev.jsonl")


def tfidf_peer(data: Path) -> Iterator[Result]:
    targets = list(json_lines(data / "rfc" / "mentions-dev.jsonl"))
    mentions = [(target["text"][target["start"] : target["end"]], target["text"]) for target in targets]
    classifiers = tfidf.train(read_texts(data / "rfc" / "train"), (acronym for acronym, _ in mentions))
    pairs = zip(tfidf.predict(classifiers, mentions), targets, strict=True)
    outcomes = [Outcome(0 if scoring.is_among(answer, target["expansions"]) else 99, 1) for answer, target in pairs]
    yield "TF-IDF classifiers, mentions-dev", outcomes, {}


def candidate_recall(data: Path) -> Iterator[Result]:
    """A target counts as right if any of its candidates is."""
    proposed = defaultdict(list)
    with gathered(TrainingCorpus("rfc", read_texts(data / "rfc" / "blind"), {}), 1) as job:
        for part in range(proposer(job).parts):
            evidence = open_evidence(job, part)
            evidence.describe_finely(np.arange(len(evidence.acronyms())))
            for acronym, expansion in evidence.finalists():
                proposed[acronym].append(expansion)
    for name in ("targets-dev", "targets-rare"):
        targets = json_lines(data / "rfc" / f"{name}.jsonl")
        found = (
            any(scoring.is_among(one, target["expansions"]) for one in proposed[target["acronym"]])
            for target in targets
        )
        yield f"candidate recall, rfc/blind, {name}", [Outcome(0 if is_found else 99, 0) for is_found in found], {}


SUITES = {"en": english, "he": hebrew, "tfidf": tfidf_peer, "recall": candidate_recall}


def paired_bootstrap(before: list[Outcome], after: list[Outcome]) -> str:
    changes = np.array([(new.rank == 0) - (old.rank == 0) for old, new in zip(before, after, strict=True)])
    means = np.random.default_rng(0).choice(changes, (_RESAMPLES, len(changes))).mean(axis=1)
    low, high = np.quantile(means, [0.025, 0.975])
    return f"top1 changed by {changes.mean():+.4f} (95%: {low:+.4f} to {high:+.4f})"


def draw_reliability(outcomes: list[Outcome], path: Path) -> None:
    import matplotlib.pyplot as plot

    scores, right = np.array([(one.score, one.rank == 0) for one in outcomes if one.answer]).T
    bins = np.digitize(scores, _BINS)
    points = [(scores[bins == at].mean(), right[bins == at].mean(), (bins == at).sum()) for at in np.unique(bins)]
    figure, axes = plot.subplots(figsize=(4.6, 4.2), layout="constrained")
    axes.plot([0, 1], [0, 1], color="0.7", linestyle="--")
    axes.plot(*list(zip(*points, strict=True))[:2], marker="o")
    for score, share, count in points:
        axes.annotate(str(count), (score, share), xytext=(5, -11), textcoords="offset points", fontsize=8)
    axes.set(xlabel="Score of the first sense", ylabel="Share that is right", title="rfc/blind, all targets")
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"of {', '.join(SUITES)}; by default all")
    parser.add_argument("--save", type=Path)
    parser.add_argument("--against", type=Path)
    parser.add_argument("--plot", type=Path, help="where to draw the reliability plot")
    arguments = parser.parse_args()
    before = json.loads(arguments.against.read_text()) if arguments.against else {}
    results = {}
    for suite in arguments.suites or SUITES:
        for name, outcomes, more in SUITES[suite](arguments.data):
            results[name] = outcomes
            print(f"{name}: {json.dumps(scoring.figures(outcomes) | more)}", flush=True)
            if name in before:
                print("   ", paired_bootstrap([Outcome(*old) for old in before[name]], outcomes))
    if arguments.save:
        arguments.save.write_text(json.dumps(results))
    if arguments.plot:
        draw_reliability(results["rfc/blind, targets-dev"] + results["rfc/blind, targets-rare"], arguments.plot)


if __name__ == "__main__":
    main()
