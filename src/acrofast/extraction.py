"""Reads the definitions that a text states."""

from collections.abc import Iterable, Iterator

from acrofast.base.arguments import check_many
from acrofast.base.parallel import map_texts
from acrofast.results import Definition
from acrofast.toolkit import built_in


def extract(text: str) -> list[Definition]:
    """The pairs that `text` defines, in order. Needs no dictionary.

    >>> [(found.acronym, found.expansion) for found in extract("the consumer price index (CPI)")]
    [('CPI', 'consumer price index')]
    """
    return built_in().definitions.extract(text, Definition)


def extract_many(texts: Iterable[str], *, threads: int | None = None) -> Iterator[list[Definition]]:
    """`extract` for each text: lazy, in order, and by default on all cores."""
    check_many(texts, "extract")
    return map_texts(lambda batch: built_in().definitions.extract_batch(batch, Definition), texts, threads)
