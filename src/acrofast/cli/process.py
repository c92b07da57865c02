"""How the command behaves as a process: its streams, its signals and its exit status."""

import contextlib
import io
import os
import signal
import sys
from collections.abc import Callable, Iterator

from acrofast.cli.output import say
from acrofast.errors import AcrofastError

_FAILED = 1
_CLOSED_PIPE = 141  # What a shell reports for any other tool whose reader has gone.


class _Stopped(BaseException):
    """Unwinds the stack, so that scratch files and a half-written output are removed."""


def run(command: Callable[[], object]) -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The caller has closed it.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    stops = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    for number in stops:
        if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
            signal.signal(number, _stop)
    try:
        command()
    except _Stopped as stopped:
        # Dying of the signal, rather than exiting, also ends a shell loop that runs the command.
        (number,) = stopped.args
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)


def _stop(number: int, frame: object) -> None:
    raise _Stopped(number)


@contextlib.contextmanager
def plain_failures() -> Iterator[None]:
    """Turns what the user can put right into one line and an exit status. A fault of ours keeps its traceback."""
    try:
        yield
        return
    except BrokenPipeError:
        _close_results()
        sys.exit(_CLOSED_PIPE)
    except AcrofastError as error:
        cause = str(error)
    except MemoryError:
        cause = "out of memory"
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
    _close_results()
    say(f"acrofast: error: {cause}")
    sys.exit(_FAILED)


def _close_results() -> None:
    """Drops what standard output cannot take, or Python would complain of it on the way out."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
