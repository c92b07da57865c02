"""The engine's view of a set of languages, with their shipped models."""

import functools
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

import msgspec

from acrofast._engine.align import Formation, FormationModel
from acrofast._engine.definitions import DefinitionModel
from acrofast._engine.text import Languages
from acrofast.languages import Language, check, choose

if TYPE_CHECKING:
    from acrofast.weights import Arrays


class Toolkit:
    """Models load on first use, since looking a term up needs none of them, nor NumPy. Threads can share it."""

    def __init__(self, languages: Sequence[Language]) -> None:
        self.languages = tuple(languages)
        for language in self.languages:
            check(language)
        self.text = Languages(self.languages)

    @functools.cached_property
    def formation(self) -> Formation:
        return Formation(self.text, [_formation_model(language.weights) for language in self.languages])

    @functools.cached_property
    def definitions(self) -> DefinitionModel:
        from acrofast import weights

        return self.definitions_with(weights.load("definitions"))

    def definitions_with(self, arrays: "Arrays") -> DefinitionModel:
        """The definition reader with these weights, which training varies."""
        # A script that none of the languages has is read like English.
        names = [*(language.weights for language in self.languages), "en"]
        rows = [row for name in names for row in arrays.get(name, arrays["en"])]
        return DefinitionModel(self.formation, self._cues(), rows)

    def language_of(self, text: str) -> Language | None:
        code = self.text.code_of(text)
        return next((language for language in self.languages if language.code == code), None)

    def loose_key(self, acronym: str) -> str:
        """What an acronym has in common with the way it may be typed in a search: no case, no marks, no spaces."""
        return "".join(filter(str.isalnum, self.text.folded(acronym)))

    def _cues(self) -> dict[str, list[str]]:
        """The engine matches cues byte by byte, so it gets each both composed and decomposed."""
        merged: dict[str, set[str]] = {}
        for language in self.languages:
            for kind, phrases in language.cues.items():
                forms = (unicodedata.normalize(form, phrase.lower()) for phrase in phrases for form in ("NFC", "NFD"))
                merged.setdefault(kind, set()).update(forms)
        return {kind: sorted(phrases) for kind, phrases in merged.items()}


def toolkit(languages: Sequence[Language]) -> Toolkit:
    """The one that this process has for these languages."""
    return _toolkit(msgspec.msgpack.encode(languages))


@functools.cache
def built_in() -> Toolkit:
    return toolkit(choose(None))


@functools.lru_cache(8)
def _toolkit(languages: bytes) -> Toolkit:
    return Toolkit(msgspec.msgpack.decode(languages, type=tuple[Language, ...]))


@functools.cache
def _formation_model(name: str) -> FormationModel:
    from acrofast import weights

    return FormationModel(weights.load(f"formation-{name}"))
