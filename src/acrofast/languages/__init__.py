"""The languages that acrofast knows: one small module of data each."""

from collections.abc import Callable, Iterable

from acrofast.base.arguments import check_choice
from acrofast.errors import InputError
from acrofast.languages import english, hebrew, korean
from acrofast.languages.language import Language

__all__ = ["BUILT_IN", "JOINERS", "Language", "check", "choose"]

BUILT_IN = {language.code: language for language in (english.ENGLISH, hebrew.HEBREW, korean.KOREAN)}
_Joiner = Callable[[str, str, str, str], str | None]
JOINERS: dict[str, _Joiner] = {
    "en": english.join,
    "he": hebrew.join,
    "ko": korean.join,
}
"""How each writes a mention's affixes onto its expansion, given the acronym, prefix, expansion and suffix; None if it
cannot. An article of one or two letters before the mention comes as part of the prefix, with its space."""


def choose(wanted: str | Language | Iterable[str | Language] | None) -> tuple[Language, ...]:
    """The languages that an option names; all the built-in ones if it names none."""
    listed = [wanted] if isinstance(wanted, str | Language) else [] if wanted is None else list(wanted)
    for language in listed:
        if not isinstance(language, Language):
            check_choice("language", language, BUILT_IN)
    chosen = (BUILT_IN[language] if isinstance(language, str) else language for language in listed or BUILT_IN)
    return tuple({language.code: language for language in chosen}.values())


def check(language: Language) -> None:
    """Refuses what the engine could not work with."""
    check_choice("weights", language.weights, BUILT_IN)
    if language.unit == "letter" and BUILT_IN[language.weights].unit != "letter":
        raise InputError(f"the weights {language.weights!r} are for a language whose unit is 'syllable'")
    for field in ("script", "ignored", "letter_variants", "transliteration"):
        if any(len(pair) != 2 for pair in getattr(language, field)):
            raise InputError(f"each item of a language's {field} must be two characters")
    if not all(source and written for source, written in language.stand_ins):
        raise InputError("a language's stand_ins may not be empty")
