"""The command that goes from names to their acronyms."""

from collections.abc import Iterable, Iterator

import click

import acrofast
from acrofast.cli import options
from acrofast.cli.output import as_typed, chosen_format, printable, results, table, write_json_lines
from acrofast.errors import InputError
from acrofast.formats.names import read_names
from acrofast.results import Abbreviation


@click.command(short_help="Suggest acronyms for a name.")
@click.argument("typed", metavar="NAME...", nargs=-1)
@click.option("--from", "listed", type=options.PATH, metavar="FILE", help="Names, one a line; - for standard input.")
@click.option("--language", type=options.LANGUAGE, help="Default: by each name's script.")
@click.option("--method", type=click.Choice(["default", "yoon"]), help="The other is a published one, for Korean.")
@click.option("--dictionary", type=options.PATH, metavar="DICT", help="Add the evidence of this dictionary's corpus.")
@click.option("--limit", type=click.IntRange(1), default=10, show_default=True, metavar="N", help="For each name.")
@options.result_format()
@options.output
def abbreviate(
    typed: tuple[str, ...],
    listed: str | None,
    language: str | None,
    method: str | None,
    dictionary: str | None,
    limit: int,
    format: str | None,
    output: str | None,
) -> None:
    """Rank the acronyms that people are likely to form from each NAME. Put a name of several words in quotes."""
    if not typed and listed is None:
        raise click.UsageError("Give a NAME, or a list of them with --from.")
    names = [*map(as_typed, typed), *(() if listed is None else read_names(listed))]
    if not names:
        raise InputError(f"{listed}: has no names")
    with results(output, listed, dictionary) as stream:
        found = zip(names, _abbreviations(names, dictionary, language, method, limit), strict=True)
        if chosen_format(format, output) == "jsonl":
            write_json_lines(stream, ({"name": name, "acronyms": acronyms} for name, acronyms in found))
        else:
            for number, (name, acronyms) in enumerate(found):
                stream.write("\n" * bool(number) + "".join(f"{line}\n" for line in ranking(name, acronyms)))


def _abbreviations(
    names: list[str], path: str | None, language: str | None, method: str | None, limit: int
) -> Iterable[list[Abbreviation]]:
    if path is None:
        return acrofast.abbreviate_many(names, limit=limit, **options.given(language=language, method=method))
    dictionary = acrofast.load(path)
    if method not in (None, dictionary.method):
        raise InputError(f"{path}: was built with --method {dictionary.method}: build it with --method {method}")
    return dictionary.abbreviate_many(names, limit=limit)


def ranking(name: str, acronyms: list[Abbreviation]) -> Iterator[str]:
    yield printable(name)
    rows = [(f"{found.score:.2f}", found.type, found.acronym + "  (in use)" * found.attested) for found in acronyms]
    yield from (f"  {line}" for line in table(rows, "><") or ["no acronym"])
