"""Reads the definitions that a text states."""

import functools
from collections.abc import Sequence

from acrofast._engine.align import Formation
from acrofast._engine.definitions import DefinitionModel
from acrofast._engine.text import Languages
from acrofast.formation import built_in_formation
from acrofast.languages import Language, built_in_languages, choose
from acrofast.results import Definition


def load_definition_model(languages: Sequence[Language], native: Languages, formation: Formation) -> DefinitionModel:
    """The shipped reader, with the cues of these languages."""
    return DefinitionModel(formation)


@functools.cache
def built_in_definition_model() -> DefinitionModel:
    return load_definition_model(choose(None), built_in_languages(), built_in_formation())


def extract(text: str) -> list[Definition]:
    """The pairs that `text` defines, in order."""
    return extract_batch([text])[0]


def extract_batch(texts: list[str]) -> list[list[Definition]]:
    """`extract` for each text, with the GIL released once."""
    return built_in_definition_model().extract(texts, Definition)
