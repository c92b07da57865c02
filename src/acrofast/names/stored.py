"""What a dictionary keeps for abbreviating: its corpus's word counts, and the acronyms of the names it was given."""

import zlib
from collections import defaultdict
from collections.abc import Iterable

import msgspec
import numpy as np
from numpy.typing import NDArray

from acrofast._engine.names import Frequencies
from acrofast.store.container import Blocks

Ranking = list[tuple[str, float, bool]]
"""Acronyms, best first, each with its probability and whether the corpus uses it."""

_NAMES_PER_BLOCK = 256


def frequency_blocks(keys: NDArray[np.uint32], levels: NDArray[np.uint8]) -> dict[str, bytes]:
    return {"frequencies/keys": keys.astype("<u4").tobytes(), "frequencies/levels": levels.tobytes()}


def read_frequencies(blocks: Blocks) -> Frequencies | None:
    if "frequencies/keys" not in blocks:
        return None
    try:
        keys, levels = blocks["frequencies/keys"], blocks["frequencies/levels"]
        return Frequencies(np.frombuffer(keys, "<u4"), np.frombuffer(levels, np.uint8))
    except ValueError:
        raise blocks.damaged("its word counts cannot be read") from None


def ranking_blocks(rankings: Iterable[tuple[str, Ranking]]) -> dict[str, bytes]:
    """Rankings by sense key, spread by a hash over blocks that are quick to decode."""
    listed = dict(rankings)
    count = -(-len(listed) // _NAMES_PER_BLOCK)
    spread: defaultdict[int, dict[str, Ranking]] = defaultdict(dict)
    for key, ranking in listed.items():
        spread[_block_of(key, count)][key] = ranking
    return {f"names/{number}": msgspec.msgpack.encode(spread[number]) for number in range(count)}


class Rankings:
    def __init__(self, blocks: Blocks) -> None:
        self._blocks = blocks
        self._count = sum(name.startswith("names/") for name in blocks.names())
        self._decoded: dict[int, dict[str, Ranking]] = {}

    def get(self, key: str) -> Ranking | None:
        if not self._count:
            return None
        number = _block_of(key, self._count)
        if number not in self._decoded:
            self._decoded[number] = self._blocks.decode(f"names/{number}", dict[str, Ranking])
        return self._decoded[number].get(key)


def _block_of(key: str, count: int) -> int:
    return zlib.crc32(key.encode(errors="replace")) % count
