"""What acrofast returns. Each is frozen, pickles, and is printed field by field under `--format jsonl`."""

from typing import Literal

from msgspec import Struct

Source = Literal["gold", "definition", "corpus", "number"]
Span = tuple[int, int]

LIKELY = 0.5
"""The score from which a sense is given by default."""


class Sense(Struct, frozen=True):
    """One meaning of an acronym."""

    acronym: str
    expansion: str
    key: str
    """The normalised expansion, which stays the same from build to build."""
    score: float
    """The probability that the pair is real."""
    share: float
    """The fraction of the acronym's mentions that have this sense."""
    source: Source
    id: str | None = None
    """The user's own id, from the gold list."""
    variants: tuple[str, ...] = ()
    """Other ways in which the corpus writes the expansion."""
    language: str = ""
    rule: str = ""
    """The formation rule, such as `[12,1]`; empty where the letters do not align."""
    letters: tuple[int, ...] = ()
    """Offsets in `expansion` of the letters that the acronym takes."""
    acronym_count: int = 0
    """Mentions of the acronym in the corpus, in all its senses."""
    expansion_count: int = 0
    definition_count: int = 0
    """Documents that define the pair."""
    word_like: bool = False
    """The acronym is also an ordinary word (IT, AS)."""
    preferred: bool = False
    examples: tuple[str, ...] = ()
    """Lines of the corpus, kept only by a build that asks for them."""


class Alternative(Struct, frozen=True, gc=False):
    """A sense that a mention might have instead."""

    expansion: str
    score: float


class Mention(Struct, frozen=True, gc=False):
    """One use of an acronym. Offsets count code points of the original text, half-open."""

    start: int
    end: int
    text: str
    prefix: str
    suffix: str
    acronym: str
    acronym_span: Span
    expansion: str | None
    """None where no sense is likely enough."""
    score: float
    """The probability of the best sense in this place."""
    source: Source | None
    alternatives: tuple[Alternative, ...] = ()
    id: str | None = None
    definition_span: Span | None = None
    """Where the text itself spells this sense out, if it defines the acronym."""
    verbatim: bool = False
    """It stands in code, a path or an identifier, which `annotate` leaves as it is."""


class Definition(Struct, frozen=True, gc=False):
    """A pair that a text states. Both forms are as written, with white space collapsed and broken words rejoined."""

    acronym: str
    expansion: str
    acronym_span: Span
    expansion_span: Span
    score: float


class Abbreviation(Struct, frozen=True):
    """An acronym that people might use for a name."""

    acronym: str
    score: float
    attested: bool
    """The corpus uses this acronym."""
    type: Literal["CGT", "SGT", "WGT", "MGT"]
    """The generation type of Yoon et al.: from characters, syllables, words, or mixed."""
    letters: tuple[int, ...]
    """Offsets in the name of the letters that it takes."""


class Summary(Struct, frozen=True):
    """What a dictionary was built from, and what it holds. Only senses that score 0.5 or more are counted."""

    documents: int = 0
    duplicates: int = 0
    """Documents that were left out as exact copies of others."""
    words: int = 0
    languages: tuple[str, ...] = ()
    """Those that the corpus or the gold list uses."""
    acronyms: int = 0
    unresolved: int = 0
    gold_senses: int = 0
    defined_senses: int = 0
    inferred_senses: int = 0
