"""A corpus as a stream of pieces: the unit of work for threads, Dask workers and resumed builds."""

import functools
import hashlib
import itertools
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct, structs

from acrofast.base.arguments import Path, check_column
from acrofast.errors import InputError
from acrofast.formats.batch import Batch, ReadOptions
from acrofast.formats.discovery import Discovery, checked_input
from acrofast.formats.files import STDIN, InputFile
from acrofast.formats.parts import Documents, Part, Stream, is_stream, split
from acrofast.formats.records import collect, object_rows

__all__ = ["PIECE_BYTES", "Batch", "Corpus", "Piece", "ReadOptions"]

PIECE_BYTES = 8 << 20
_FILES_PER_PIECE = 4096


class Piece(Struct, frozen=True):
    """About PIECE_BYTES of consecutive input. It pickles, and any thread or process can read it."""

    parts: tuple[Part, ...]
    options: ReadOptions
    size: int
    """Bytes of input, after decompression."""

    def opened(self) -> Iterator["Piece"]:
        """Itself; or, if it has streams that were left whole, the pieces that they turn out to hold."""
        if not any(isinstance(part, Stream) for part in self.parts):
            return iter([self])
        parts = (_split(part.file, self.options) if isinstance(part, Stream) else [part] for part in self.parts)
        return _pieces(itertools.chain.from_iterable(parts), self.options)

    def read(self) -> Batch:
        batch = Batch.empty(self.options)
        for part in self.parts:
            try:
                batch.extend(part.read(self.options))
            except InputError as error:
                batch.refuse(str(error), self.options)
        return batch

    def fingerprint(self) -> str:
        """A hash of the content and of the options that bear on it."""
        digest = hashlib.sha256(repr(structs.replace(self.options, exclude=())).encode())
        for part in self.parts:
            try:
                content = part.content(self.options)
            except InputError as error:
                content = ascii(error).encode()  # `read` reports it.
            digest.update(ascii((part.name, len(content))).encode())
            digest.update(content)
        return digest.hexdigest()[:32]


class Corpus:
    """Files, folders, globs, URLs and `-`; or, through `from_texts`, documents that are already in Python."""

    def __init__(self, inputs: Path | Iterable[Path], options: ReadOptions) -> None:
        is_one = isinstance(inputs, str | bytes | os.PathLike | Mapping) or not isinstance(inputs, Iterable)
        listed: Any = [inputs] if is_one else inputs
        self._inputs = list(dict.fromkeys(checked_input(given, place) for place, given in enumerate(listed, 1)))
        self._options = options
        self._texts: Iterable[object] | None = None
        self._discovery = Discovery(self._inputs, options)

    @classmethod
    def from_texts(cls, texts: Iterable[Any], options: ReadOptions) -> "Corpus":
        """Strings or mappings, from any iterable. It is read once, as the pieces are taken."""
        if isinstance(texts, str | bytes | os.PathLike | Mapping) or not isinstance(texts, Iterable):
            raise InputError(f"texts= takes many documents, not one {type(texts).__name__}: put it in a list")
        check_column(texts, "texts=")
        corpus = cls((), options)
        corpus._texts = texts
        return corpus

    @classmethod
    def of(cls, inputs: Path | Iterable[Path] | None, texts: Iterable[Any] | None, options: ReadOptions) -> "Corpus":
        """From whichever of the two the user gave."""
        if inputs is not None and texts is None:
            return cls(inputs, options)
        if texts is not None and inputs is None:
            return cls.from_texts(texts, options)
        raise InputError("give paths or texts=, and not both")

    def pieces(self, *, leave_streams: bool = False) -> Iterator[Piece]:
        """The pieces in input order, made as they are asked for.

        With `leave_streams`, a file that can be cut only by reading it is left to whoever calls `Piece.opened`.
        """
        return _pieces(self._parts(leave_streams), self._options)

    @functools.cached_property
    def total_bytes(self) -> int | None:
        """About the sum of the pieces' sizes; None where only reading would tell."""
        if self._texts is not None:
            return None
        total = 0
        for file in self._files():
            if file.size is None or file.compression or file.ending == ".parquet":
                return None
            total += file.size
        return total

    def notes(self) -> list[str]:
        """What `pieces` left out, such as `61% of bytes skipped: .pdf`."""
        return self._discovery.notes()

    def contains(self, path: Path) -> bool:
        """Whether `path` is, under any name, a file that the user named or that would be read."""
        if not os.path.isfile(path):
            return False
        target = os.stat(path)

        def is_target(name: str) -> bool:
            try:
                other = os.fstat(sys.stdin.fileno()) if name == STDIN else os.stat(name.removeprefix("file://"))
            except (OSError, ValueError):
                return False
            return os.path.samestat(target, other)

        same_size = (file.location for file in self._files() if file.size == target.st_size)
        return any(map(is_target, self._inputs)) or any(map(is_target, same_size))

    def _files(self) -> Iterator[InputFile]:
        return (file for file in Discovery(self._inputs, self._options) if isinstance(file, InputFile))

    def _parts(self, leave_streams: bool) -> Iterator[Part]:
        options = self._options
        if self._texts is not None:
            for batch, size in collect(object_rows(self._texts, options), options, PIECE_BYTES):
                yield Documents("texts", batch, size)
        self._discovery = Discovery(self._inputs, options)
        for file in self._discovery:
            if leave_streams and isinstance(file, InputFile) and is_stream(file, options):
                yield Stream(file)
            else:
                yield from _split(file, options)


def _split(file: InputFile | InputError, options: ReadOptions) -> Iterator[Part]:
    try:
        if isinstance(file, InputError):
            raise file
        yield from split(file, options, PIECE_BYTES)
    except InputError as error:
        skipped = Batch.empty(options)
        skipped.refuse(str(error), options)
        yield Documents("", skipped, 0)


def _pieces(parts: Iterable[Part], options: ReadOptions) -> Iterator[Piece]:
    for group in _grouped(parts, PIECE_BYTES):
        yield Piece(tuple(group), options, sum(part.size for part in group))


def _grouped(parts: Iterable[Part], target: int) -> Iterator[list[Part]]:
    """Groups small parts. A group ends at a file whose name hashes low, so adding a file changes few groups."""
    group: list[Part] = []
    weight = 0
    for part in parts:
        if part.size >= target and group:
            yield group
            group, weight = [], 0
        own_weight = part.size + target // _FILES_PER_PIECE + 1
        group.append(part)
        weight += own_weight
        draw = int.from_bytes(hashlib.blake2s(os.fsencode(part.name), digest_size=4).digest()) / 2**32
        if weight >= 2 * target or (weight >= target / 2 and draw < own_weight / (target / 2)):
            yield group
            group, weight = [], 0
    if group:
        yield group
