"""The data that describes a language to the engine."""

from typing import Literal

from msgspec import Struct


class Language(Struct, frozen=True, kw_only=True):
    """All that the engine knows about a language. A dictionary stores it, so that it reads text as its build did."""

    code: str
    script: tuple[str, ...]
    """Ranges of letters, each as its first and last character."""
    spotting: Literal["capitals", "mark", "none"] = "capitals"
    """How an acronym shows in text. With "none", any word may be one."""
    unit: Literal["letter", "syllable"] = "letter"
    """What an acronym takes from its expansion. With "syllable", spacing does not tell names apart."""
    weights: str = "en"
    """The built-in language whose weights to use. Languages that form acronyms alike can share them."""
    acronym_marks: str = ""
    """Signs that stand before an acronym's last letter; the first is the one that dictionaries use."""
    clipping_marks: str = ""
    """Signs that end a shortened word. Two in a row read as an acronym mark."""
    sound_letters: str = ""
    """Letters after which a clipping mark may only change the sound."""
    vowels: str = ""
    semivowels: str = ""
    """Letters that may do for a word's only vowel. Three letters with neither kind are no ordinary word."""
    optional_letters: str = ""
    """Letters that one spelling of a word has and another lacks."""
    ignored: tuple[str, ...] = ()
    """Ranges of combining marks that do not change a word."""
    letter_variants: tuple[str, ...] = ()
    """Pairs of a letter's positional variant and the letter."""
    prefixes: tuple[str, ...] = ()
    """What may be written onto the front of a word or an acronym."""
    suffixes: tuple[str, ...] = ()
    """What may be written onto the end of an acronym; with the unit "syllable", of any word."""
    articles: tuple[str, ...] = ()
    """One that is also among the prefixes is written onto its word."""
    linking_words: tuple[str, ...] = ()
    """Words that do not change a sense when they are left out from inside its expansion."""
    function_words: tuple[str, ...] = ()
    """Other words that say nothing of a topic and seldom start or end a name."""
    labels: tuple[str, ...] = ()
    """Words of mail headers and logs, which define nothing with a colon unless they stand in a glossary."""
    after_hours: tuple[str, ...] = ()
    """What is no acronym after a time of day."""
    inflections: tuple[tuple[str, str], ...] = ()
    """Endings and what replaces them, such that the word stays the same. The first that fits is used."""
    derivations: tuple[tuple[str, str], ...] = ()
    """Further endings that keep an expansion's sense (translator, translation)."""
    stand_ins: tuple[tuple[str, str], ...] = ()
    """What an acronym may write for a word, for the start of one (given with a hyphen), or for a single letter.
    Where two letters are given, the second stands for the word's second letter, as in TX."""
    transliteration: tuple[str, ...] = ()
    """Pairs of a prefix letter and how formation rules write it."""
    numerals: dict[str, int] = {}
    """The values of letters, where numbers are written like acronyms."""
    numeral_endings: tuple[tuple[str, str], ...] = ()
    """The last letters that the values would give a numeral, and what is written instead."""
    years: tuple[int, int] = (0, 0)
    """The numerals that are years and may drop their thousands. No numeral is larger than the last."""
    before_numerals: tuple[str, ...] = ()
    """Words after which letters are most likely a number."""
    after_numerals: tuple[str, ...] = ()
    before_counts: tuple[str, ...] = ()
    """Further such words, after which the number is no year unless it has its thousands."""
    after_counts: tuple[str, ...] = ()
    cues: dict[str, tuple[str, ...]] = {}
    """Phrases that announce a definition, by kind."""


def words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def endings(text: str) -> tuple[tuple[str, str], ...]:
    """Read "ies>y s" as: replace -ies with -y, drop -s."""
    return tuple((ending, replacement) for ending, _, replacement in (rule.partition(">") for rule in text.split()))
