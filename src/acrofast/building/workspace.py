"""The work folder: files of blobs that one stage writes and the next reads."""

import errno
import os
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from msgspec import Struct, field
from numpy.typing import NDArray

from acrofast.building.storage import UNFINISHED, Blob, LocalFolder, Range, RemoteFolder
from acrofast.errors import ResourceError

__all__ = ["Blob", "DiskFullError", "Workspace", "as_blob"]

_OFFSET = np.dtype("<u8")
_OUR_FILE = re.compile(r"(shard-)?[0-9a-f]{24}\b.*")


class DiskFullError(ResourceError):
    """The work folder can take no more."""


def as_blob(data: bytes | NDArray[Any]) -> Blob:
    return np.frombuffer(data, np.uint8) if isinstance(data, bytes) else data.reshape(-1).view(np.uint8)


class Workspace(Struct, frozen=True):
    """A file is the offset of each of its blobs and of its own end, then the blobs.

    Its name is a hash of all that it depends on, so a task may run twice, and any whole file of that name is right.
    """

    folder: LocalFolder | RemoteFolder
    build: str = field(default_factory=lambda: os.urandom(12).hex())
    """Tells this build from every other, in the same folder too."""

    @property
    def root(self) -> str:
        return self.folder.root

    def exists(self, name: str) -> bool:
        """Whether the file is there and whole."""
        try:
            self._read([(name, int(self._offsets(name)[-1]) - 1, 1)])
        except ResourceError:
            return False
        return True

    def write(self, name: str, blobs: Sequence[Blob]) -> None:
        offsets = np.cumsum([_OFFSET.itemsize * (len(blobs) + 1), *(blob.size for blob in blobs)], dtype=_OFFSET)
        try:
            self.folder.write(name, [blob.data for blob in (as_blob(offsets), *blobs)])
        except OSError as error:
            is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            kind = DiskFullError if is_full else ResourceError
            raise kind(f"{self.root}: cannot be written: {error.strerror or error}") from error

    def read(self, name: str, index: int = 0) -> Blob:
        return self.collect([name], index)[0]

    def collect(self, names: Iterable[str], index: int = 0, count: int = 1) -> list[Blob]:
        """The same blob of many files; or `count` consecutive blobs of each, joined."""
        names = list(names)
        tables = self._read([(name, _OFFSET.itemsize * index, _OFFSET.itemsize * (count + 1)) for name in names])
        spans = (table.view(_OFFSET).tolist() for table in tables)
        return self._read([(name, span[0], span[-1] - span[0]) for name, span in zip(names, spans, strict=True)])

    def sizes(self, name: str) -> NDArray[np.int64]:
        """Of each blob of a file, in bytes."""
        return np.diff(self._offsets(name)).astype(np.int64)

    def remove(self, names: Iterable[str]) -> None:
        self.folder.remove(list(names))

    def sweep(self, is_wanted: Callable[[str], bool] = lambda name: True) -> None:
        """Removes the files of ours that are half-written or not wanted. No task may be running."""
        ours = filter(_OUR_FILE.fullmatch, self.folder.names())
        self.remove(name for name in ours if name.endswith(UNFINISHED) or not is_wanted(name))

    def _offsets(self, name: str) -> NDArray[np.uint64]:
        size = int(self._read([(name, 0, _OFFSET.itemsize)])[0].view(_OFFSET)[0])
        if not 0 < size < 1 << 30 or size % _OFFSET.itemsize:
            raise self._lost("is damaged")
        return self._read([(name, 0, size)])[0].view(_OFFSET)

    def _read(self, ranges: Sequence[Range]) -> list[Blob]:
        try:
            blobs = self.folder.read(ranges)
        except FileNotFoundError:
            raise self._lost("has gone") from None
        except OSError as error:
            raise ResourceError(f"{self.root}: cannot be read: {error.strerror or error}") from error
        if any(blob.size < size for blob, (_, _, size) in zip(blobs, ranges, strict=True)):
            raise self._lost("is cut short")
        return blobs

    def _lost(self, cause: str) -> ResourceError:
        return ResourceError(f"{self.root}: a scratch file {cause}; build again, with nothing else using the folder")
