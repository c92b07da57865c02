"""Hands texts to the native resolver."""

import numpy as np

from acrofast import weights
from acrofast._engine.rank import Forest
from acrofast._engine.resolve import Resolver
from acrofast.results import Alternative, Mention
from acrofast.store.reading import RESOLVER_BLOCKS, Store


class Expander:
    def __init__(self, store: Store, forest: Forest | None = None) -> None:
        """`forest` stands in for the shipped context weights, when they are being trained."""
        self._blocks = store.blocks
        tables = [np.frombuffer(store.blocks[name], np.uint8) for name in RESOLVER_BLOCKS]
        forest, rejected = forest or weights.forest("context", "fit"), store.rejected_pairs()
        try:
            self.resolver = Resolver(store.toolkit.definitions, forest, tables, rejected, Mention, Alternative)
        except ValueError as error:
            raise store.blocks.damaged(str(error)) from None

    def expand(self, texts: list[str], min_score: float) -> list[list[Mention]]:
        self._blocks.check_unchanged()
        return self.resolver.expand(texts, min_score)
