"""Builds under a memory budget, on Dask and after a kill: python -m benchmarks.scale DATA_FOLDER

Each build has a process of its own. The large corpus takes about six times its size in the temporary folder.
"""

import argparse
import contextlib
import hashlib
import logging
import multiprocessing
import os
import resource
import signal
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

import acrofast
from acrofast.building.memory import MB, parse_size
from benchmarks.scale_corpus import generate

# Whoever is to be killed dies halfway through this stage.
_FATAL_STAGE = "count"
_ITSELF = 0


@dataclass
class Stage:
    seconds: float = 0
    cpu_seconds: float = 0
    written: int = 0
    scratch: int = 0
    """All the files that were there when it ended."""


@dataclass
class Run:
    seconds: float = 0
    cpu_seconds: float = 0
    peak: int = 0
    digest: str = ""
    size: int = 0
    summary: Any = None
    stages: dict[str, Stage] = field(default_factory=dict)


class Watcher:
    """A progress callback that charges time and files to stages, and may kill a process."""

    def __init__(self, scratch: Path, victim: int | None) -> None:
        self.stages: dict[str, Stage] = {}
        self._scratch, self._victim = scratch, victim
        self._last = (time.perf_counter(), time.process_time())
        self._seen: set[Path] = set()

    def __call__(self, name: str, done: int, total: int | None) -> None:
        stage, now = self.stages.setdefault(name, Stage()), (time.perf_counter(), time.process_time())
        stage.seconds += now[0] - self._last[0]
        stage.cpu_seconds += now[1] - self._last[1]
        self._last = now
        if done == total:
            sizes = {path: path.stat().st_size for path in self._scratch.rglob("*") if self._is_saved(path)}
            stage.written += sum(size for path, size in sizes.items() if path not in self._seen)
            stage.scratch = sum(sizes.values())
            self._seen.update(sizes)
        if self._victim is not None and name == _FATAL_STAGE and total and 2 * done >= total:
            os.kill(self._victim or os.getpid(), signal.SIGKILL)
            self._victim = None

    @staticmethod
    def _is_saved(path: Path) -> bool:
        return path.suffix != ".part" and path.is_file()


def _build(corpus: Path, folder: Path, victim: int | None, options: dict[str, Any]) -> Run:
    tempfile.tempdir = str(folder)
    started, cpu = time.perf_counter(), time.process_time()
    watcher = Watcher(folder, victim)
    dictionary = acrofast.build(corpus, progress=watcher, **options)
    dictionary.save(folder / "built.acro")
    watcher("saving", 1, 1)
    run = Run(time.perf_counter() - started, time.process_time() - cpu, summary=dictionary.summary)
    run.peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    with open(folder / "built.acro", "rb") as file:
        run.digest, run.size, run.stages = hashlib.file_digest(file, "sha256").hexdigest(), file.tell(), watcher.stages
    return run


def measure(corpus: Path, victim: int | None = None, **options: Any) -> Run:
    context = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, context) as pool:
        return pool.submit(_build, corpus, Path(folder), victim, options).result()


def measure_resumed(corpus: Path) -> Run:
    """The second of two builds, after the first was killed."""
    with tempfile.TemporaryDirectory() as folder:
        with contextlib.suppress(BrokenProcessPool):
            measure(corpus, _ITSELF, threads=2, work_dir=folder)
            raise SystemExit("the build was not killed")
        return measure(corpus, threads=2, work_dir=folder)


def measure_on_dask(corpus: Path) -> Iterator[tuple[str, Run]]:
    """CPU time is of the driver, the scheduler and the workers; the peak is the driver's."""
    from distributed import Client, LocalCluster

    def cpu_seconds() -> float:
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        return sum(sum(process.cpu_times()[:4]) for process in processes)

    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=logging.CRITICAL,
    )
    with cluster, Client(cluster) as client:
        for name, victim in (("Two Dask workers", None), ("A worker killed", min(client.run(os.getpid).values()))):
            before = cpu_seconds()
            run = measure(corpus, victim, scheduler=cluster.scheduler_address)
            run.cpu_seconds = cpu_seconds() - before
            yield name, run


def print_row(name: str, run: Run, usual: Run, *, is_same_corpus: bool = True) -> None:
    same = ("yes" if run.digest == usual.digest else "NO") if is_same_corpus else ""
    seconds = f"{run.seconds:.1f} | {run.seconds / usual.seconds:.2f}"
    cpu = f"{run.cpu_seconds:.1f} | {run.cpu_seconds / usual.cpu_seconds:.2f}"
    print(f"| {name} | {seconds} | {cpu} | {run.peak / MB:,.0f} | {same} |", flush=True)


def print_stages(name: str, run: Run) -> None:
    print(f"\n{name}: {run.summary}, saved in {run.size / MB:,.0f} MB\n")
    print("| Stage | Seconds | CPU seconds | Written, MB | Scratch, MB |\n|---|---|---|---|---|")
    for label, stage in run.stages.items():
        sizes = f"{stage.written / MB:,.0f} | {stage.scratch / MB:,.0f}"
        print(f"| {label} | {stage.seconds:.1f} | {stage.cpu_seconds:.1f} | {sizes} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--corpus", default="rfc/all", help="a folder of JSON Lines files, within the data")
    parser.add_argument("--memory", default="512M", help="the budget for that corpus")
    parser.add_argument("--large", default="5G", help="the size of the generated corpus")
    parser.add_argument("--large-memory", default="2G", help="the budget for it")
    options = parser.parse_args()
    corpus = options.data / options.corpus

    print("| Build | Seconds | Ratio | CPU seconds | Ratio | Peak, MB | Same bytes |\n|---|---|---|---|---|---|---|")
    usual = measure(corpus, threads=2)
    print_row("Two threads", usual, usual)
    print_row("One thread", measure(corpus, threads=1), usual)
    print_row(f"Two threads in {options.memory}", measure(corpus, threads=2, memory=options.memory), usual)
    print_row("Resumed after a kill", measure_resumed(corpus), usual)
    for name, run in measure_on_dask(corpus):
        print_row(name, run, usual)
    with tempfile.TemporaryDirectory() as folder:
        generate(corpus, Path(folder, "large.jsonl"), parse_size(options.large))
        large = measure(Path(folder, "large.jsonl"), threads=2, memory=options.large_memory)
    print_row(f"{options.large} of text in {options.large_memory}", large, usual, is_same_corpus=False)
    print_stages(options.corpus, usual)
    print_stages(options.large, large)


if __name__ == "__main__":
    main()
