"""The memory budget, the disk, and Ctrl-C."""

import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from small_builds import OPTIONS, SHRINK

import acrofast
from acrofast.building import shared
from acrofast.building.memory import MB, Budget, ShortOfMemoryError, allowed_memory, parse_size, show_size
from acrofast.building.runner import Runner
from acrofast.errors import InputError, ResourceError

pytestmark = pytest.mark.usefixtures("small_parts")
linux = pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc, and limits file sizes")


@pytest.mark.parametrize(
    ("size", "megabytes"), [("512M", 512), ("2g", 2048), (" 1.5 GB", 1536), ("2GiB", 2048), ("1024k", 1), (3 * MB, 3)]
)
def test_sizes(size, megabytes):
    assert parse_size(size) == parse_size(show_size(parse_size(size))) == megabytes * MB


@pytest.mark.parametrize("size", ["", "lots", "-1G", "1,5G", "2X", "0", 0, -5, True, float("nan")])
def test_what_is_no_size_is_refused(corpus_file, size):
    with pytest.raises(InputError, match="such as 512M"):
        acrofast.build(corpus_file, memory=size)


@pytest.mark.parametrize(
    ("groups", "files", "limit"),
    [
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": "5000", "c/memory.max": "7"}, 5000),
        ("0::/", {"memory.max": "6000\n"}, 6000),
        ("3:cpu:/x\n4:memory:/of/the/host", {"memory/memory.limit_in_bytes": "7000"}, 7000),
        ("4:memory:/", {"memory/memory.limit_in_bytes": str(2**63 - 4096)}, psutil.virtual_memory().total),
    ],
)
def test_a_container_limits_the_default(tmp_path, groups, files, limit):
    for name, text in {"proc/self/cgroup": groups, **{f"sys/fs/cgroup/{k}": v for k, v in files.items()}}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert allowed_memory(tmp_path) == limit


@pytest.mark.parametrize(("limit", "most"), [(199, 1), (200, 2), (399, 3), (10_000, 4)])
def test_as_many_tasks_run_at_once_as_fit(monkeypatch, limit, most):
    monkeypatch.setattr(Budget, "resident", lambda self: 0)
    together, running, counts = threading.Barrier(most, timeout=60), set(), []

    def task(number):
        running.add(number)
        together.wait()
        counts.append(len(running))
        together.wait()
        running.remove(number)
        return number

    with ThreadPoolExecutor(4) as executor:
        runner = Runner(executor, 4, Budget(limit), None)
        assert list(runner.map(task, range(12), lambda _: 100, "counting")) == list(range(12))
        with pytest.raises(ShortOfMemoryError, match="counting needs 1M"):
            next(runner.map(task, [0], lambda _: MB, "counting"))
    assert max(counts) == most


def build_apart(corpus, output, memory, threads=1, before=""):
    script = f"""{SHRINK}
import sys
{before}
try:
    acrofast.build(sys.argv[1], memory="{memory}", threads={threads}, **{OPTIONS!a}).save(sys.argv[2])
except acrofast.AcrofastError as error:
    print(error)
print(open("/proc/self/status").read())
"""
    printed = subprocess.check_output([sys.executable, "-c", script, corpus, output], text=True)
    return printed.splitlines()[0], int(re.search(r"VmHWM:\s*(\d+)", printed)[1]) << 10


def skip_under_a_sanitizer():
    if any("san.so" in mapping.path for mapping in psutil.Process().memory_maps()):
        pytest.skip("a sanitizer takes memory of its own")


@linux
def test_a_small_budget_is_told_one_that_holds_on_any_number_of_threads(corpus_file, usual_bytes, tmp_path):
    skip_under_a_sanitizer()
    message, _ = build_apart(corpus_file, tmp_path / "d.acro", "20M")
    enough = re.fullmatch(
        r"the memory budget of 20M is too small: .*; --memory (\w+) should be enough for the whole build", message
    )[1]
    _, peak = build_apart(corpus_file, tmp_path / "d.acro", enough, threads=16)
    assert peak <= parse_size(enough) < 350 * MB
    assert (tmp_path / "d.acro").read_bytes() == usual_bytes


@linux
def test_a_document_too_large_for_the_budget_is_refused_unread(tmp_path):
    skip_under_a_sanitizer()
    with open(tmp_path / "huge.txt", "wb") as file:
        file.truncate(500 * MB)
    message, peak = build_apart(tmp_path / "huge.txt", tmp_path / "d.acro", "300M")
    assert "too small: reading the text needs" in message
    assert peak < 300 * MB


@linux
def test_a_full_disk_is_told_what_is_needed(corpus_file, scratch):
    before = f"""import resource, tempfile
tempfile.tempdir = {str(scratch)!r}
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))"""
    message, _ = build_apart(corpus_file, scratch / "d.acro", "100G", before=before)
    assert re.search(
        r"cannot be written: .* needs up to \d+M of scratch space: free that much, or put --work-dir", message
    )
    assert not any(scratch.iterdir())


def test_scratch_files_go_as_soon_as_no_stage_needs_them(corpus_file, scratch):
    present = {}

    def look(stage, done, total):
        if done == 0:
            present[stage] = {path.name.split("-")[1] for path in scratch.glob("*/*-*-*")}

    acrofast.build(corpus_file, progress=look, **OPTIONS)
    last_users = {"words": "vocabulary", "phrases": "candidates", "count": "candidates", "evidence": "senses"}
    for stage, user in last_users.items():
        assert [name for name, stages in present.items() if stage in stages][-1] == user
    assert not any(scratch.iterdir())


def test_scratch_files_that_vanish_get_a_message(corpus_file, scratch):
    def vandalise(stage, done, total):
        if (stage, done) == ("count", 0):
            min(scratch.glob("*/*-phrases-*")).unlink()

    with pytest.raises(ResourceError, match="a scratch file has gone"):
        acrofast.build(corpus_file, progress=vandalise)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    "work", ["reading._tokenize", "vocabulary.engine.Lexicon", "topics._word_vectors", "senses.rank"]
)
def test_ctrl_c_does_not_wait_for_a_task(corpus_file, scratch, monkeypatch, work):
    import signal

    stopped, waits = threading.Event(), []

    def endless(*arguments):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        waits.append(stopped.wait(60))
        raise InterruptedError

    monkeypatch.setattr(f"acrofast.building.{work}", endless)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    try:
        with pytest.raises(KeyboardInterrupt):
            acrofast.build(corpus_file, threads=1)
        assert not waits
    finally:
        stopped.set()
        signal.signal(signal.SIGINT, handler)
    assert not any(scratch.iterdir())
    assert not shared._tables
