"""Compares each task's and table's peak memory with its estimate: python -m benchmarks.scale_needs CORPUS

Linux only. Run it after a change to the engine: a share over 1 means that acrofast/building/needs.py must allow more.
"""

import argparse
import ctypes
import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest import mock

import acrofast
from acrofast.building import needs, pipeline
from acrofast.building.memory import MB
from acrofast.building.runner import Runner
from acrofast.building.shared import is_made

_MEASURED_TASKS = 4
_peaks: dict[str, list[tuple[int, int]]] = defaultdict(list)


def _status(field: str) -> int:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) << 10


def _measured(name: str, estimate: int, work: Callable[[], Any]) -> Any:
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # Resets the high-water mark.
    before = _status("VmRSS")
    result = work()
    _peaks[name].append((_status("VmHWM") - before, estimate))
    return result


def _map(self: Runner, function: Any, items: Any, need: Any, purpose: str, *jobs: Any) -> Any:
    """Measures the first few tasks, and each that has the largest estimate so far."""
    largest = 0
    for number, item in enumerate(items):
        if number < _MEASURED_TASKS or need(item) > largest:
            yield _measured(purpose, need(item), lambda item=item: function(*jobs, item))
        else:
            yield function(*jobs, item)
        largest = max(largest, need(item))


def _make(self: Runner, job: Any, tables: Any) -> None:
    for table in tables:
        if not is_made(job, table):
            _measured(f"the table {table.__name__!r}", needs.of_table(job, table.__name__), lambda t=table: t(job))


def _write(parts: Any, *arguments: Any, write: Any = pipeline.write_dictionary, **options: Any) -> Any:
    keys: list[int] = []
    counted = (keys.append(len(part.index)) or part for part in parts)
    blocks = _measured("packing", 0, lambda: write(counted, *arguments, **options))
    _peaks["packing"] = [(_peaks["packing"][0][0], needs.of_packing(sum(keys)))]
    return blocks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--examples", type=int, default=0)
    options = parser.parse_args()
    with mock.patch.multiple(Runner, map=_map, _make=_make), mock.patch.object(pipeline, "write_dictionary", _write):
        acrofast.build(options.corpus, examples=options.examples, threads=1)
    print("| Work | Peak, MB | Estimate, MB | Share |\n|---|---|---|---|")
    for name, peaks in _peaks.items():
        peak, estimate = max(peaks, key=lambda pair: pair[0] / pair[1])
        print(f"| {name} | {peak / MB:.0f} | {estimate / MB:.0f} | {peak / estimate:.2f} |")


if __name__ == "__main__":
    main()
