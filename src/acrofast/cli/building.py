"""The commands that write a dictionary."""

import os
import time
from collections.abc import Iterator
from typing import Any

import click

import acrofast
from acrofast.cli import options
from acrofast.cli.checking import tally
from acrofast.cli.output import check_output, counted, say
from acrofast.cli.progress import progress_bars
from acrofast.formats.corpus import Corpus, ReadOptions
from acrofast.results import Summary


def _named_file(ctx: click.Context, param: click.Parameter, output: str) -> str:
    if output in ("", "-"):
        raise click.BadParameter("a dictionary needs a file name.")
    return output


_output = click.option(
    "-o", "--output", type=options.PATH, metavar="DICT", required=True, callback=_named_file, help="The file to write."
)


@click.command(short_help="Build a dictionary from a corpus.")
@click.argument("inputs", metavar="INPUT...", nargs=-1, type=options.PATH)
@_output
@click.option("--language", type=options.LANGUAGE, multiple=True, help="Repeatable. Default: by the text's scripts.")
@click.option("--gold", type=options.PATH, metavar="FILE", help="Your own pairs. Enough by itself, with no INPUT.")
@click.option("--names", type=options.PATH, metavar="FILE", help="Names whose acronyms are wanted, one a line.")
@click.option("--method", type=click.Choice(["default", "jacobs", "yoon"]), help="The others are two published ones.")
@click.option("--examples", type=click.IntRange(0, 20), metavar="N", help="Keep N lines of the corpus for each form.")
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), metavar="N", help="For sampling. Default: 0.")
@options.threads
@click.option("--memory", metavar="SIZE", help="A bound for the whole process, such as 2G.")
@click.option("--work-dir", metavar="FOLDER", help="Keep scratch files here, so that a build can resume.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@options.reading
@options.quiet
def build(inputs: tuple[str, ...], output: str, gold: str | None, names: str | None, quiet: bool, **rest: Any) -> None:
    """Work out what the acronyms of a corpus stand for, and save them as a dictionary.

    INPUT is a file, a folder, a quoted glob, a URL, or - for standard input.
    """
    if not inputs and gold is None:
        raise click.UsageError("Give a corpus as INPUT, or a list of pairs with --gold.")
    if [*set(inputs), gold, names].count("-") > 1:
        raise click.UsageError("Only one of INPUT, --gold and --names can be standard input.")
    running = ("language", "method", "examples", "seed", "threads", "memory", "work_dir", "scheduler")
    settings = options.given(gold=gold, names=names, **{name: rest.pop(name) for name in running})
    reading = options.read_options(**rest)
    check_output(output, Corpus(inputs, ReadOptions(**reading)), gold, names)

    started = time.monotonic()
    with progress_bars(wanted=not quiet) as progress:
        dictionary = acrofast.build(list(inputs) or None, progress=progress, **settings, **reading)
        dictionary.save(output)
    for note in dictionary.notes:
        say(f"acrofast: {note}")
    if not quiet:
        for line in describe(dictionary.summary):
            say(line)
        say(f"Saved {_sized(output)} in {time.monotonic() - started:.1f} s.")


@click.command(short_help="Apply your corrections to a dictionary, with no corpus.")
@options.dictionary
@click.option("--gold", type=options.PATH, metavar="FILE", required=True, help="Pairs to accept, prefer or reject.")
@_output
@options.quiet
def amend(path: str, gold: str, output: str, quiet: bool) -> None:
    """Apply a gold list to DICT, and save the result as a new dictionary."""
    check_output(output, path, gold)
    old = acrofast.load(path)
    new = old.amend(gold)
    new.save(output)
    if not quiet:
        say(f"{tally(acrofast.diff(old, new))} Saved {_sized(output)}.")


def describe(summary: Summary) -> Iterator[str]:
    if summary.documents:
        languages = f" ({', '.join(summary.languages)})" if summary.languages else ""
        copies = f"; left out {counted(summary.duplicates, 'duplicate')}" if summary.duplicates else ""
        yield f"Read {counted(summary.documents, 'document')}, {counted(summary.words, 'word')}{languages}{copies}."
    senses = [f"{summary.gold_senses:,} from the gold list"] if summary.gold_senses else []
    if summary.documents:
        senses += (f"{summary.defined_senses:,} defined in the text", f"{summary.inferred_senses:,} inferred")
    unresolved = f"; {summary.unresolved:,} more are unresolved" if summary.unresolved else ""
    yield f"Resolved {counted(summary.acronyms, 'acronym')}{unresolved}. Senses: {', '.join(senses) or 'none'}."


def _sized(path: str) -> str:
    return f"{path} ({max(os.path.getsize(path) / 1e6, 0.1):,.1f} MB)" if os.path.isfile(path) else path
