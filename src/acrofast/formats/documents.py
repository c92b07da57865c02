"""From the bytes of text, HTML and JSON Lines files to documents."""

import codecs
import functools
import itertools
import json
import re
from collections.abc import Callable
from operator import attrgetter
from typing import Any

import msgspec

from acrofast.formats.batch import Batch, ReadOptions, as_group, as_id, missing_field, undecodable

# The number of a stretch's first line. It is asked for only when needed, since it may mean reading all that is before.
FirstLine = Callable[[], int]

# The parser looks through all the open tags at each new block, so nesting costs its square. Browsers stop at 512.
MAX_HTML_DEPTH = 5000
_CONTAINER_TAG = re.compile(
    r"<(/?)(?:address|article|aside|blockquote|center|details|div|dl|fieldset|figure|footer|header|main|nav|ol|pre"
    r"|section|span|table|ul)[\s/>]",
    re.IGNORECASE,
)

_INVISIBLE_TAGS = ["script", "style", "template", "noscript", "svg", "iframe"]
_BLOCK_TAGS = (
    "address,article,aside,blockquote,button,caption,dd,details,div,dl,dt,figcaption,footer,form,h1,h2,h3,h4,h5,h6,"
    "header,hr,li,main,nav,ol,option,p,pre,section,summary,table,title,tr,ul"
)


def read_document(data: bytes, name: str, options: ReadOptions, *, html: bool) -> Batch:
    """A whole file as one document."""
    batch = Batch.empty(options)
    try:
        text = data.decode(options.codec).removeprefix("\ufeff")
    except UnicodeError as error:
        line = data[: getattr(error, "start", 0)].decode(options.codec, "replace").count("\n") + 1
        batch.refuse(f"{name}, line {line}: {undecodable(options, data[:2])}", options)
        return batch
    if html and _is_too_deep(text):
        batch.refuse(f"{name}: nests tags over the limit of {MAX_HTML_DEPTH:,} deep: use --input-format text", options)
    else:
        batch.add(name, visible_text(text) if html else text)
    return batch


def _is_too_deep(html: str) -> bool:
    if html.count("<") <= MAX_HTML_DEPTH:
        return False
    steps = (-1 if is_closing else 1 for is_closing in _CONTAINER_TAG.findall(html))
    return max(itertools.accumulate(steps), default=0) > MAX_HTML_DEPTH


def visible_text(html: str) -> str:
    """What a reader of the page sees. Blocks are set apart, and inline tags leave a word whole."""
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(html)
    page.strip_tags(_INVISIBLE_TAGS)
    for selector, gap in ((_BLOCK_TAGS, "\n\n"), ("td,th", "\t"), ("br", "\n")):
        for node in page.css(selector):
            node.insert_before(gap)
            if gap == "\n\n":
                node.insert_after(gap)
    # The links of a minified menu.
    for node in page.css("a + a"):
        if node.prev and node.prev.tag == "a":
            node.insert_before(" ")
    return page.root.text().strip() if page.root else ""


def read_lines(data: bytes, name: str, first_line: FirstLine, options: ReadOptions) -> Batch:
    """Each line as a document, blank ones too, so that results line up with the file."""
    try:
        text = data.decode(options.codec).removeprefix("\ufeff")
    except UnicodeError:
        return _line_by_line(data, name, first_line, options, lambda line: [(None, line.removesuffix("\r"), None)])
    if "\r" in text:
        text = text.replace("\r\n" if "\n" in text else "\r", "\n")
    texts = text.split("\n")
    if not texts[-1]:
        texts.pop()
    groups = None if options.group_field is None else [""] * len(texts)
    return Batch(_line_ids(name, first_line, len(texts), options), texts, groups)


