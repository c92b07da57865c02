"""The languages that acrofast knows: one small module of data each."""

from collections.abc import Iterable

from acrofast.base.arguments import check_choice
from acrofast.languages.english import ENGLISH
from acrofast.languages.hebrew import HEBREW
from acrofast.languages.korean import KOREAN
from acrofast.languages.language import Language

__all__ = ["BUILT_IN", "Language", "choose"]

BUILT_IN = {language.code: language for language in (ENGLISH, HEBREW, KOREAN)}


def choose(wanted: str | Language | Iterable[str | Language] | None) -> tuple[Language, ...]:
    """The languages that an option names; all the built-in ones if it names none."""
    listed = [wanted] if isinstance(wanted, str | Language) else list(wanted or ())
    for language in listed:
        if not isinstance(language, Language):
            check_choice("language", language, BUILT_IN)
    chosen = (BUILT_IN[language] if isinstance(language, str) else language for language in listed or BUILT_IN)
    return tuple({language.code: language for language in chosen}.values())
