"""How a corpus is to be read, and the documents that come of it."""

import codecs
import os
from typing import Literal, get_args

from msgspec import Struct, field, structs

from acrofast.base.arguments import check_choice, check_type
from acrofast.errors import InputError

Format = Literal["text", "html", "jsonl", "csv", "tsv", "parquet"]
FORMATS: tuple[Format, ...] = get_args(Format)

MAX_DOCUMENT_BYTES = 10**9
TOO_LONG = "is over the limit of 1 GB for one document: split it"


class ReadOptions(Struct, frozen=True, kw_only=True):
    """The options that every command with a corpus shares."""

    text_field: str = "text"
    id_field: str = "id"
    group_field: str | None = None
    lines: bool = False
    """Each line of a text file is a document."""
    encoding: str = "utf-8"
    exclude: tuple[str, ...] = ()
    on_error: Literal["fail", "skip"] = "fail"
    format: Format | None = None
    """Overrides the files' endings."""
    line_ids: bool = True
    """Call a line without an id `path:line`. Off, it is `path`, and no worker counts the lines before its own."""

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding)
        except LookupError:
            raise InputError(f"unknown encoding {self.encoding!r}") from None
        if self.on_error not in ("fail", "skip"):
            raise InputError(f"on_error must be 'fail' or 'skip', not {self.on_error!r}")
        if self.format is not None:
            check_choice("input format", self.format, FORMATS)
        for option in ("text_field", "id_field"):
            check_type(getattr(self, option), str, option)
        if isinstance(self.exclude, str | os.PathLike):
            raise InputError("exclude takes a list of patterns, not one string")
        structs.force_setattr(self, "exclude", tuple(map(os.fspath, self.exclude or ())))

    @property
    def codec(self) -> str:
        """The encoding's standard name."""
        return codecs.lookup(self.encoding).name.removesuffix("-sig")

    @property
    def required_fields(self) -> list[str]:
        """The fields that a record must have. Only the default id is optional, so a misspelt option is noticed."""
        named = [self.text_field, self.group_field, None if self.id_field == "id" else self.id_field]
        return [name for name in named if name is not None]


class Batch(Struct):
    """Documents in input order, as parallel lists."""

    ids: list[str | int] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    groups: list[str] | None = None
    """None without a group field; a document outside every group has an empty string."""
    problems: list[str] = field(default_factory=list)
    """A message for each document that was skipped."""

    @classmethod
    def empty(cls, options: ReadOptions) -> "Batch":
        return cls(groups=None if options.group_field is None else [])

    def add(self, id: object, text: str, group: object = None) -> None:
        self.ids.append(as_id(id))
        self.texts.append(text)
        if self.groups is not None:
            self.groups.append(as_group(group))

    def extend(self, other: "Batch") -> None:
        self.ids += other.ids
        self.texts += other.texts
        self.problems += other.problems
        if self.groups is not None:
            self.groups += other.groups or [""] * len(other.texts)

    def refuse(self, problem: str, options: ReadOptions) -> None:
        """Fail on a bad document, or note it and go on."""
        if options.on_error == "fail":
            raise InputError(problem) from None
        self.problems.append(problem)


def as_id(value: object) -> str | int:
    return value if type(value) is int else str(value)


def as_group(value: object) -> str:
    return "" if value is None else str(value)


def missing_field(name: str, options: ReadOptions) -> str:
    """The cause for a record without the field `name`. Its other fields are not listed, as they may be its text."""
    option = {options.id_field: "--id-field", options.group_field: "--group-field", options.text_field: "--text-field"}
    return f"has no field {name!r}: name the right one with {option[name]}"


def undecodable(options: ReadOptions, head: bytes = b"") -> str:
    """The cause for bytes that are not in the encoding; `head` is the start of the file."""
    likely = "utf-16" if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else None
    advice = f"use --encoding {likely}" if likely else "name the file's encoding with --encoding"
    return f"is not valid {options.codec}: {advice}"
