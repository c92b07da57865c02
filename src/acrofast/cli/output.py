"""Where results and messages go, and how text from a corpus is made safe to show."""

import contextlib
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TextIO, cast

import msgspec

from acrofast.errors import InputError

if TYPE_CHECKING:
    from acrofast.formats.corpus import Corpus

# Controls, line separators, and the marks that reverse the direction of what follows.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_TERMINAL_CONTROLS = re.compile("[\0-\x08\x0b\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


def printable(text: str) -> str:
    """`text` on one line, with nothing that a terminal would obey."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def without_controls(text: str) -> str:
    """The same for running text, which keeps its lines and tabs."""
    return _TERMINAL_CONTROLS.sub("\ufffd", text)


def as_typed(text: str) -> str:
    """An argument or a path as UTF-8, also under a locale that could not decode it."""
    try:
        return text if text.isascii() else text.encode(errors="surrogateescape").decode(errors="surrogateescape")
    except UnicodeEncodeError:
        return text


def say(message: str) -> None:
    print(printable(as_typed(message)), file=sys.stderr, flush=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def json_line(value: object) -> bytes:
    try:
        return msgspec.json.encode(value) + b"\n"
    except UnicodeEncodeError:
        import json

        # A lone surrogate can be written only as an escape.
        return json.dumps(value, default=msgspec.structs.asdict).encode() + b"\n"


def write_json_lines(stream: TextIO, values: Iterable[object]) -> None:
    stream.writelines(json_line(value).decode() for value in values)


def table(rows: Sequence[Sequence[str]], alignments: str) -> list[str]:
    """Each row as a line. `alignments` has `<` or `>` for each column but the last, which is not padded.

    So the last column is the place for Hebrew or Korean, whose width and direction differ between terminals.
    """
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max((len(row[column]) for row in cells), default=0) for column in range(len(alignments))]
    layout = "".join(f"{{:{side}{width}}}  " for side, width in zip(alignments, widths, strict=True)) + "{}"
    return [layout.format(*row).rstrip() for row in cells]


def chosen_format(format: str | None, output: str | None, default: str = "text") -> str:
    return format or ("jsonl" if output and output.lower().endswith((".jsonl", ".ndjson")) else default)


@contextlib.contextmanager
def results(output: str | None, *inputs: "str | Corpus | None") -> Iterator[TextIO]:
    """Standard output, or a file that takes the place of `output` only if the block ends well."""
    if output is None or output == "-":
        yield sys.stdout
        return
    from acrofast.formats.output import atomic_output

    _refuse_inputs(output, inputs)
    with atomic_output(output) as stream:
        yield cast(TextIO, stream)


class _ProbeError(Exception):
    """Makes `atomic_output` leave the target as it was."""


def check_output(output: str, *inputs: "str | Corpus | None") -> None:
    """Fails now if saving to `output` would fail after the work is done."""
    from acrofast.formats.output import atomic_output

    _refuse_inputs(output, inputs)
    # Opening a named pipe would end its reader's input.
    if not os.path.exists(output) or os.path.isfile(output) or os.path.isdir(output):
        with contextlib.suppress(_ProbeError), atomic_output(output, "wb"):
            raise _ProbeError


def _refuse_inputs(output: str, inputs: Iterable["str | Corpus | None"]) -> None:
    for source in inputs:
        if source is not None and (_is_file(source, output) if isinstance(source, str) else source.contains(output)):
            raise InputError(f"{output}: is also an input, and would be overwritten: give -o another name")


def _is_file(name: str, output: str) -> bool:
    try:
        status = os.fstat(sys.stdin.fileno()) if name == "-" else os.stat(name.removeprefix("file://"))
        return os.path.isfile(output) and os.path.samestat(status, os.stat(output))
    except (OSError, ValueError):
        return False
