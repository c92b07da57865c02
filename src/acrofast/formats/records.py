"""From rows with named fields to documents, whether they are a table's or Python objects."""

import numbers
from collections.abc import Iterable, Iterator, Mapping

from acrofast.base.arguments import is_missing
from acrofast.errors import InputError
from acrofast.formats.batch import MAX_DOCUMENT_BYTES, TOO_LONG, Batch, ReadOptions

# (id, text, group), or the error that stands in a bad row's place.
Row = tuple[object, str, object] | InputError


def collect(rows: Iterable[Row], options: ReadOptions, size_limit: float) -> Iterator[tuple[Batch, int]]:
    """Batches of about `size_limit` characters, each with its size."""
    batch, size = Batch.empty(options), 0
    for row in rows:
        if isinstance(row, InputError):
            batch.refuse(str(row), options)
        else:
            batch.add(*row)
            size += len(row[1])
        size += 1
        if size >= size_limit:
            yield batch, size
            batch, size = Batch.empty(options), 0
    if size:
        yield batch, size


def object_rows(items: Iterable[object], options: ReadOptions) -> Iterator[Row]:
    """Strings or mappings. A document without an id has its position."""
    for position, item in enumerate(items):
        id, text, group = None, item, None
        if isinstance(item, Mapping):
            if missing := [name for name in options.required_fields if name not in item]:
                yield InputError(f"texts[{position}] has no key {missing[0]!r}")
                continue
            id, text, group = item.get(options.id_field), item[options.text_field], item.get(options.group_field)
        id = int(id) if isinstance(id, numbers.Integral) else id
        yield checked_row(position if id is None else id, text, group, f"texts[{position}]")


def checked_row(id: object, text: object, group: object, place: str) -> Row:
    if not isinstance(text, str):
        # An empty cell is an empty document, which keeps results in step with the rows.
        if is_missing(text):
            return id, "", group
        return InputError(f"{place}: the text is of type {type(text).__name__}, not a string")
    if len(text) * 4 > MAX_DOCUMENT_BYTES and len(text.encode(errors="surrogatepass")) > MAX_DOCUMENT_BYTES:
        return InputError(f"{place}: {TOO_LONG}")
    return id, text, group
