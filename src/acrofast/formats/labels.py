"""Reads the mentions that a user has labelled."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from acrofast.errors import InputError
from acrofast.formats.files import InputFile

LabelSource = str | os.PathLike[str] | Iterable[Mapping[str, Any]]


class Label(Struct, frozen=True):
    """A text, a mention in it by its offsets or else its acronym, and the answers that are right there."""

    place: str
    text: str
    span: tuple[int, int] | None
    acronym: str
    expansions: tuple[str, ...]
    """Empty for a word that must be left alone."""


class _Record(Struct):
    text: str
    id: str | int | None = None
    start: int | None = None
    end: int | None = None
    acronym: str | None = None
    expansion: str | UnsetType | None = UNSET
    expansions: list[str] | UnsetType | None = UNSET


def read_labels(source: LabelSource) -> list[Label]:
    if isinstance(source, str | os.PathLike):
        return [_label(record, place, f"line {number}") for record, place, number in _lines(os.fsdecode(source))]
    return [_label(record, f"mentions[{at}]", f"mentions[{at}]") for at, record in enumerate(source)]


def _lines(name: str) -> Iterator[tuple[object, str, int]]:
    with InputFile(name, name, None).open() as stream:
        for number, line in enumerate(stream.read().splitlines(), 1):
            place = f"{name}, line {number}"
            try:
                if text := line.decode("utf-8-sig").strip():
                    yield json.loads(text, parse_constant=lambda constant: None), place, number
            except UnicodeDecodeError:
                raise InputError(f"{place}: is not valid utf-8: save it as UTF-8") from None
            except (ValueError, RecursionError):
                raise InputError(f"{place}: is not valid JSON: labelled mentions are one JSON object a line") from None


def _label(given: object, place: str, default_id: str) -> Label:
    try:
        # pandas writes offsets as 3.0 once a column has a gap.
        record = msgspec.convert(given, _Record, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{place}: is not a labelled mention: {error}") from None
    if record.expansion is UNSET and record.expansions is UNSET:
        raise InputError(f"{place}: has no 'expansion': give null for a word that must be left alone")
    expansions = tuple(text for text in (record.expansion, *(record.expansions or ())) if text and text.strip())
    id = default_id if record.id is None else str(record.id)
    if record.start is None or record.end is None:
        if not record.acronym or record.acronym not in record.text:
            raise InputError(f"{place}: needs 'start' and 'end', or an 'acronym' as its text writes it")
        return Label(id, record.text, None, record.acronym, expansions)
    if not 0 <= record.start < record.end <= len(record.text):
        raise InputError(f"{place}: 'start' and 'end' are not a span of its text: they count code points, from 0")
    return Label(id, record.text, (record.start, record.end), record.text[record.start : record.end], expansions)
