"""Reads the definitions that a text states."""

import functools
import itertools
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from acrofast import weights
from acrofast._engine.align import Formation
from acrofast._engine.definitions import DefinitionModel
from acrofast._engine.text import Languages
from acrofast.errors import InputError
from acrofast.expansion import batched
from acrofast.formation import built_in_formation
from acrofast.languages import Language, built_in_languages, choose
from acrofast.parallel import thread_count, threaded_map
from acrofast.results import Definition


def load_definition_model(
    languages: Sequence[Language], native: Languages, formation: Formation, *, arrays: weights.Arrays | None = None
) -> DefinitionModel:
    """The reader for `languages`, with the shipped weights unless `arrays` gives others.

    `formation` must have been loaded for the same languages; it keeps `native` alive, and the model keeps it.
    """
    arrays = weights.load("definitions") if arrays is None else arrays
    # A script that none of the languages has is read like English.
    rows = [arrays.get(language.weights, arrays["en"]) for language in languages] + [arrays["en"]]
    return DefinitionModel(formation, _cues(languages), np.concatenate(rows))


@functools.cache
def built_in_definition_model() -> DefinitionModel:
    return load_definition_model(choose(None), built_in_languages(), built_in_formation())


def extract(text: str) -> list[Definition]:
    """The pairs that `text` defines, in order. Needs no dictionary.

    >>> [(found.acronym, found.expansion) for found in extract("the consumer price index (CPI)")]
    [('CPI', 'consumer price index')]
    """
    try:
        return built_in_definition_model().extract(text, Definition)
    except ValueError as error:
        raise InputError(str(error)) from None


def extract_many(texts: Iterable[str], *, threads: int | None = None) -> Iterator[list[Definition]]:
    """`extract` for each text: lazy, in order, and by default on all cores."""
    if isinstance(texts, str):
        raise InputError("extract_many takes many texts, not one str: use extract")
    return itertools.chain.from_iterable(threaded_map(extract_batch, batched(texts), thread_count(threads)))


def extract_batch(texts: list[str]) -> list[list[Definition]]:
    """`extract` for each text, with the GIL released once."""
    try:
        return built_in_definition_model().extract_batch(texts, Definition)
    except ValueError as error:
        raise InputError(str(error)) from None


def _cues(languages: Sequence[Language]) -> dict[str, list[str]]:
    """The engine matches cues byte by byte, so it gets each both composed and decomposed."""
    merged: dict[str, set[str]] = {}
    for language in languages:
        for kind, phrases in language.cues.items():
            forms = (unicodedata.normalize(form, phrase.lower()) for phrase in phrases for form in ("NFC", "NFD"))
            merged.setdefault(kind, set()).update(forms)
    return {kind: sorted(phrases) for kind, phrases in merged.items()}
