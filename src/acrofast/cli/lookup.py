"""The command that shows a term's senses, and why they are believed."""

import itertools
from collections.abc import Iterator

import click

from acrofast.cli import options
from acrofast.cli.output import as_typed, chosen_format, counted, printable, results, say, table, write_json_lines
from acrofast.dictionary import Dictionary, load
from acrofast.results import Sense

_HEADINGS = ("score", "share", "source", "defined", "written", "rule", "expansion")
_MOST_VARIANTS = 3


@click.command(short_help="Show the senses of an acronym, or the acronyms of an expansion.")
@options.dictionary
@click.argument("terms", metavar="TERM...", nargs=-1, required=True)
@options.min_score
@options.result_format()
@options.output
def lookup(path: str, terms: tuple[str, ...], min_score: float, format: str | None, output: str | None) -> None:
    """Show the senses of each TERM with their evidence. A TERM is an acronym or an expansion.

    \b
    score    the probability that the pair is real
    share    the part of the acronym's mentions that have this sense
    source   gold (your list), definition (stated in a text) or corpus (inferred)
    defined  documents that state the pair
    written  times that the corpus has the expansion
    rule     which letters of each word the acronym takes
    """
    dictionary = load(path)
    with results(output, path) as stream:
        gap = ""
        for term in map(as_typed, terms):
            senses = dictionary.lookup(term, min_score=min_score)
            if not senses:
                say(f"{term}: {_why_none(dictionary, term, min_score)}")
            elif chosen_format(format, output) == "jsonl":
                write_json_lines(stream, senses)
            else:
                for _, group in itertools.groupby(senses, lambda sense: sense.acronym):
                    stream.write(gap + "".join(f"{line}\n" for line in evidence(list(group))))
                    gap = "\n"


def evidence(senses: list[Sense]) -> Iterator[str]:
    """A table of one acronym's senses."""
    first = senses[0]
    facts = [counted(first.acronym_count, "mention")] * bool(first.acronym_count) + ["also a word"] * first.word_like
    yield printable(first.acronym) + (f"  ({', '.join(facts)})" if facts else "")
    heading, *lines = table([_HEADINGS, *map(_cells, senses)], ">><>><")
    yield f"  {heading}"
    for sense, line in zip(senses, lines, strict=True):
        yield f"  {line}"
        details = [f"also written: {'; '.join(sense.variants[:_MOST_VARIANTS])}"] * bool(sense.variants)
        details += (f"> {example}" for example in sense.examples)
        yield from (f"{'':16}{printable(detail)}" for detail in details)


def _cells(sense: Sense) -> tuple[str, ...]:
    marks = ["preferred"] * sense.preferred + [f"id {sense.id}"] * (sense.id is not None)
    expansion = sense.expansion + (f"  ({', '.join(marks)})" if marks else "")
    counts = (f"{sense.definition_count:,}", f"{sense.expansion_count:,}")
    return f"{sense.score:.2f}", f"{sense.share:.0%}", sense.source, *counts, sense.rule or "-", expansion


def _why_none(dictionary: Dictionary, term: str, min_score: float) -> str:
    if weaker := dictionary.lookup(term, min_score=0):
        return f"no sense scores {min_score:g} or more; --min-score 0 shows {counted(len(weaker), 'weaker one')}"
    similar = dictionary.complete(term, limit=5) if any(map(str.isalnum, term)) else []
    return "no sense is known" + (f"; acronyms that start the same: {', '.join(similar)}" if similar else "")