def read_json_lines(data: bytes, name: str, first_line: FirstLine, options: ReadOptions) -> Batch:
    """One call decodes all the lines. Only a stretch with something unusual in it is gone through line by line."""
    records = _records(options)
    try:
        if options.codec == "utf-8":
            rows = records.decoder.decode_lines(memoryview(data)[3:] if data.startswith(codecs.BOM_UTF8) else data)
        else:
            rows = records.decoder.decode_lines(data.decode(options.codec))
    except (ValueError, msgspec.DecodeError, RecursionError):
        return _line_by_line(data, name, first_line, options, records.parse)
    ids = list(map(records.id, rows))
    if None in ids:
        if options.line_ids and len(rows) != data.count(b"\n") + (not data.endswith(b"\n")):
            return _line_by_line(data, name, first_line, options, records.parse)
        numbered = _line_ids(name, first_line, len(rows), options)
        ids = [number if id is None else id for id, number in zip(ids, numbered, strict=True)]
    if not {str, int}.issuperset(map(type, ids)):
        ids = list(map(as_id, ids))
    groups = None if options.group_field is None else [as_group(records.group(row)) for row in rows]
    return Batch(ids, [text or "" for text in map(records.text, rows)], groups)


def _line_ids(name: str, first_line: FirstLine, count: int, options: ReadOptions) -> list[str | int]:
    if not options.line_ids:
        return [name] * count
    first = first_line()
    return [f"{name}:{number}" for number in range(first, first + count)]


class _BadLineError(Exception):
    """Holds the cause, without the place."""


_Fields = tuple[object, str, object]


def _line_by_line(
    data: bytes, name: str, first_line: FirstLine, options: ReadOptions, parse: Callable[[str], list[_Fields]]
) -> Batch:
    batch = Batch.empty(options)
    codec = options.codec
    first_line = functools.cache(first_line)
    for index, line in enumerate(data.removesuffix(b"\n").split(b"\n")):
        try:
            documents = parse(line.decode(codec).removeprefix("\ufeff"))
        except (UnicodeError, _BadLineError) as error:
            cause = undecodable(options, data[:2]) if isinstance(error, UnicodeError) else error
            batch.refuse(f"{name}, line {first_line() + index}: {cause}", options)
            continue
        for id, text, group in documents:
            if id is None:
                id = f"{name}:{first_line() + index}" if options.line_ids else name
            batch.add(id, text, group)
    return batch


class _Records:
    """Decodes JSON objects, building only the fields that the options name."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        names = dict.fromkeys([*options.required_fields, options.id_field])
        attributes = {name: f"field{index}" for index, name in enumerate(names)}
        fields: list[Any] = [
            (attribute, str | None if name == options.text_field else Any)
            + (() if name in options.required_fields else (None,))
            for name, attribute in attributes.items()
        ]
        rename = {attribute: name for name, attribute in attributes.items()}
        self.decoder = msgspec.json.Decoder(msgspec.defstruct("Record", fields, rename=rename, gc=False))
        self.text = attrgetter(attributes[options.text_field])
        self.id = attrgetter(attributes[options.id_field])
        self.group = attrgetter(attributes[options.group_field]) if options.group_field else lambda row: None

    def parse(self, line: str) -> list[_Fields]:
        try:
            return [(self.id(row), self.text(row) or "", self.group(row)) for row in self.decoder.decode_lines(line)]
        except (ValueError, msgspec.DecodeError, RecursionError):
            return [self._parse_leniently(line)]

    def _parse_leniently(self, line: str) -> _Fields:
        """Python's own writer emits NaN and lone surrogates, which only its own reader takes."""
        options = self._options
        if line.lstrip().startswith("["):
            raise _BadLineError("is a JSON array, not an object: convert the file to JSON Lines with jq -c '.[]'")
        try:
            record = json.loads(line, parse_constant=lambda constant: None)
        except json.JSONDecodeError as error:
            raise _BadLineError(f"is not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}") from None
        except (ValueError, RecursionError):
            raise _BadLineError("holds JSON that is nested too deeply, or a number that is too long") from None
        if not isinstance(record, dict):
            raise _BadLineError("is not a JSON object: JSON Lines has one object a line")
        for name in options.required_fields:
            if name not in record:
                raise _BadLineError(missing_field(name, options))
        if not isinstance(text := record[options.text_field], str | None):
            raise _BadLineError(f"its field {options.text_field!r} is not a string")
        return record.get(options.id_field), text or "", record.get(options.group_field)


_records = functools.lru_cache(maxsize=8)(_Records)
