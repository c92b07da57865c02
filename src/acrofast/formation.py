"""Loads the model of how acronyms are formed from phrases."""

import functools
from collections.abc import Sequence

from acrofast import weights
from acrofast._engine.align import Formation, FormationModel
from acrofast._engine.text import Languages
from acrofast.languages import Language, built_in_languages, choose


def load_formation(languages: Sequence[Language], native: Languages) -> Formation:
    """The shipped models for `languages`, of which `native` is the engine's view."""
    return Formation(native, [_model(language.weights) for language in languages])


@functools.cache
def built_in_formation() -> Formation:
    """The models of the built-in languages, in the order of BUILT_IN."""
    return load_formation(choose(None), built_in_languages())


@functools.cache
def _model(name: str) -> FormationModel:
    return FormationModel(weights.load(f"formation-{name}"))
