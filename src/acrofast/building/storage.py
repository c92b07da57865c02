"""The two places where a work folder can be: a disk, or whatever fsspec can reach."""

import contextlib
import os
from collections.abc import Iterable, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from acrofast.formats.files import remote

Blob = NDArray[np.uint8]
Range = tuple[str, int, int]
"""A file's name, an offset and a size. Reading one gives less where the file ends."""

UNFINISHED = ".part"


class LocalFolder(Struct, frozen=True):
    root: str

    def names(self) -> list[str]:
        return os.listdir(self.root)

    def read(self, ranges: Sequence[Range]) -> list[Blob]:
        blobs = []
        for name, offset, size in ranges:
            blob, filled = np.empty(size, np.uint8), 0
            with open(os.path.join(self.root, name), "rb", buffering=0) as file:
                file.seek(offset)
                while filled < size and (count := file.readinto(blob.data[filled:])):
                    filled += count
            blobs.append(blob[:filled])
        return blobs

    def write(self, name: str, chunks: Iterable[memoryview]) -> None:
        path = os.path.join(self.root, name)
        unfinished = f"{path}.{os.urandom(4).hex()}{UNFINISHED}"
        try:
            with open(unfinished, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.writelines(chunks)
            os.replace(unfinished, path)
        except BaseException:
            with contextlib.suppress(OSError):
                os.unlink(unfinished)
            raise

    def remove(self, names: Sequence[str]) -> None:
        for name in names:
            with contextlib.suppress(FileNotFoundError):
                os.unlink(os.path.join(self.root, name))


class RemoteFolder(Struct, frozen=True):
    root: str

    def names(self) -> list[str]:
        filesystem, folder = remote(self.root)
        filesystem.invalidate_cache(folder)
        return [path.rpartition("/")[2] for path in filesystem.find(folder)]

    def read(self, ranges: Sequence[Range]) -> list[Blob]:
        filesystem, folder = remote(self.root)
        # Some stores take a request for no bytes as one for all of them.
        wanted = [(f"{folder}/{name}", offset, offset + size) for name, offset, size in ranges if size]
        answers = iter(filesystem.cat_ranges(*map(list, zip(*wanted, strict=True))) if wanted else ())
        blobs = []
        for _, _, size in ranges:
            answer = next(answers) if size else b""
            if isinstance(answer, Exception):
                raise answer
            # The copy is aligned, as the engine needs.
            blobs.append(np.frombuffer(answer, np.uint8).copy())
        return blobs

    def write(self, name: str, chunks: Iterable[memoryview]) -> None:
        """In place, since an object store shows a file only once it is closed, and renames by copying."""
        filesystem, folder = remote(self.root)
        with filesystem.open(f"{folder}/{name}", "wb") as file:
            for chunk in chunks:
                file.write(chunk)

    def remove(self, names: Sequence[str]) -> None:
        filesystem, folder = remote(self.root)
        if present := sorted(set(names).intersection(self.names())):
            filesystem.rm([f"{folder}/{name}" for name in present])
