"""The commands that write a dictionary out for other tools and for people."""

import io
import os
import sys
from typing import Any

import click

from acrofast.cli import options
from acrofast.cli.output import as_typed, check_output, counted, results, say
from acrofast.dictionary import load
from acrofast.formats.export import AMBIGUOUS, APPLIED_UNSEEN, DIRECTIONS, FORMATS, format_of


@click.command(short_help="Write the senses in another format.")
@options.dictionary
@click.option("--format", type=click.Choice(FORMATS, case_sensitive=False), help="Default: by -o's ending, or tsv.")
@options.output
@click.option("--min-score", type=options.SCORE, help="Default: 0.5; 0.9 for solr.")
@click.option("--direction", type=click.Choice(DIRECTIONS), help="For solr: which form finds which. Default: both.")
@click.option(
    "--ambiguous",
    type=click.Choice(AMBIGUOUS),
    help="For an acronym with several senses. Default: all; commonest for markdown.",
)
@click.option(
    "--word-like/--no-word-like",
    default=None,
    help="Take acronyms that are also words (IT, AS). Default: not for solr and markdown.",
)
@click.option(
    "--unattested/--no-unattested",
    default=None,
    help="Take acronyms that neither the corpus nor a gold list has. Default: not for solr.",
)
@options.quiet
def export(path: str, output: str | None, quiet: bool, **choices: Any) -> None:
    """Write the senses of DICT as JSON Lines, a table, a synonym file, a LaTeX glossary or Markdown abbreviations."""
    dictionary = load(path)
    if output is None or output == "-":
        dictionary.export(sys.stdout, **options.given(**choices))
        return
    check_output(output, path)
    count = dictionary.export(output, **options.given(**choices))
    if quiet:
        return
    say(f"Wrote {counted(count, 'sense')} to {output}.")
    format = choices["format"] or format_of(output)
    if format in APPLIED_UNSEEN and choices["word_like"] is None:
        choices |= {"format": format, "word_like": True}
        with_words = dictionary.export(io.StringIO(), **options.given(**choices))
        if with_words > count:
            say(f"Left out {with_words - count:,} whose acronym is also a word in lower case: --word-like takes them.")


@click.command(short_help="Write a page on which to review a dictionary.")
@options.dictionary
@options.output
@click.option("--title", help="Default: the dictionary's file name.")
def report(path: str, output: str | None, title: str | None) -> None:
    """Write one self-contained HTML page on which to search DICT, and to accept, reject or add senses.

    The page saves your decisions as a gold list, for `acrofast amend` or `acrofast build --gold`.
    """
    if output is None and sys.stdout.isatty():
        raise click.UsageError("Name the page to write: -o report.html")
    dictionary = load(path)
    with results(output, path) as stream:
        dictionary.report(stream, title=as_typed(title or os.path.basename(path)))
