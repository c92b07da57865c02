"""Chooses the senses that suit a format, and writes them."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, TextIO, get_args

from acrofast.base.arguments import Path, check_choice, check_score
from acrofast.errors import InputError
from acrofast.formats import writers
from acrofast.formats.output import text_output
from acrofast.formats.writers import Direction
from acrofast.results import LIKELY, Sense

Ambiguous = Literal["all", "commonest", "skip"]

FORMATS = ("jsonl", "tsv", "csv", "solr", "latex", "markdown")
APPLIED_UNSEEN = ("solr", "markdown")
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
AMBIGUOUS: tuple[Ambiguous, ...] = get_args(Ambiguous)

_SYNONYM_SCORE = 0.9
_FORMAT_OF_ENDING = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".tsv": "tsv",
    ".csv": "csv",
    ".txt": "solr",
    ".solr": "solr",
    ".tex": "latex",
    ".md": "markdown",
    ".markdown": "markdown",
}


def export_senses(
    senses: Iterable[Sense],
    output: Path | TextIO,
    *,
    format: str | None = None,
    min_score: float | None = None,
    direction: Direction = "both",
    ambiguous: Ambiguous | None = None,
    word_like: bool | None = None,
    unattested: bool | None = None,
) -> int:
    """Write a dictionary's senses, given best first, and return how many were chosen.

    An option left as None takes the format's default, which is stricter where a tool applies the pairs unseen.

    format: by default from the ending of `output`; `tsv` for a stream.
    min_score: 0.5; 0.9 for `solr`.
    direction: for `solr`, whether acronyms find expansions (`expand`), the reverse (`abbreviate`) or `both`.
    ambiguous: of an acronym with several likely senses, take `all`, the `commonest` (for `markdown`) or `skip` it.
    word_like: take acronyms that are also ordinary words; not for `solr` and `markdown`.
    unattested: take acronyms that neither the corpus nor a gold list has; not for `solr`.
    """
    format = format or format_of(output)
    check_choice("format", format, FORMATS)
    check_choice("direction", direction, DIRECTIONS)
    ambiguous = ambiguous or ("commonest" if format == "markdown" else "all")
    check_choice("ambiguous", ambiguous, AMBIGUOUS)
    if min_score is None:
        min_score = _SYNONYM_SCORE if format == "solr" else LIKELY
    check_score(min_score)
    word_like = format not in APPLIED_UNSEEN if word_like is None else word_like
    unattested = format != "solr" if unattested is None else unattested

    likely = [sense for sense in senses if sense.score >= min(min_score, LIKELY)]
    # A search engine folds case, so to it CoS and COS are one acronym.
    settled = _settled(likely, ambiguous, str.casefold if format == "solr" else str)
    chosen = [
        sense
        for sense in settled
        if sense.score >= min_score and (word_like or not sense.word_like) and (unattested or _is_attested(sense))
    ]
    lines = _lines(chosen, format, direction)
    with text_output(output) as stream:
        stream.writelines(lines)
    return len(chosen)


def format_of(output: object) -> str:
    if not isinstance(output, str | os.PathLike):
        return "tsv"
    if format := _FORMAT_OF_ENDING.get(os.path.splitext(output)[1].lower()):
        return format
    raise InputError(f"{os.fspath(output)}: its ending names no format: choose one of {', '.join(FORMATS)}")


def _is_attested(sense: Sense) -> bool:
    return sense.acronym_count > 0 or sense.source in ("gold", "definition")


def _settled(senses: list[Sense], ambiguous: Ambiguous, fold: Callable[[str], str]) -> Iterator[Sense]:
    """The senses that remain once each ambiguous acronym is dealt with. A preferred sense settles its acronym."""
    rivals: dict[str, list[Sense]] = {}
    for sense in senses:
        rivals.setdefault(fold(sense.acronym), []).append(sense)
    for group in rivals.values():
        best = max(group, key=lambda sense: (sense.preferred, sense.score >= LIKELY, sense.share * sense.acronym_count))
        agreeing = [sense for sense in group if sense.key == best.key]
        if ambiguous == "all":
            yield from group
        elif ambiguous == "commonest" or best.preferred or len(agreeing) == len(group):
            yield from agreeing


def _lines(senses: list[Sense], format: str, direction: Direction) -> Iterator[str]:
    if format == "solr":
        return writers.solr_lines(senses, direction)
    return {
        "jsonl": writers.jsonl_lines,
        "tsv": writers.tsv_lines,
        "csv": writers.csv_lines,
        "latex": writers.latex_lines,
        "markdown": writers.markdown_lines,
    }[format](senses)
