"""What the module of a method provides. The default one is pipeline.py, and the published ones are in papers/."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from acrofast.building.job import Settings
from acrofast.building.reading import Read
from acrofast.building.runner import Runner
from acrofast.store.container import Blocks


class Built(Struct, frozen=True):
    blocks: Blocks
    notes: Sequence[str] = ()
    """What the method skipped."""


class Method(Protocol):
    def check(self, settings: Settings, *, has_corpus: bool) -> None:
        """Refuses a build before the corpus is read."""

    def finish(self, read: Read, runner: Runner) -> Built:
        """Makes the dictionary from the shards."""
