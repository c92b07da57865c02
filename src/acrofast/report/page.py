"""Puts a dictionary, the style and the script into one page."""

import base64
import hashlib
import html
import json
import string
from collections.abc import Iterable
from importlib import resources
from typing import TextIO

from acrofast.base.arguments import Path
from acrofast.formats.output import text_output
from acrofast.results import Sense


def write_report(
    senses: Iterable[Sense],
    unresolved: Iterable[tuple[str, int]],
    output: Path | TextIO,
    *,
    title: str,
) -> None:
    """Write the review page.

    senses: all of a dictionary's, weak ones too, best first within each acronym.
    unresolved: acronyms with no likely sense, each with its number of mentions.
    """
    style, script = _asset("page.css"), _asset("page.js")
    # With no `<` in it, the data cannot close its element or open a comment.
    data = json.dumps(_data(senses, unresolved), ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    page = string.Template(_asset("page.html")).substitute(
        title=html.escape(title),
        policy=f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; img-src data:",
        identity=_digest(title + data),
        style=style,
        script=script,
        data=data,
    )
    with text_output(output) as stream:
        stream.write(page)


def _data(senses: Iterable[Sense], unresolved: Iterable[tuple[str, int]]) -> dict[str, object]:
    """Senses are rows under one list of field names, which halves the page."""
    fields = [field for field in Sense.__struct_fields__ if field not in ("key", "language")]
    rows = [
        [round(value, 4) if isinstance(value := getattr(sense, field), float) else value for field in fields]
        for sense in senses
    ]
    return {"fields": fields, "senses": rows, "unresolved": list(unresolved)}


def _asset(name: str) -> str:
    return resources.files("acrofast.report").joinpath(name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    """As a content security policy names the only script or style that may run."""
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode(errors="surrogatepass")).digest()).decode()
