"""The work folder: files of blobs that one stage writes and the next reads."""

import contextlib
import errno
import os
import struct
from collections.abc import Iterable, Sequence
from typing import IO, Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from acrofast.errors import ResourceError

Blob = NDArray[np.uint8]

_SPAN = struct.Struct("<QQ")


def as_blob(data: bytes | NDArray[Any]) -> Blob:
    return np.frombuffer(data, np.uint8) if isinstance(data, bytes) else data.reshape(-1).view(np.uint8)


class Workspace(Struct, frozen=True):
    """A file is a table of its blobs' offsets and sizes, then the blobs. It appears only once it is whole."""

    root: str

    def exists(self, name: str) -> bool:
        return os.path.exists(self._path(name))

    def write(self, name: str, blobs: Sequence[Blob]) -> None:
        table, offset = [], _SPAN.size * len(blobs)
        for blob in blobs:
            table.append(_SPAN.pack(offset, blob.size))
            offset += blob.size
        unfinished = self._path(f"{name}.{os.urandom(4).hex()}.part")
        try:
            with open(unfinished, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.writelines([b"".join(table), *(blob.data for blob in blobs)])
            os.replace(unfinished, self._path(name))
        except OSError as error:
            with contextlib.suppress(OSError):
                os.unlink(unfinished)
            advice = ": a build needs about six times its text; free that or use --work-dir"
            is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            raise ResourceError(f"{self.root}: cannot be written: {error.strerror}{advice * is_full}") from error

    def read(self, name: str, index: int = 0) -> Blob:
        with self._open(name) as file:
            file.seek(_SPAN.size * index)
            offset, size = _SPAN.unpack(file.read(_SPAN.size))
            blob = np.empty(size, np.uint8)
            file.seek(offset)
            if file.readinto(blob.data) != size:  # type: ignore[attr-defined]
                raise ResourceError(f"{self._path(name)}: is cut short; remove the work folder and build again")
            return blob

    def collect(self, names: Iterable[str], index: int = 0) -> list[Blob]:
        """The same blob of many files."""
        return [self.read(name, index) for name in names]

    def remove(self, names: Iterable[str]) -> None:
        for name in names:
            with contextlib.suppress(FileNotFoundError):
                os.unlink(self._path(name))

    def _open(self, name: str) -> IO[bytes]:
        return open(self._path(name), "rb", buffering=0)

    def _path(self, name: str) -> str:
        return os.path.join(self.root, name)
