"""The languages that acrofast knows: one small module of data each."""

import functools
from collections.abc import Iterable

from acrofast._engine.text import Languages
from acrofast.errors import InputError
from acrofast.languages.english import ENGLISH
from acrofast.languages.hebrew import HEBREW
from acrofast.languages.korean import KOREAN
from acrofast.languages.language import Language

__all__ = ["BUILT_IN", "Language", "built_in_languages", "choose"]

BUILT_IN = {language.code: language for language in (ENGLISH, HEBREW, KOREAN)}


def choose(wanted: str | Language | Iterable[str | Language] | None) -> tuple[Language, ...]:
    """The languages that an option names; all the built-in ones if it names none."""
    listed = [wanted] if isinstance(wanted, str | Language) else list(wanted or ())
    for language in listed:
        if isinstance(language, str) and language not in BUILT_IN:
            raise InputError(f"unknown language {language!r}: choose from {', '.join(BUILT_IN)}")
    chosen = (BUILT_IN[language] if isinstance(language, str) else language for language in listed or BUILT_IN)
    return tuple({language.code: language for language in chosen}.values())


@functools.cache
def built_in_languages() -> Languages:
    """The engine's view of the built-in languages, in the order of BUILT_IN."""
    return Languages(choose(None))
