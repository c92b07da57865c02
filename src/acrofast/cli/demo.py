"""The main job on text that is already installed: the docstrings of NumPy, SciPy and scikit-learn."""

import importlib.util
import re
import time
from collections.abc import Iterator
from pathlib import Path

import click

import acrofast
from acrofast.cli import options
from acrofast.cli.building import describe
from acrofast.cli.lookup import evidence
from acrofast.cli.output import check_output, printable, table
from acrofast.cli.progress import progress_bars
from acrofast.dictionary import Dictionary
from acrofast.results import Sense

_PACKAGES = ("numpy", "scipy", "sklearn")
# Parsing the modules, or importing them, would take longer than the build.
_DOCSTRING = re.compile(r'"""(.*?)"""', re.DOTALL)
_SENTENCES = (
    "Reduce the features with PCA or a truncated SVD, then train an SVM with an RBF kernel.",
    "Integrate the PDF to get the CDF, and draw the samples from a seeded RNG.",
    "The FFT computes the DFT of the signal, and the FIR filter removes the noise.",
    "Solve the ODE with a BDF method, and report the MSE to the QZX team.",
)
_QUERY = "svd of a probability density function"
_SHOWN = 8


@click.command(short_help="See it work on real text, with no download.")
@click.option("-o", "--output", type=options.PATH, metavar="DICT", help="Keep the dictionary, to try other commands.")
@options.threads
def demo(output: str | None, threads: int | None) -> None:
    """Build a dictionary from the docstrings of NumPy, SciPy and scikit-learn, and show it at work."""
    if output is not None:
        check_output(output)
    click.echo("Building a dictionary from the docstrings of NumPy, SciPy and scikit-learn, with no labels.")
    started = time.monotonic()
    with progress_bars() as progress:
        dictionary = acrofast.build(texts=docstrings(), threads=threads, progress=progress)
    click.echo("\n".join([*describe(dictionary.summary), f"That took {time.monotonic() - started:.1f} s."]))
    for heading, lines in _tour(dictionary):
        click.secho(f"\n{heading}", bold=True)
        click.echo("\n".join(f"  {printable(line)}" for line in lines))
    if output is None:
        click.echo("\nNow on your own text: acrofast build docs/ -o docs.acro")
    else:
        dictionary.save(output)
        click.echo(f"\nNow try: acrofast lookup {output} SVD")


def docstrings() -> Iterator[str]:
    """One document for each module."""
    for package in _PACKAGES:
        spec = importlib.util.find_spec(package)
        for folder in (spec.submodule_search_locations if spec else None) or ():
            for module in sorted(Path(folder).rglob("*.py")):
                if "tests" not in module.relative_to(folder).parts:
                    yield "\n\n".join(_DOCSTRING.findall(module.read_text("utf-8", "replace")))


def _tour(dictionary: Dictionary) -> Iterator[tuple[str, list[str]]]:
    # Mathematics is full of one- and two-letter symbols, which would crowd out the rest.
    capitals = (
        senses for acronym, senses in dictionary.items() if acronym.isupper() and sum(map(str.isalpha, acronym)) > 2
    )
    by_acronym = sorted(capitals, key=lambda senses: -senses[0].acronym_count)
    defined = [senses[0] for senses in by_acronym if senses[0].source == "definition"]
    yield "The commonest acronyms of three or more capitals that the text defines", _listing(defined[:_SHOWN])

    inferred = [senses[0] for senses in by_acronym if all(sense.source == "corpus" for sense in senses)]
    surest = sorted(inferred, key=lambda sense: -sense.score)[:_SHOWN]
    yield "The surest of those that it never defines, worked out from how they are used", _listing(surest)

    if ambiguous := next((senses for senses in by_acronym if len(senses) > 1), None):
        yield f"An acronym with several senses (acrofast lookup DICT {ambiguous[0].acronym})", [*evidence(ambiguous)]

    yield "New text, expanded; what is unknown is left alone (acrofast expand)", [*map(dictionary.annotate, _SENTENCES)]

    terms = dictionary.expand_query(_QUERY)
    weighted = [f"{term.text} -> {other.text} ({other.weight:.2f})" for term in terms for other in term.alternatives]
    yield f'The search "{_QUERY}", widened both ways (Dictionary.expand_query)', weighted


def _listing(senses: list[Sense]) -> list[str]:
    rows = [(sense.acronym, f"{sense.score:.2f}", f"{sense.acronym_count:,}", sense.expansion) for sense in senses]
    return table([("acronym", "score", "mentions", "expansion"), *rows], "<>>")
