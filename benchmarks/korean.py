"""Measures Korean builds and `abbreviate` with them: python -m benchmarks.korean DATA_FOLDER [--yoon]"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import acrofast
from acrofast import Dictionary
from benchmarks import scoring
from benchmarks.training.pairs import bare, json_lines

_SHOWN = ("top1", "top3", "answered", "answered_right")


def name_outcomes(dictionary: Dictionary, targets: Sequence[scoring.Target]) -> list[scoring.Outcome]:
    outcomes = []
    for target in targets:
        try:
            found = dictionary.abbreviate(target["name"])
        except acrofast.InputError:
            found = []
        accepted = set(map(bare, target["acronyms"]))
        rank = next((at for at, one in enumerate(found) if bare(one.acronym) in accepted), 99)
        outcomes.append(scoring.Outcome(rank, found[0].score if found else 0.0))
    return outcomes


def row(build: str, task: str, outcomes: Sequence[scoring.Outcome]) -> None:
    figures = scoring.figures(outcomes)
    print(f"| {build} | `{task}` ({len(outcomes):,}) | {' | '.join(f'{figures[name]:.3f}' for name in _SHOWN)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--yoon", action="store_true", help="also build with the paper's method")
    arguments = parser.parse_args()
    folder = arguments.data / "ko"
    builds: dict[str, dict[str, Any]] = {"With names": {"names": folder / "names.txt"}, "No names": {}}
    if arguments.yoon:
        builds["`yoon`, with names"] = builds["With names"] | {"method": "yoon"}
    megabytes = sum(path.stat().st_size for path in (folder / "blind").iterdir()) / 1e6
    speeds = []
    print("| Build | Task | top1 | top3 | Scored 0.5 or more | Of those, right |\n|---|---|---|---|---|---|")
    for label, options in builds.items():
        start = time.process_time()
        dictionary = acrofast.build(folder / "blind", language="ko", threads=1, **options)
        speeds.append(f"{label}: {megabytes / (time.process_time() - start):.1f}")
        for task in ("names-attested", "names-unattested"):
            row(label, task, name_outcomes(dictionary, list(json_lines(folder / f"{task}.jsonl"))))
        if not options:
            row(
                label,
                "targets-dev",
                scoring.dictionary_outcomes(dictionary, list(json_lines(folder / "targets-dev.jsonl"))),
            )
    print(f"\nMB a CPU second. {'; '.join(speeds)}")


if __name__ == "__main__":
    main()
