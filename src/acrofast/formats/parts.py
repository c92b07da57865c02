"""Cuts a file into parts that can be read independently, in any process."""

import contextlib
import functools
import io
import math
import pickle
import re
import threading
from collections.abc import Iterator
from typing import IO, Protocol

from msgspec import Struct, structs

from acrofast.errors import InputError
from acrofast.formats import batch as limits
from acrofast.formats.batch import TOO_LONG, Batch, Format, ReadOptions, undecodable
from acrofast.formats.documents import FirstLine, read_document, read_json_lines, read_lines
from acrofast.formats.files import FORMAT_OF_ENDING, InputFile
from acrofast.formats.parquet import open_parquet, parquet_columns, parquet_rows
from acrofast.formats.records import collect
from acrofast.formats.tables import table_rows

_SCAN_BYTES = 1 << 16
_CHECKPOINT_BYTES = 1 << 22
_USUAL_COMPRESSION = 4


class Part(Protocol):
    """Some consecutive documents of one input."""

    @property
    def name(self) -> str: ...

    @property
    def size(self) -> int: ...

    def read(self, options: ReadOptions) -> Batch: ...

    def content(self, options: ReadOptions) -> bytes:
        """Bytes that differ whenever the documents do."""
        ...


class FileRange(Struct, frozen=True, gc=False):
    """A whole file, or whole lines of one, which the worker reads itself."""

    file: InputFile
    format: Format
    start: int
    size: int

    @property
    def name(self) -> str:
        return self.file.name

    def read(self, options: ReadOptions) -> Batch:
        return _parse(self.content(options), self.name, self.format, lambda: _line_at(self.file, self.start), options)

    def content(self, options: ReadOptions) -> bytes:
        data = self.file.read(self.start, self.start + self.size)
        if len(data) < self.size:
            raise InputError(f"{self.name}: became shorter while it was being read")
        return data


class StreamBytes(Struct, frozen=True, gc=False):
    """A whole stream, or whole lines of one, which only the driver can read."""

    name: str
    format: Format
    data: bytes
    first_line: int = 1
    recoded: bool = False
    """The driver has turned it into UTF-8."""

    @property
    def size(self) -> int:
        return len(self.data)

    def read(self, options: ReadOptions) -> Batch:
        options = structs.replace(options, encoding="utf-8") if self.recoded else options
        return _parse(self.data, self.name, self.format, lambda: self.first_line, options)

    def content(self, options: ReadOptions) -> bytes:
        return self.data


class Documents(Struct, frozen=True):
    """Documents that the driver already holds."""

    name: str
    batch: Batch
    size: int

    def read(self, options: ReadOptions) -> Batch:
        return self.batch

    def content(self, options: ReadOptions) -> bytes:
        return _serialised(self.batch)


class RowGroups(Struct, frozen=True):
    """Row groups of a Parquet file, which the worker reads itself."""

    file: InputFile
    indices: range
    first_row: int
    size: int

    @property
    def name(self) -> str:
        return self.file.name

    def read(self, options: ReadOptions) -> Batch:
        with open_parquet(self.file) as table:
            rows = parquet_rows(table, self.file, self.indices, self.first_row, options)
            return next((batch for batch, _ in collect(rows, options, math.inf)), Batch.empty(options))

    def content(self, options: ReadOptions) -> bytes:
        return _serialised(self.read(options))


class Stream(Struct, frozen=True, gc=False):
    """A whole file that is yet to be split, by the worker that will read it."""

    file: InputFile

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def size(self) -> int:
        return (self.file.size or 0) * (_USUAL_COMPRESSION if self.file.compression else 1)

    def read(self, options: ReadOptions) -> Batch:
        batch = Batch.empty(options)
        for part in split(self.file, options, _CHECKPOINT_BYTES):
            batch.extend(part.read(options))
        return batch

    def content(self, options: ReadOptions) -> bytes:
        return _serialised(self.read(options))


def is_stream(file: InputFile, options: ReadOptions) -> bool:
    """Whether `split` has to read all of a file that any process could open."""
    is_table = (options.format or FORMAT_OF_ENDING.get(file.ending)) in ("csv", "tsv")
    return file.size is not None and (is_table or not file.seekable or _is_wide(options.codec))


def split(file: InputFile, options: ReadOptions, part_bytes: int) -> Iterator[Part]:
    """The parts of a file, in order. None is much over `part_bytes`, unless one document is."""
    format = options.format or FORMAT_OF_ENDING.get(file.ending)
    if format == "parquet":
        yield from _split_parquet(file, options, part_bytes)
    elif format in ("csv", "tsv"):
        rows = table_rows(file, options, tabs=format == "tsv")
        yield from (Documents(file.name, batch, size) for batch, size in collect(rows, options, part_bytes))
    elif file.seekable and not _is_wide(options.codec):
        if format is None and file.ending == ".json":
            format = _json_or_text(file.read(0, _SCAN_BYTES), options)
        yield from _split_file(file, format or "text", options, part_bytes)
    else:
        with file.open() as stream:
            head = b""
            if format is None and (file.size is None or file.ending == ".json") and not _is_wide(options.codec):
                head = stream.readline(_SCAN_BYTES)
                format = _json_or_text(head, options)
            yield from _split_stream(head, stream, file.name, format or "text", options, part_bytes)


