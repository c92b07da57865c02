"""Runs the commands on awkward inputs, under a cap on time and memory: python -m benchmarks.limits [CASE...]

Each input is made at a tenth of its size and in full, to show how the work grows. Each run also has the longest time
for which Ctrl-C would have had to wait.
"""

import argparse
import bz2
import itertools
import json
import random
import string
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import acrofast
from acrofast.cli.demo import docstrings

MB = 10**6
_MOST_SECONDS, _MOST_MEMORY = 300, 16 << 30
# A timer's signal is handled as soon as Ctrl-C would be.
_WATCHED = f"""
import atexit, json, resource, signal, sys, time
from acrofast.cli import main

resource.setrlimit(resource.RLIMIT_DATA, ({_MOST_MEMORY},) * 2)
record, start = sys.argv.pop(1), time.perf_counter()
last, longest = start, 0

def tick(*_):
    global last, longest
    longest, last = max(longest, time.perf_counter() - last), time.perf_counter()

@atexit.register
def report():
    signal.setitimer(signal.ITIMER_REAL, 0)
    tick()
    peak = next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("VmHWM"))
    open(record, "w").write(json.dumps([last - start, peak / 1024, longest]))

signal.signal(signal.SIGALRM, tick)
signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
main()
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    longest_wait: float
    error: str


class Case(NamedTuple):
    title: str
    size: int
    make: Callable[[Path, int], Path]
    commands: tuple[str, ...] = ("build", "expand", "extract")


def text_file(folder: Path, text: str, name: str = "input.txt") -> Path:
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def one_line(folder: Path, size: int) -> Path:
    """Real sentences in a new order each time round."""
    draw, sentences = random.Random(0), " ".join(" ".join(docstrings()).split()).split(". ")
    count = size * len(sentences) // sum(len(sentence) + 2 for sentence in sentences)
    return text_file(folder, ". ".join(draw.choices(sentences, k=count)))


def random_acronyms(draw: random.Random) -> Iterator[str]:
    while True:
        yield "".join(draw.choices(string.ascii_uppercase, k=draw.randint(2, 6)))


def all_acronyms(folder: Path, size: int) -> Path:
    return text_file(folder, " ".join(itertools.islice(random_acronyms(random.Random(0)), size // 5)))


def all_definitions(folder: Path, size: int) -> Path:
    draw = random.Random(0)
    words = sorted({word for text in docstrings() for word in text.split() if word.isalpha() and word.islower()})
    phrases = (draw.choices(words, k=draw.randint(2, 4)) for _ in range(size // 32))
    stated = (f"{' '.join(phrase)} ({''.join(word[0] for word in phrase).upper()}). " for phrase in phrases)
    return text_file(folder, "".join(stated))


def tiny_files(folder: Path, count: int) -> Path:
    for number in range(count):
        if number % 1000 == 0:
            (inner := folder / "files" / str(number)).mkdir(parents=True)
        (inner / f"{number}.txt").write_text(f"Ticket {number}: the SVD failed.")
    return folder / "files"


def link_loop(folder: Path, depth: int) -> Path:
    """Each level also leads back to the top, to itself, and twice to the next."""
    levels = [folder / "loop" / str(level) for level in range(depth)]
    for level, following in itertools.zip_longest(levels, levels[1:], fillvalue=levels[0]):
        level.mkdir(parents=True)
        text_file(level, f"Level {level.name} has a singular value decomposition (SVD).")
        for name, target in {"top": level.parent, "self": level / "self", "next": following, "also": following}.items():
            (level / name).symlink_to(target)
    return folder / "loop"


def bomb(folder: Path, size: int) -> Path:
    (folder / "bomb.txt.bz2").write_bytes(bz2.compress(b"SVD " * (10 * MB // 4)) * (size // (10 * MB)))
    return folder / "bomb.txt.bz2"


def repeated(unit: str, name: str = "input.txt") -> Callable[[Path, int], Path]:
    return lambda folder, count: text_file(folder, unit * count + " The SVD ends it.", name)


CASES = {
    "line": Case("A 200 MB document on one line", 200 * MB, one_line),
    "token": Case("A 10 MB token", 10 * MB, repeated("A")),
    "brackets": Case("A million open brackets", 10**6, repeated("(")),
    "tags": Case("A million open HTML tags", 10**6, repeated("<div>", "input.html")),
    "acronyms": Case("10 MB of random acronyms", 10 * MB, all_acronyms),
    "definitions": Case("10 MB of random definitions", 10 * MB, all_definitions),
    "files": Case("A million tiny files", 10**6, tiny_files),
    "links": Case("1,000 folders in loops of links", 1000, link_loop),
    "bomb": Case("100 GB in a compression bomb", 100_000 * MB, bomb),
    "name": Case("A name of 10,000 words", 10_000, repeated("name "), ("abbreviate",)),
}


def run(command: str, source: Path, dictionary: Path) -> Run:
    record, output = dictionary.with_name("record.json"), dictionary.with_name("output")
    before = {"expand": [dictionary], "abbreviate": ["--from"]}.get(command, [])
    line = [sys.executable, "-c", _WATCHED, record, command, *before, source, "-o", output]
    ended = subprocess.run(line, capture_output=True, text=True, timeout=_MOST_SECONDS)
    if ended.returncode not in (0, 1) or "Traceback" in ended.stderr:
        raise SystemExit(f"{command} crashed with status {ended.returncode}:\n{ended.stderr}")
    refusal = ended.stderr.rpartition(source.name)[2].strip(":, \n") if ended.returncode else ""
    return Run(*json.loads(record.read_text()), refusal)


def measure(case: Case, size: int, dictionary: Path) -> list[Run]:
    with tempfile.TemporaryDirectory() as folder:
        source = case.make(Path(folder), size)
        return [run(command, source, dictionary) for command in case.commands]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"of {', '.join(CASES)}; by default all")
    names = parser.parse_args().cases or CASES
    print("| Input | Command | Seconds | Times a tenth | Peak, MB | Ctrl-C waits | Refusal |\n" + "|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as folder:
        acrofast.build(texts=docstrings()).save(dictionary := Path(folder, "demo.acro"))
        for case in map(CASES.__getitem__, names):
            tenths, wholes = (measure(case, size, dictionary) for size in (case.size // 10, case.size))
            for command, tenth, whole in zip(case.commands, tenths, wholes, strict=True):
                cost = f"{whole.seconds:.1f} | {whole.seconds / tenth.seconds:.1f} | {whole.megabytes:,.0f}"
                print(f"| {case.title} | `{command}` | {cost} | {whole.longest_wait:.2f} | {whole.error} |", flush=True)


if __name__ == "__main__":
    main()
