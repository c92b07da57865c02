"""Hashes of what, beside the corpus and the options, the files of a work folder depend on."""

import functools
import hashlib
from pathlib import Path

import msgspec

from acrofast import __version__, _engine, weights


def digest(*values: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(values)).hexdigest()[:24]


def release_digest() -> str:
    """Of the version and all the shipped weights: what the machines of one build must have in common."""
    return digest(__version__, _weights("*.npz"))


def tokenizer_digest() -> str:
    """Of what makes a shard. The engine lays its blobs out as it likes, so any other binary makes them anew."""
    return digest(__version__, _file(Path(_engine.__file__)), _weights("definitions*.npz"), _weights("formation*.npz"))


def _weights(pattern: str) -> list[bytes]:
    return [_file(path) for path in sorted(weights.FOLDER.glob(pattern))]


@functools.cache
def _file(path: Path) -> bytes:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
