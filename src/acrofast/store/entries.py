"""What a dictionary stores of each acronym. Fields are stored by position: add new ones at the end, with defaults."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from acrofast._engine.resolve import WORD_LIKE
from acrofast.languages import Language
from acrofast.results import LIKELY, Sense, Summary

# Checked as a file is read. Shares are rounded one by one, so they may pass their bounds a little.
_Fraction = Annotated[float, Meta(ge=-0.1, le=1.1)]
_Count = Annotated[int, Meta(ge=0, le=10**15)]


class StoredSense(Struct, array_like=True, gc=False):
    expansion: str
    key: str
    score: _Fraction
    share: _Fraction
    source: Literal["gold", "definition", "corpus"]
    variants: tuple[str, ...] = ()
    rule: str = ""
    letters: tuple[int, ...] = ()
    occurrences: _Count = 0
    definitions: _Count = 0
    model: bytes = b""
    """Its context model. In a file it is empty: the models have a block of their own."""
    id: str | None = None
    preferred: bool = False
    examples: tuple[str, ...] = ()


class Entry(Struct, array_like=True, gc=False):
    key: str
    acronym: str
    language: str
    senses: list[StoredSense]
    mentions: _Count = 0
    documents: _Count = 0
    defining_documents: _Count = 0
    ordinary_share: _Fraction = 0.0
    """Of all the uses of its letters, those that are an ordinary word."""
    numeral_share: _Fraction = 0.0
    standalone: _Fraction = 1.0
    """The probability that it is not another acronym with a prefix."""
    rejected: tuple[str, ...] = ()
    """Keys of the senses that the user rules out."""

    def sort(self) -> None:
        """Likely senses by share, then the others by score."""
        self.senses.sort(
            key=lambda sense: (
                not sense.preferred,
                sense.score < LIKELY,
                -sense.share if sense.score >= LIKELY else 0,
                -sense.score,
            )
        )

    def results(self, min_score: float) -> list[Sense]:
        return [self.result(sense) for sense in self.senses if sense.score >= min_score]

    def result(self, sense: StoredSense) -> Sense:
        return Sense(
            self.acronym,
            sense.expansion,
            sense.key,
            sense.score,
            sense.share,
            sense.source,
            sense.id,
            sense.variants,
            self.language,
            sense.rule,
            sense.letters,
            self.mentions,
            sense.occurrences,
            sense.definitions,
            self.ordinary_share >= WORD_LIKE,
            sense.preferred,
            sense.examples,
        )


class Header(Struct, frozen=True):
    """What a reader needs before anything else."""

    languages: tuple[Language, ...]
    method: str
    summary: Summary
    chunk_starts: tuple[int, ...]
    """The index of the first entry of each block of entries."""
