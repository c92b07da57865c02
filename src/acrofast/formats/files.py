"""One input file, local or remote: what its name says of it, and its bytes."""

import contextlib
import importlib
import io
import lzma
import os
import re
import sys
import zlib
from collections.abc import Iterator
from typing import IO, Any, cast

from msgspec import Struct

from acrofast.base.extras import require
from acrofast.errors import InputError, MissingExtraError
from acrofast.formats.batch import Format

STDIN = "-"
# Text shrinks about 5 times and logs about 50, so a file that is past both of these is a compression bomb.
MAX_EXPANSION = 200
EXPANSION_GRACE_BYTES = 256 << 20

_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
_DECOMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".zst": _ZSTD, ".zstd": _ZSTD}
_ENDINGS: dict[Format, str] = {
    "text": ".txt .text .md .markdown .rst",
    "html": ".html .htm .xhtml",
    "jsonl": ".jsonl .ndjson",
    "csv": ".csv",
    "tsv": ".tsv",
    "parquet": ".parquet",
}
FORMAT_OF_ENDING = {ending: format for format, endings in _ENDINGS.items() for ending in endings.split()}
_URL = re.compile(r"[a-z][a-z0-9+]+://")


class InputFile(Struct, frozen=True, gc=False):
    """A file of the corpus. It pickles, so that a worker can open it."""

    name: str
    """As the user would write it: for ids and messages."""
    location: str
    """An absolute path or a URL, which holds in any working directory."""
    size: int | None
    """None for a pipe, which can be read only once."""
    modified: int = 0

    @property
    def compression(self) -> str:
        ending = os.path.splitext(self.name)[1].lower()
        return ending if ending in _DECOMPRESSORS else ""

    @property
    def ending(self) -> str:
        """The ending under any compression: `.jsonl` for `a.JSONL.gz`."""
        return os.path.splitext(self.name.lower().removesuffix(self.compression))[1]

    @property
    def seekable(self) -> bool:
        return self.size is not None and not self.compression

    @contextlib.contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The decompressed bytes. A failure to read them is an InputError."""
        try:
            with self._open_stored() as stored:
                yield io.BufferedReader(_Decompressed(stored, self)) if self.compression else stored
        except OSError as error:
            raise InputError(f"{self.name}: cannot be read: {error.strerror or type(error).__name__}") from error

    def read(self, start: int, stop: int) -> bytes:
        with self.open() as stream:
            if start:
                stream.seek(start)
            return stream.read(stop - start)

    def _open_stored(self) -> IO[bytes]:
        if self.location == STDIN:
            return io.BufferedReader(_StandardInput())
        if is_url(self.location):
            filesystem, path = remote(self.location)
            stream = filesystem.open(path, "rb", block_size=1 << 16)
            # fsspec's memory files are shared by all who open them, position included.
            return io.BytesIO(stream.getvalue()) if isinstance(stream, io.BytesIO) else cast(IO[bytes], stream)
        return open(self.location, "rb")


def refuse_bomb(name: str, produced: int, stored: int, remedy: str) -> None:
    if produced > max(EXPANSION_GRACE_BYTES, MAX_EXPANSION * stored):
        raise InputError(f"{name}: expands over {MAX_EXPANSION} times: if it is real text, {remedy}")


def is_url(name: str) -> bool:
    return _URL.match(name) is not None


def remote(url: str) -> tuple[Any, str]:
    """The fsspec file system of a URL, and the path within it."""
    fsspec = require("fsspec", extra="dask", purpose="reading a URL")
    try:
        filesystem, path = fsspec.url_to_fs(url)
    except ImportError as error:
        raise MissingExtraError(f"{url}: {error}") from error
    except ValueError as error:
        raise InputError(f"{url}: {error}") from error
    return filesystem, path


class _StandardInput(io.RawIOBase):
    """Closing it leaves the process's own stream open."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return cast(io.BufferedIOBase, sys.stdin.buffer).readinto1(buffer)


class _Decompressed(io.RawIOBase):
    """Decompresses a file, and refuses one that is damaged or a bomb."""

    def __init__(self, stored: IO[bytes], file: InputFile) -> None:
        library = importlib.import_module(_DECOMPRESSORS[file.compression])
        self._damage = (EOFError, OSError, zlib.error, lzma.LZMAError, getattr(library, "ZstdError", EOFError))
        self._stored = stored
        self._stream = library.open(stored, "rb")
        self._file = file
        self._produced = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        name = self._file.name
        try:
            count: int = self._stream.readinto(memoryview(buffer)[: 1 << 20])
        except self._damage:
            raise InputError(f"{name}: is damaged, cut short or not a {self._file.compression} file") from None
        self._produced += count
        if self._stored.seekable():
            refuse_bomb(name, self._produced, self._stored.tell(), "decompress it first")
        return count