def _json_or_text(head: bytes, options: ReadOptions) -> Format:
    """A pipe has no ending to go by, and JSON Lines files are often called `.json`."""
    text = head.decode(options.codec, "replace").removeprefix("\ufeff")
    # An array of records is sent the same way, to be refused with advice rather than read as prose.
    records = re.match(r"\{.*|\[\s*\{[^}]*", text)
    return "jsonl" if records and f'"{options.text_field}"' in records[0] else "text"


@functools.cache
def _is_wide(codec: str) -> bool:
    """Whether a line's end cannot be found in the raw bytes, as in UTF-16."""
    return "\n".encode(codec) != b"\n"


def _has_lines(format: Format, options: ReadOptions) -> bool:
    return format == "jsonl" or (format == "text" and options.lines)


def _parse(data: bytes, name: str, format: Format, first_line: FirstLine, options: ReadOptions) -> Batch:
    if not _has_lines(format, options):
        return read_document(data, name, options, html=format == "html")
    return (read_json_lines if format == "jsonl" else read_lines)(data, name, first_line, options)


def _split_file(file: InputFile, format: Format, options: ReadOptions, part_bytes: int) -> Iterator[Part]:
    size = file.size or 0
    if size <= part_bytes or not _has_lines(format, options):
        if size > limits.MAX_DOCUMENT_BYTES:
            raise InputError(f"{file.name}: {TOO_LONG}, or use --lines")
        yield FileRange(file, format, 0, size)
        return
    with file.open() as stream:
        start = 0
        while start < size:
            cut = stop = min(start + part_bytes, size) - 1
            stream.seek(cut)
            while stop < size and (scanned := stream.readline(_SCAN_BYTES)):
                stop += len(scanned)
                if stop - cut > limits.MAX_DOCUMENT_BYTES:
                    raise InputError(f"{file.name}, line {_line_at(file, cut)}: {TOO_LONG}")
                if scanned.endswith(b"\n"):
                    break
            stop = min(max(stop, cut + 1), size)
            yield FileRange(file, format, start, stop - start)
            start = stop


def _split_stream(
    head: bytes, stream: IO[bytes], name: str, format: Format, options: ReadOptions, part_bytes: int
) -> Iterator[Part]:
    limit = limits.MAX_DOCUMENT_BYTES
    if not _has_lines(format, options):
        whole = io.BytesIO()
        whole.write(head)
        while chunk := stream.read(1 << 20):
            if whole.tell() + len(chunk) > limit:
                raise InputError(f"{name}: {TOO_LONG}, or use --lines")
            whole.write(chunk)
        yield StreamBytes(name, format, whole.getvalue())
        return
    recoded = _is_wide(options.codec)
    line = 1
    with io.TextIOWrapper(stream, options.codec, newline="\n") if recoded else contextlib.nullcontext() as text:
        while True:
            try:
                data = text.read(part_bytes).encode() if text else head + stream.read(part_bytes)
                rest = text.readline(limit).encode() if text else stream.readline(limit)
            except UnicodeError:
                raise InputError(f"{name}, from line {line}: {undecodable(options)}") from None
            if not data:
                return
            next_line = line + data.count(b"\n")
            if len(rest) >= limit:
                raise InputError(f"{name}, line {next_line}: {TOO_LONG}")
            yield StreamBytes(name, format, data + rest, line, recoded)
            head, line = b"", next_line + 1


def _split_parquet(file: InputFile, options: ReadOptions, part_bytes: int) -> Iterator[Part]:
    with open_parquet(file) as table:
        parquet_columns(table, file.name, options)
        start, first_row, next_row, size = 0, 1, 1, 0
        for index in range(table.num_row_groups):
            group = table.metadata.row_group(index)
            # A row group may hold gigabytes, and can only be read from its start.
            is_huge = group.total_byte_size > 8 * part_bytes
            if size and (is_huge or size >= part_bytes):
                yield RowGroups(file, range(start, index), first_row, size)
                start, first_row, size = index, next_row, 0
            next_row += group.num_rows
            if is_huge:
                rows = parquet_rows(table, file, [index], first_row, options)
                yield from (Documents(file.name, *collected) for collected in collect(rows, options, part_bytes))
                start, first_row = index + 1, next_row
            else:
                size += group.total_byte_size
        if size:
            yield RowGroups(file, range(start, table.num_row_groups), first_row, size)


_counting = threading.Lock()


@functools.lru_cache(maxsize=16)
def _checkpoints(file: InputFile) -> list[int]:
    """The line at each multiple of _CHECKPOINT_BYTES. It grows on demand, so a process counts a file only once."""
    return [1]


def _line_at(file: InputFile, offset: int) -> int:
    def newlines(block: int) -> int:
        start = block * _CHECKPOINT_BYTES
        return file.read(start, min(start + _CHECKPOINT_BYTES, offset)).count(b"\n")

    if offset == 0:
        return 1
    last = offset // _CHECKPOINT_BYTES
    with _counting:
        lines = _checkpoints(file)
        while len(lines) <= last:
            lines.append(lines[-1] + newlines(len(lines) - 1))
    return lines[last] + newlines(last)


def _serialised(batch: Batch) -> bytes:
    """For hashing only. Unlike JSON encoders, pickle copies a string as it is, lone surrogates included."""
    buffer = io.BytesIO()
    pickler = pickle.Pickler(buffer, protocol=5)
    pickler.fast = True  # No memo, so the bytes depend on the values alone.
    pickler.dump(structs.astuple(batch))
    return buffer.getvalue()
