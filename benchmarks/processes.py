"""Times whole processes."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu_seconds:.1f} CPU s, {self.peak_megabytes:,.0f} MB)"


def run_python(arguments: Sequence[object]) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output.strip())


def alternate(commands: Mapping[str, Sequence[object]], rounds: int) -> dict[str, Cost]:
    """Runs the commands in turn, so that a machine's drift falls on all alike, and keeps each one's median run."""
    runs = [{name: run_python(command) for name, command in commands.items()} for _ in range(rounds)]
    return {name: statistics.median_low([run[name] for run in runs]) for name in commands}
