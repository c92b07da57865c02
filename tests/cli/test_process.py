"""The command as a process: pipes, signals, locales, terminals and what it imports."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time

import pytest

import acrofast

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")

COMMAND = [sys.executable, "-m", "acrofast"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def on_terminal(*arguments):
    import pty

    ours, theirs = pty.openpty()
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm"}):
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):
            while more := os.read(ours, 1 << 16):
                shown += more
    os.close(ours)
    return shown.decode()


@pytest.mark.parametrize("arguments", [["lookup", "MAC"], ["export"], ["expand", __file__]])
def test_a_closed_pipe_is_silent(small_dictionary_file, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    line = [*COMMAND, arguments[0], small_dictionary_file, *arguments[1:]]
    result = subprocess.run(line, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_one_message(small_dictionary_file):
    with open("/dev/full", "w") as full:
        result = subprocess.run([*COMMAND, "export", small_dictionary_file], stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (1, b"acrofast: error: No space left on device\n")


@pytest.mark.parametrize(
    ("command", "number"), [("build", signal.SIGINT), ("build", signal.SIGTERM), ("extract", signal.SIGTERM)]
)
def test_a_signal_leaves_nothing_behind(tmp_path, command, number):
    output = tmp_path / "old.acro"
    output.write_text("as it was")
    with subprocess.Popen(
        [*COMMAND, command, "-", "-o", output],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
        **PIPES,
    ) as process:
        # More than a pipe holds, so that the command is at work once this returns.
        process.stdin.write(b"words " * 100_000)
        process.stdin.flush()
        assert len(list(tmp_path.iterdir())) > 1
        time.sleep(0.2)
        process.send_signal(number)
        assert process.wait(60) == -number
        assert process.stderr.read() == b""
    assert list(tmp_path.iterdir()) == [output]
    assert output.read_text() == "as it was"


def test_locale_and_encoding_do_not_change_results(tmp_path):
    acrofast.build(gold={"공정위": "공정거래위원회"}).save(tmp_path / "d.acro")
    (tmp_path / "기사.txt").write_text("공정위는 말했다", encoding="utf-8")
    hostile = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}

    def row(*arguments):
        return json.loads(subprocess.check_output([*COMMAND, *arguments, "--format=jsonl"], env=hostile, cwd=tmp_path))

    assert row("lookup", "d.acro", "공정위")["expansion"] == "공정거래위원회"
    expanded = row("expand", "d.acro", "기사.txt")
    assert (expanded["id"], expanded["mentions"][0]["suffix"]) == ("기사.txt", "는")


@pytest.mark.parametrize(("command", "unwanted"), [("lookup", ["numpy"]), ("expand", []), ("extract", [])])
def test_quick_commands_import_nothing_heavy(small_dictionary_file, command, unwanted):
    arguments = [command, small_dictionary_file, __file__] if command != "extract" else [command, __file__]
    script = "import atexit, sys, acrofast.cli; atexit.register(lambda: print(*sys.modules)); acrofast.cli.main()"
    modules = subprocess.check_output([sys.executable, "-c", script, *arguments]).decode().splitlines()[-1].split()
    assert "acrofast._engine" in modules
    assert not {"sklearn", "scipy", "rich", *unwanted} & set(modules)


def test_a_terminal_shows_progress_by_stage(small_corpus, tmp_path):
    shown = on_terminal("build", small_corpus, "-o", tmp_path / "d.acro")
    assert shown.index("Reading the text") < shown.index("Ranking senses") < shown.index("Read 5 documents")


def test_a_document_cannot_drive_the_terminal(small_dictionary_file, tmp_path):
    (tmp_path / "a.txt").write_text("one\x1b[2J\ttwo\n")
    assert on_terminal("expand", small_dictionary_file, tmp_path / "a.txt") == "one\ufffd[2J\ttwo\r\n"


def test_the_demo_shows_the_ordinary_build_at_work(tmp_path):
    shown = subprocess.check_output([*COMMAND, "demo", "-o", tmp_path / "demo.acro"]).decode()
    assert "svd [=singular value decomposition]" in shown.lower()
    inferred = [sense for sense in acrofast.load(tmp_path / "demo.acro").senses() if sense.source == "corpus"]
    assert any(sense.expansion in shown for sense in inferred)
