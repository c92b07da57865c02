"""Writes a file so that it is either wholly new or left as it was."""

import contextlib
import errno
import os
import re
import stat
from collections.abc import Iterator
from typing import IO, Any

from acrofast.base.arguments import Path
from acrofast.errors import InputError, ResourceError

TEMPORARY_PREFIX = ".acrofast-"
_OPEN_DESCRIPTOR = re.compile(r"/dev/(stdout|stderr|fd/\d+)|/proc/self/fd/\d+")


@contextlib.contextmanager
def atomic_output(path: Path, mode: str = "w") -> Iterator[IO[Any]]:
    """Open `path` for writing: "wb", or "w" for UTF-8 with no newline translation.

    The content goes to a hidden file beside the target, which replaces it only if the block ends well. A process that
    has the old file open or mapped keeps it. Devices and pipes are written directly.
    """
    name = os.fspath(path)
    text: dict[str, Any] = {} if "b" in mode else {"encoding": "utf-8", "errors": "backslashreplace", "newline": ""}
    opened = False
    try:
        is_stream = _OPEN_DESCRIPTOR.fullmatch(name) or (os.path.exists(name) and not os.path.isfile(name))
        # Appending keeps what a shell's `>>` has already put behind /dev/stdout.
        with open(name, mode.replace("w", "a"), **text) if is_stream else _replacing(name, mode, text) as stream:
            opened = True
            yield stream
            opened = False
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise ResourceError(f"{name}: cannot be written: {error.strerror}; free some disk space") from error
        if opened or isinstance(error, BrokenPipeError):
            raise
        cause = "its folder does not exist" if error.errno == errno.ENOENT else error.strerror
        raise InputError(f"{name}: cannot be written: {cause}") from error


def text_output(output: Path | IO[str]) -> contextlib.AbstractContextManager[IO[str]]:
    """A file to replace, or the caller's own stream, which stays open."""
    return atomic_output(output) if isinstance(output, str | os.PathLike) else contextlib.nullcontext(output)


@contextlib.contextmanager
def _replacing(name: str, mode: str, text: dict[str, Any]) -> Iterator[IO[Any]]:
    if not os.path.basename(name):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    target = os.path.realpath(name)
    try:
        permissions = stat.S_IMODE(os.stat(target).st_mode)
    except FileNotFoundError:
        permissions = None
    if permissions is not None and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    temporary = os.path.join(os.path.dirname(target), f"{TEMPORARY_PREFIX}{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, mode.replace("w", "x"), **text) as stream:
            if permissions is not None:
                os.chmod(temporary, permissions)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(temporary, target)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        raise
