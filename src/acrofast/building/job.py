"""What every task of a build is told, and the thresholds that follow from the size of the corpus."""

import bisect
import math

from msgspec import Struct

from acrofast.building.workspace import Workspace
from acrofast.formats.gold import GoldPair
from acrofast.languages import Language

MOST_FORMS = 2_000_000
MOST_ACRONYMS = 200_000
NAMES_PER_TASK = 2048
_WORDS_PER_PART = 2_000_000
_MOST_PARTS = 4096
_STAGES_OF_THE_CORPUS = frozenset({"copies", "words", "vocabulary"})


class Settings(Struct, frozen=True, kw_only=True):
    """The options that bear on the dictionary. Threads, memory and where tasks run do not."""

    languages: tuple[Language, ...]
    gold: tuple[GoldPair, ...] = ()
    names: tuple[str, ...] = ()
    method: str = "default"
    examples: int = 0
    seed: int = 0
    breadth: float = 1.0
    """Scales how many candidates an acronym keeps. Training widens it."""


class Job(Struct, frozen=True, kw_only=True):
    """A corpus that has been read into shards. It pickles, so that a task can run anywhere."""

    corpus_key: str
    """A hash of the shards. It starts the name of each file that depends on them alone."""
    key: str
    """A hash of the shards, the settings and the shipped weights. It starts the name of every later file."""
    workspace: Workspace
    settings: Settings
    shards: tuple[str, ...]
    copy_parts: int
    """How many ways the documents were split to find those that came earlier too."""
    documents: int
    words: int

    def file(self, stage: str, number: int = 0) -> str:
        return f"{self.corpus_key if stage in _STAGES_OF_THE_CORPUS else self.key}-{stage}-{number}"

    def files(self, stage: str, count: int) -> list[str]:
        return [self.file(stage, number) for number in range(count)]

    def discard(self, stage: str, count: int) -> None:
        """Removes a stage's files, once all that is made from them has been saved."""
        self.workspace.remove(self.files(stage, count))

    def owns(self, name: str) -> bool:
        """Whether a later stage of this job makes such a file."""
        return name.startswith((self.corpus_key, self.key))

    @property
    def parts(self) -> int:
        """How many ways n-grams are split. It depends on nothing but the corpus, so neither do the results."""
        return min(_MOST_PARTS, math.ceil(self.words / _WORDS_PER_PART))

    @property
    def acronym_parts(self) -> int:
        """How many ways acronyms are split. The stage "names" has a blob for each, so no table need be made to tell."""
        return len(self.workspace.sizes(self.file("names")))

    @property
    def vocabulary_parts(self) -> int:
        return math.ceil(self.parts / 4)

    @property
    def mining_parts(self) -> int:
        """How many ways the mined names of syllabic languages are split."""
        return 2 * self.vocabulary_parts

    @property
    def pairing_tasks(self) -> int:
        """One for each of those parts, then those for the user's names."""
        return self.mining_parts + math.ceil(len(self.settings.names) / NAMES_PER_TASK)

    @property
    def min_form_count(self) -> int:
        return 1 if self.words < 4_000_000 else 2 + self.words // 200_000_000

    @property
    def min_acronym_count(self) -> int:
        return 1 if self.words < 500_000 else 2 if self.words < 8_000_000 else 3 + self.words // 100_000_000

    @property
    def min_phrase_count(self) -> int:
        """Rarer phrases are proposed only from the documents that use the acronym."""
        return bisect.bisect([500_000, 4_000_000, 8_000_000], self.words) + 1 + self.words // 50_000_000
