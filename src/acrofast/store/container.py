"""Named, checksummed blocks in one file. docs/file-format.md describes the layout."""

import mmap
import os
import struct
import zlib
from typing import IO, TypeVar

import msgspec

from acrofast.errors import DictionaryError

MAGIC = b"\x89ACRO\r\n\x1a"
VERSION = 1
_ALIGNMENT = 64
_COPIED_BYTES = 1 << 22
# Magic, version, the table's checksum, its offset and the file's size; then the checksum of all that.
_HEADER = struct.Struct("<8sIIQQ")
_HEADER_SIZE = _HEADER.size + 4

_Table = dict[str, tuple[int, int, int]]
T = TypeVar("T")


class BlockWriter:
    """Writes blocks to a seekable file, one after another."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._table: _Table = {}
        file.write(bytes(_HEADER_SIZE))

    def add(self, name: str, data: bytes | bytearray | memoryview) -> None:
        """Start a block, or go on with the one that was started last."""
        if name not in self._table:
            self._file.write(bytes(-self._file.tell() % _ALIGNMENT))
            self._table[name] = (self._file.tell(), 0, 0)
        offset, size, checksum = self._table[name]
        self._table[name] = (offset, size + self._file.write(data), zlib.crc32(data, checksum))

    def finish(self) -> None:
        table, offset = msgspec.msgpack.encode(self._table), self._file.tell()
        self._file.write(table)
        header = _HEADER.pack(MAGIC, VERSION, zlib.crc32(table), offset, offset + len(table))
        self._file.seek(0)
        self._file.write(header + zlib.crc32(header).to_bytes(4, "little"))
        self._file.flush()


class Blocks:
    """A file's blocks. The header is checked at once, and each block when it is first used."""

    def __init__(self, data: bytes | mmap.mmap, name: str) -> None:
        self.data = memoryview(data)
        self.name = name
        self._checked: set[str] = set()
        self._header = bytes(self.data[:_HEADER_SIZE])
        self._table = self._read_table()

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> "Blocks":
        name = os.fsdecode(path)
        try:
            with open(path, "rb") as file:
                return cls.map(file, name)
        except OSError as error:
            raise DictionaryError(f"{name}: cannot be opened: {error.strerror}") from None

    @classmethod
    def map(cls, file: IO[bytes], name: str) -> "Blocks":
        # A pipe reports no size, and an empty file cannot be mapped.
        size = os.fstat(file.fileno()).st_size
        return cls(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if size else file.read(), name)

    def __contains__(self, block: str) -> bool:
        return block in self._table

    def __getitem__(self, block: str) -> memoryview:
        self.check_unchanged()
        if block not in self._table:
            raise self.damaged(f"it has no block {block!r}")
        offset, size, checksum = self._table[block]
        data = self.data[offset : offset + size]
        if block not in self._checked:
            if len(data) != size or zlib.crc32(data) != checksum:
                raise self.damaged(f"block {block!r} fails its checksum")
            self._checked.add(block)
        return data

    def check_unchanged(self) -> None:
        """A program such as cp writes into the old file, under the mapping. Reading on could crash, or mix the two."""
        file = self.data.obj
        if isinstance(file, mmap.mmap) and (file.size() != len(file) or file[:_HEADER_SIZE] != self._header):
            raise DictionaryError(f"{self.name}: was overwritten while it was open: load it again")

    def write_to(self, file: IO[bytes]) -> None:
        """Copies all the bytes. The pages of a mapped file are let go on the way, so they never fill memory."""
        for start in range(0, len(self.data), _COPIED_BYTES):
            self.check_unchanged()
            size = file.write(self.data[start : start + _COPIED_BYTES])
            if isinstance(self.data.obj, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
                self.data.obj.madvise(mmap.MADV_DONTNEED, start, size)

    def names(self) -> list[str]:
        return list(self._table)

    def decode(self, block: str, kind: type[T]) -> T:
        try:
            return msgspec.msgpack.decode(self[block], type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise self.damaged(f"block {block!r} cannot be read") from None

    def damaged(self, cause: str) -> DictionaryError:
        return DictionaryError(f"{self.name}: is damaged: {cause}; restore it or build it again")

    def _read_table(self) -> _Table:
        data = self.data
        wrong_bytes = sum(a != b for a, b in zip(data[: len(MAGIC)], MAGIC, strict=False))
        if not data or wrong_bytes > (1 if len(data) >= _HEADER_SIZE else 0):
            raise DictionaryError(f"{self.name}: is not an acrofast dictionary{'' if data else ': it is empty'}")
        if len(data) < _HEADER_SIZE:
            raise DictionaryError(f"{self.name}: is truncated: it ends inside its header; copy or build it again")
        _, version, checksum, offset, size = _HEADER.unpack_from(data)
        if zlib.crc32(data[: _HEADER.size]) != int.from_bytes(data[_HEADER.size : _HEADER_SIZE], "little"):
            raise self.damaged("its header fails its checksum")
        if version > VERSION:
            raise DictionaryError(f"{self.name}: has format {version}, from a newer acrofast: upgrade to open it")
        if len(data) < size:
            raise DictionaryError(f"{self.name}: is truncated: it has {len(data):,} of {size:,} bytes; copy it again")
        if len(data) > size or zlib.crc32(data[offset:]) != checksum:
            raise self.damaged("its table of blocks fails its checksum")
        try:
            return msgspec.msgpack.decode(data[offset:], type=_Table)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise self.damaged("its table of blocks cannot be read") from None
