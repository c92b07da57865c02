"""The engine's view of a set of languages, with their shipped models."""

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from acrofast._engine.text import Languages
from acrofast.languages import Language

if TYPE_CHECKING:
    from acrofast._engine.align import Formation
    from acrofast._engine.definitions import DefinitionModel


class Toolkit:
    """Models load on first use, since looking a term up needs none of them, nor NumPy."""

    def __init__(self, languages: Sequence[Language]) -> None:
        self.languages = tuple(languages)
        self.text = Languages(self.languages)

    @functools.cached_property
    def formation(self) -> "Formation":
        from acrofast.formation import load_formation

        return load_formation(self.languages, self.text)

    @functools.cached_property
    def definitions(self) -> "DefinitionModel":
        from acrofast.extraction import load_definition_model

        return load_definition_model(self.languages, self.text, self.formation)

    def language_of(self, text: str) -> Language | None:
        code = self.text.code_of(text)
        return next((language for language in self.languages if language.code == code), None)

    def loose_key(self, acronym: str) -> str:
        """What an acronym has in common with the way it may be typed in a search: no case, no marks, no spaces."""
        return "".join(filter(str.isalnum, self.text.folded(acronym)))
