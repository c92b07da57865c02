"""An output file is wholly new or left as it was."""

import errno
import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from acrofast.errors import InputError, ResourceError
from acrofast.formats.output import atomic_output


def save(path, text="new", *, then=None):
    with atomic_output(path) as stream:
        stream.write(text)
        if then:
            raise then


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out").write_text("old")
    return tmp_path / "out"


def test_text_is_utf8_and_a_reader_keeps_the_old_file(old):
    with open(old) as reader:
        save(old, "צ\r\n")
        assert reader.read() == "old"
    assert old.read_bytes() == "צ\r\n".encode()


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (KeyboardInterrupt(), KeyboardInterrupt),
        (OSError(errno.ENOSPC, "No space left on device"), ResourceError),
        (FileNotFoundError(errno.ENOENT, "some other file"), FileNotFoundError),
    ],
)
def test_a_failure_leaves_the_old_file_and_nothing_else(old, failure, raised):
    with pytest.raises(raised):
        save(old, then=failure)
    assert old.read_text() == "old"
    assert os.listdir(old.parent) == ["out"]


def test_permissions_follow_the_old_file_or_the_umask(old):
    old.chmod(0o600)
    previous = os.umask(0o027)
    try:
        save(old)
        save(old.with_name("fresh"))
    finally:
        os.umask(previous)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (old, old.with_name("fresh"))] == [0o600, 0o640]


def test_a_link_is_written_through(old):
    (link := old.with_name("link")).symlink_to(old)
    save(link)
    assert link.is_symlink()
    assert old.read_text() == "new"


def test_a_named_pipe_is_written_directly(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_text)
        save(pipe)
        assert received.result() == "new"


def test_standard_output_may_be_appended_to_a_file(old):
    script = "from acrofast.formats.output import *\nwith atomic_output('/dev/stdout') as out: out.write('new')"
    with open(old, "a") as appended:
        subprocess.run([sys.executable, "-c", script], stdout=appended, check=True)
    assert old.read_text() == "oldnew"


def test_places_that_cannot_be_written(tmp_path):
    with pytest.raises(InputError, match="its folder does not exist"):
        save(tmp_path / "none" / "out")
    for folder in (tmp_path, f"{tmp_path}/new/"):
        with pytest.raises(InputError, match="Is a directory"):
            save(folder)
