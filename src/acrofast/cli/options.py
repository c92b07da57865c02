"""The arguments and options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from acrofast.languages import BUILT_IN

Command = TypeVar("Command", bound=Callable[..., Any])

# Click only completes these in a shell. The library says what is wrong with a path, and that exits with status 1.
PATH = click.Path(readable=False, allow_dash=True)
LANGUAGE = click.Choice(list(BUILT_IN), case_sensitive=False)


class _Score(click.types.FloatParamType):
    """Unlike a FloatRange, it refuses nan."""

    name = "score"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        score: float = super().convert(value, param, ctx)
        return score if 0 <= score <= 1 else self.fail(f"{value} is not from 0 to 1.", param, ctx)


SCORE = _Score()

dictionary = click.argument("path", metavar="DICT", type=PATH)
output = click.option("-o", "--output", type=PATH, metavar="FILE", help="Write here, not to standard output.")
min_score = click.option(
    "--min-score", type=SCORE, default=0.5, show_default=True, help="The lowest score that counts as an answer."
)
threads = click.option("--threads", type=click.IntRange(1, 1024), metavar="N", help="Default: all usable cores.")
quiet = click.option("-q", "--quiet", is_flag=True, help="Show no progress and no summary.")


def result_format(default: str = "text", *others: str) -> Callable[[Command], Command]:
    return click.option(
        "--format",
        type=click.Choice([default, *others, "jsonl"], case_sensitive=False),
        help=f"Default: {default}, or by the ending of -o.",
    )


def reading(command: Command) -> Command:
    """The fields of ReadOptions. `read_options` takes them back."""
    from acrofast.formats.batch import FORMATS

    options = [
        click.option("--input-format", type=click.Choice(FORMATS), help="For a pipe, or to override files' endings."),
        click.option("--text-field", metavar="NAME", help="The field or column with the text. Default: text."),
        click.option("--id-field", metavar="NAME", help="The one with the id. Default: id."),
        click.option("--group-field", metavar="NAME", help="One that marks sub-corpora."),
        click.option("--lines", is_flag=True, help="Each line of a text file is a document."),
        click.option("--encoding", metavar="NAME", callback=_known_encoding, help="Default: utf-8."),
        click.option("--exclude", metavar="PATTERN", multiple=True, help="Leave these paths out. Repeatable."),
        click.option("--on-error", type=click.Choice(["fail", "skip"]), help="For a bad document. Default: fail."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def read_options(*, input_format: str | None, **options: Any) -> dict[str, Any]:
    return given(format=input_format, **options)


def given(**options: Any) -> dict[str, Any]:
    """Those that the user gave, so that the library's defaults hold for the rest."""
    return {name: value for name, value in options.items() if value is not None and value != ()}


def _known_encoding(ctx: click.Context, param: click.Parameter, encoding: str | None) -> str | None:
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        raise click.BadParameter(f"{encoding!r} is not an encoding that Python knows.") from None
    return encoding
