"""What every task of a build is told, and the thresholds that follow from the size of the corpus."""

import math

from msgspec import Struct

from acrofast.building.workspace import Workspace
from acrofast.formats.gold import GoldPair
from acrofast.languages import Language

MOST_FORMS = 2_000_000
MOST_ACRONYMS = 200_000
_WORDS_PER_PART = 2_000_000
_MOST_PARTS = 4096


class Settings(Struct, frozen=True, kw_only=True):
    """The options that bear on the dictionary. Threads, memory and where tasks run do not."""

    languages: tuple[Language, ...]
    gold: tuple[GoldPair, ...] = ()
    names: tuple[str, ...] = ()
    examples: int = 0
    seed: int = 0
    breadth: float = 1.0
    """Scales how many candidates an acronym keeps. Training widens it."""


class Shard(Struct, frozen=True):
    name: str
    duplicates: tuple[int, ...] = ()
    """Indexes of its documents that came earlier in the corpus too."""


class Job(Struct, frozen=True, kw_only=True):
    """A corpus that has been read into shards. It pickles, so that a task can run anywhere."""

    key: str
    """A hash of the shards and the settings. It starts the name of each file that depends on them."""
    workspace: Workspace
    settings: Settings
    shards: tuple[Shard, ...]
    documents: int
    words: int

    def file(self, stage: str, number: int = 0) -> str:
        return f"{self.key}-{stage}-{number}"

    def files(self, stage: str, count: int) -> list[str]:
        return [self.file(stage, number) for number in range(count)]

    @property
    def parts(self) -> int:
        """How many ways n-grams are split. It depends on nothing but the corpus, so neither do the results."""
        return min(_MOST_PARTS, math.ceil(self.words / _WORDS_PER_PART))

    @property
    def vocabulary_parts(self) -> int:
        return math.ceil(self.parts / 4)

    @property
    def min_form_count(self) -> int:
        return 1 if self.words < 4_000_000 else 2 + self.words // 200_000_000

    @property
    def min_acronym_count(self) -> int:
        return 1 if self.words < 500_000 else 2 if self.words < 8_000_000 else 3 + self.words // 100_000_000

    @property
    def min_phrase_count(self) -> int:
        """Rarer phrases are proposed only from the documents that use the acronym."""
        return 1 if self.words < 500_000 else 2 if self.words < 20_000_000 else 3 + self.words // 40_000_000
