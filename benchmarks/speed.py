"""Times acrofast beside its peers, on the same files and threads: python -m benchmarks.speed DATA_FOLDER"""

import argparse
import json
import re
import tempfile
import time
from pathlib import Path

import acrofast
from benchmarks.peers import counters, tfidf
from benchmarks.processes import Cost, alternate
from benchmarks.training.corpora import read_texts

_BUILD = """
import sys, time, acrofast
starts = {}
def note(stage, done, total): starts.setdefault(stage, time.perf_counter())
acrofast.build(sys.argv[3:], threads=int(sys.argv[2]), progress=note).save(sys.argv[1])
ends = [*list(starts.values())[1:], time.perf_counter()]
print(", ".join(f"{stage} {end - start:.1f}" for (stage, start), end in zip(starts.items(), ends)))
"""
_CLASSIFIERS = 60


def build(output: Path, threads: int, paths: list[Path]) -> list[object]:
    return ["-c", _BUILD, output, threads, *paths]


def count(tool: str, threads: int, paths: list[Path]) -> list[object]:
    return ["-m", "benchmarks.peers.counters", tool, threads, *paths]


def megabytes(paths: list[Path]) -> float:
    return sum(path.stat().st_size for path in paths) / 1e6


def check_agreement(path: Path, scratch: Path) -> None:
    """On text that has only lower-case words and spaces, every tool splits alike, so the counts must be equal."""
    plain = scratch / "plain.jsonl"
    texts = (" ".join(re.findall(r"\b[a-z0-9]{1,40}\b", text.lower(), re.ASCII)) for text in read_texts(path)[:200])
    plain.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    results = [tool([str(plain)], 2) for tool in counters.TOOLS.values()]
    counts = [{n: sorted(map(int, values)) for n, values in result.items()} for result in results]
    if any(other != counts[0] for other in counts):
        raise SystemExit("the tools' counts differ")
    print(f"All {sum(map(len, counts[0].values())):,} counts agree among {', '.join(counters.TOOLS)}.")


def time_builds(data: Path, dictionary: Path, threads: int, rounds: int) -> dict[str, Cost]:
    rfcs, other = sorted((data / "rfc" / "all").iterdir()), dictionary.with_name("other.acro")
    others = {"Hebrew": sorted((data / "he" / "all").iterdir()), "Korean": sorted((data / "ko" / "all").iterdir())}
    commands = {
        "build": build(dictionary, threads, rfcs),
        **{f"count, {tool}": count(tool, threads, rfcs) for tool in counters.TOOLS},
        "build, one thread": build(other, 1, rfcs),
        "build, one file": build(other, threads, rfcs[:1]),
        **{f"build, {name}": build(other, threads, paths) for name, paths in others.items()},
    }
    costs = alternate(commands, rounds)
    for name, cost in costs.items():
        print(f"{name}: {cost}: {cost.output}")
    whole, ours, polars = costs["build"], costs["count, acrofast"], costs["count, polars"]
    print(f"Build over Polars' count: {whole.seconds / polars.seconds:.2f} times the time,", end=" ")
    print(f"{whole.peak_megabytes / polars.peak_megabytes:.2f} times the memory")
    print(f"Counting: {polars.seconds / ours.seconds:.1f} times faster than Polars,", end=" ")
    print(f"{costs['count, duckdb'].seconds / ours.seconds:.1f} times faster than DuckDB")
    print(f"{threads} threads: {costs['build, one thread'].seconds / whole.seconds:.2f} times faster than one")
    growth = megabytes(rfcs) / megabytes(rfcs[:1])
    print(f"{growth:.1f} times the corpus: {whole.seconds / costs['build, one file'].seconds:.1f} times the time")
    for name, paths in others.items():
        ratio = megabytes(paths) / costs[f"build, {name}"].seconds / (megabytes(rfcs) / whole.seconds)
        print(f"{name}: {ratio:.2f} of English in MB/s")
    return costs


def time_expanding(data: Path, path: Path) -> None:
    """The classifiers are spared finding the mentions, and get each acronym's passages in one call."""
    dictionary, texts = acrofast.load(path), read_texts(data / "rfc" / "all")
    start = time.process_time()
    mentions = sum(map(len, dictionary.expand_many(texts, threads=1)))
    ours = mentions / (time.process_time() - start)

    ambiguous = [acronym for acronym in dictionary.complete("", limit=4 * _CLASSIFIERS) if len(dictionary[acronym]) > 1]
    classifiers = tfidf.train(texts[::4], ambiguous[:_CLASSIFIERS])
    sample = [
        (mention.acronym, tfidf.passage(text, mention.start))
        for text in texts[1::40]
        for mention in dictionary.expand(text)
        if mention.acronym in classifiers
    ]
    start = time.process_time()
    tfidf.predict(classifiers, sample)
    theirs = len(sample) / (time.process_time() - start)
    print(f"expand: {ours:,.0f} mentions a second, {ours / theirs:.1f} times TF-IDF classifiers ({theirs:,.0f})")


def time_lookup(dictionary: Path) -> None:
    costs = alternate({"ours": ["-m", "acrofast", "lookup", dictionary, "MAC"], "numpy": ["-c", "import numpy"]}, 15)
    ours, numpy = costs["ours"].seconds, costs["numpy"].seconds
    print(f"lookup: {ours:.3f} s, {ours / numpy:.2f} times importing NumPy")


def draw_chart(costs: dict[str, Cost], path: Path) -> None:
    import matplotlib.pyplot as plot

    bars = {
        "DuckDB: count n-grams": "count, duckdb",
        "Polars: count n-grams": "count, polars",
        "acrofast: whole dictionary": "build",
        "acrofast: count n-grams": "count, acrofast",
    }
    figure, axes = plot.subplots(figsize=(7, 2.2), layout="constrained")
    drawn = axes.barh(list(bars), [costs[name].seconds for name in bars.values()], color=["0.7", "0.7", "C0", "C0"])
    axes.bar_label(
        drawn, [f" {costs[name].seconds:.1f} s, {costs[name].peak_megabytes / 1000:.1f} GB" for name in bars.values()]
    )
    axes.set(xlabel="Seconds for the RFC corpus", xmargin=0.35)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--chart", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        dictionary = Path(folder) / "rfc.acro"
        costs = time_builds(arguments.data, dictionary, arguments.threads, arguments.rounds)
        if arguments.chart:
            draw_chart(costs, arguments.chart)
        time_lookup(dictionary)
        time_expanding(arguments.data, dictionary)
        check_agreement(arguments.data / "rfc" / "all" / "rfc-5.jsonl", Path(folder))


if __name__ == "__main__":
    main()
