"""Hands texts to the native resolver."""

from collections.abc import Iterable, Iterator

import numpy as np

from acrofast import weights
from acrofast._engine.rank import Forest
from acrofast._engine.resolve import Resolver
from acrofast.errors import InputError
from acrofast.parallel import threaded_map
from acrofast.results import Alternative, Mention
from acrofast.store.reading import RESOLVER_BLOCKS, Store

_BATCH_CHARACTERS, _BATCH_TEXTS = 1 << 18, 512


class Expander:
    def __init__(self, store: Store, forest: Forest | None = None) -> None:
        """`forest` stands in for the shipped context weights, when they are being trained."""
        tables = [np.frombuffer(store.blocks[name], np.uint8) for name in RESOLVER_BLOCKS]
        definitions = store.toolkit.definitions
        forest = forest or weights.forest(weights.load("context"), "fit")
        try:
            self.resolver = Resolver(definitions, forest, tables, Mention, Alternative)
        except ValueError as error:
            raise store.blocks.damaged(str(error)) from None

    def expand(self, texts: list[str], min_score: float) -> list[list[Mention]]:
        try:
            return self.resolver.expand(texts, min_score)
        except ValueError as error:
            raise InputError(str(error)) from None

    def expand_many(self, texts: Iterable[str], min_score: float, threads: int | None) -> Iterator[list[Mention]]:
        for results in threaded_map(lambda batch: self.expand(batch, min_score), batched(texts), threads):
            yield from results


def batched(texts: Iterable[str]) -> Iterator[list[str]]:
    """Lists that are worth releasing the GIL for."""
    batch: list[str] = []
    size = 0
    for text in texts:
        if not isinstance(text, str):
            raise TypeError(f"expected a str, not {type(text).__name__}")
        batch.append(text)
        size += len(text)
        if size >= _BATCH_CHARACTERS or len(batch) >= _BATCH_TEXTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
