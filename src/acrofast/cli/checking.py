"""The commands that hold a dictionary against another one, or against the user's labels."""

from collections.abc import Iterator

import click

import acrofast
from acrofast.cli import options
from acrofast.cli.output import chosen_format, counted, printable, results, say, table, write_json_lines
from acrofast.comparison import Change
from acrofast.evaluation import Evaluation, Miss

_SIGNS = {"added": "+", "removed": "-", "changed": "~"}


@click.command(short_help="Show what changed between two dictionaries.")
@click.argument("old", type=options.PATH)
@click.argument("new", type=options.PATH)
@options.min_score
@click.option(
    "--min-change", type=options.SCORE, default=0.1, show_default=True, help="The least move of a score or a share."
)
@options.result_format()
@options.output
def diff(old: str, new: str, min_score: float, min_change: float, format: str | None, output: str | None) -> None:
    """List the senses that NEW adds (+), removes (-) or changes (~), those of the commonest acronyms first."""
    changes = acrofast.diff(acrofast.load(old), acrofast.load(new), min_score=min_score, min_change=min_change)
    with results(output, old, new) as stream:
        if chosen_format(format, output) == "jsonl":
            write_json_lines(stream, changes)
        else:
            stream.writelines(f"{printable(_describe(change))}\n" for change in changes)
    say(tally(changes))


def tally(changes: list[Change]) -> str:
    counts = (f"{sum(change.kind == kind for change in changes):,} {kind}" for kind in _SIGNS)
    return f"Senses: {', '.join(counts)}." if changes else "No changes."


def _describe(change: Change) -> str:
    def shown(value: object) -> str:
        return f"{value:.2f}" if isinstance(value, float) else "none" if value is None else str(value)

    if change.old and change.new:
        moves = ((field, getattr(change.old, field), getattr(change.new, field)) for field in change.fields)
        detail = ", ".join(f"{field} {shown(before)} -> {shown(after)}" for field, before, after in moves)
    else:
        detail = next(f"{sense.source}, score {sense.score:.2f}" for sense in (change.old, change.new) if sense)
    return f"{_SIGNS[change.kind]} {change.acronym} = {change.expansion}  ({detail})"


@click.command(short_help="Score a dictionary against your own labels.")
@options.dictionary
@click.option("--gold", type=options.PATH, metavar="FILE", help="Pairs that the dictionary should have, or not have.")
@click.option("--mentions", type=options.PATH, metavar="FILE", help="Labelled mentions, as JSON Lines.")
@options.min_score
@options.result_format()
@options.output
def evaluate(
    path: str, gold: str | None, mentions: str | None, min_score: float, format: str | None, output: str | None
) -> None:
    """Score DICT against gold pairs or labelled mentions, and list the misses.

    \b
    A labelled mention is a line such as
      {"text": "The MAC covers the header.", "acronym": "MAC", "expansion": "message authentication code"}
    """
    if (gold is None) == (mentions is None):
        raise click.UsageError("Give either --gold or --mentions.")
    with results(output, path, gold, mentions) as stream:
        evaluation = acrofast.evaluate(acrofast.load(path), gold=gold, mentions=mentions, min_score=min_score)
        if chosen_format(format, output) == "jsonl":
            write_json_lines(stream, [evaluation])
        else:
            stream.writelines(f"{line}\n" for line in _account(evaluation, "acronyms" if gold else "mentions"))
    if evaluation.from_gold:
        answers = counted(evaluation.from_gold, "right answer")
        say(f"acrofast: the dictionary has {answers} from a gold list: to test inference, build it without one")


def _account(result: Evaluation, unit: str) -> Iterator[str]:
    def ratio(value: float | None, meaning: str) -> list[tuple[str, str]]:
        return [] if value is None else [(f"{value:.1%}", meaning)]

    yield from table(
        [
            (f"{result.total:,}", unit),
            *ratio(result.accuracy, "right"),
            *ratio(result.top3, "right within the first three"),
            *ratio(result.answered / result.total, "answered"),
            *ratio(result.precision, "of the answers are right"),
            *ratio(result.pair_recall, "of the listed pairs are in the dictionary"),
        ],
        ">",
    )
    if result.misses:
        yield ""
        yield from table([("miss", "score", "what"), *map(_miss_cells, result.misses)], "<>")


def _miss_cells(miss: Miss) -> tuple[str, str, str]:
    place = f"{miss.place}: " if miss.place else ""
    parts = [f"got {miss.answer}"] * (miss.answer is not None)
    parts += [f"wanted {' | '.join(miss.expected)}"] * bool(miss.expected)
    return miss.kind, f"{miss.score:.2f}", f"{place}{miss.acronym}: {'; '.join(parts)}"
