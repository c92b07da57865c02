"""The library among threads, forks and signals."""

import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import acrofast
from acrofast.base.parallel import thread_pool

TEXT = "The switch learns a MAC address after the SSO login, and the consumer price index (CPI) is none of it. "
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and POSIX signals")


def answers(dictionary):
    return (
        list(dictionary.expand_many([TEXT] * 3, threads=2)),
        dictionary.lookup("mac"),
        dictionary.expand_query("sso mac"),
        dictionary.abbreviate("single sign-on"),
        acrofast.extract(TEXT),
    )


def test_threads_may_race_to_the_first_use(small_dictionary, small_dictionary_file):
    fresh, start = acrofast.load(small_dictionary_file), threading.Barrier(8)

    def race(_):
        start.wait()
        return [answers(fresh) for _ in range(5)]

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(race, range(8))) == [[answers(small_dictionary)] * 5] * 8


def test_builds_may_run_side_by_side(small_corpus, small_dictionary):
    with ThreadPoolExecutor(3) as threads:
        built = threads.map(lambda _: acrofast.build(small_corpus, examples=1, threads=2).to_bytes(), range(3))
        assert list(built) == [small_dictionary.to_bytes()] * 3


@posix
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_uses_its_parents_dictionary_and_builds(small_corpus, small_dictionary):
    expected, context = answers(small_dictionary), multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()

    def work():
        theirs.send((answers(small_dictionary), acrofast.build(small_corpus, examples=1, threads=2).to_bytes()))

    (child := context.Process(target=work, daemon=True)).start()
    theirs.close()
    assert ours.recv() == (expected, small_dictionary.to_bytes())
    child.join()
    assert answers(small_dictionary) == expected


def test_a_pool_that_fails_stops_its_tasks_in_the_engine(small_dictionary):
    started = threading.Event()

    def endless():
        started.set()
        while True:
            small_dictionary.expand(TEXT * 1000)

    def fail():
        with thread_pool(1) as pool:
            tasks.append(pool.submit(endless))
            started.wait()
            raise KeyError

    tasks = []
    with pytest.raises(KeyError):
        fail()
    assert str(tasks[0].exception()) == "the work was stopped"


@posix
@pytest.mark.parametrize("verb", ["expand", "extract"])
def test_a_signal_stops_one_long_call(small_dictionary, verb):
    """Signals that wait are handled as one, so a third within one call shows that the engine lets them through."""
    call = small_dictionary.expand if verb == "expand" else acrofast.extract
    expected, handled = call(TEXT), []

    def handle(_, frame):
        handled.append((frame.f_code, frame.f_lasti))
        if handled.count(handled[-1]) == 3:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt

    def longer_and_longer():
        for doublings in range(14, 25):
            text = "a b c (xyz) " * 2**doublings
            handled.clear()
            call(text)

    previous = signal.signal(signal.SIGALRM, handle)
    signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
    try:
        with pytest.raises(KeyboardInterrupt):
            longer_and_longer()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert call(TEXT) == expected


def test_a_daemon_thread_in_the_engine_does_not_abort_the_exit():
    script = f"""
import threading, time, acrofast
acrofast.extract("")
def endless():
    while True:
        acrofast.extract({TEXT!r} * 500)
for _ in range(4):
    threading.Thread(target=endless, daemon=True).start()
time.sleep(0.2)
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")
