"""The spaCy component `acrofast`. spaCy imports this module in every program, so it loads the engine only on use."""

import contextlib
import functools
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from acrofast.base.arguments import check_score
from acrofast.base.extras import require
from acrofast.errors import DictionaryError

if TYPE_CHECKING:
    from acrofast.dictionary import Dictionary

_spacy = require("spacy", extra="spacy", purpose="the spaCy component")
_FILE = "dictionary.acro"
# The one extension that stores anything. It is plain data, so documents serialise; the others are read from it.
_STORED = "acrofast"


class LongForm(str):
    """An expansion that the document does not have. Code that expects a Span can still ask for its `.text`."""

    @property
    def text(self) -> str:
        return str(self)


class AcronymResolver:
    """Sets `doc._.abbreviations` and `span._.long_form`, as scispacy's detector does."""

    def __init__(self, dictionary: "Dictionary | str | os.PathLike[str] | None" = None, *, min_score: float = 0.5):
        self._source = dictionary
        self.min_score = check_score(min_score)
        register_extensions()
        # A saved pipeline has its own copy, which `from_disk` is about to load, so the path may rightly be gone.
        with contextlib.suppress(DictionaryError):
            self.dictionary = self.dictionary

    @functools.cached_property
    def dictionary(self) -> "Dictionary":
        """With none given it is empty, and only what a document defines is resolved."""
        from acrofast.dictionary import Dictionary, load

        if self._source is None:
            return Dictionary.empty()
        return self._source if isinstance(self._source, Dictionary) else load(self._source)

    def __call__(self, doc: Any) -> Any:
        register_extensions()  # A spawned worker unpickles the component without making one.
        for key in _stored_keys(doc):
            del doc.user_data[key]
        for mention in self.dictionary.expand(doc.text, min_score=self.min_score):
            span = doc.char_span(mention.start, mention.end, alignment_mode="expand")
            if mention.expansion is None or mention.source == "number" or not span:
                continue
            found: dict[str, Any] = {
                name: getattr(mention, name) for name in ("acronym", "expansion", "score", "source", "id")
            }
            # Counted from the span, so that it still holds after `Doc.from_docs`.
            found["definition"] = mention.definition_span and [at - span.start_char for at in mention.definition_span]
            span._.set(_STORED, found)
        return doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.dictionary.to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        from acrofast.dictionary import Dictionary

        self.dictionary = Dictionary.from_bytes(data)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        os.makedirs(path, exist_ok=True)
        self.dictionary.save(Path(path, _FILE))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        from acrofast.dictionary import load

        self.dictionary = load(Path(path, _FILE))
        return self


@_spacy.Language.factory(  # type: ignore[untyped-decorator]
    "acrofast",
    default_config={"dictionary": None, "min_score": 0.5},
    assigns=["doc._.abbreviations", "span._.long_form", f"span._.{_STORED}"],
)
def make_component(nlp: Any, name: str, dictionary: str | Path | None, min_score: float) -> AcronymResolver:
    return AcronymResolver(dictionary, min_score=min_score)


def register_extensions() -> None:
    """Call this to read saved documents in a process that has no such component."""
    _spacy.tokens.Span.set_extension(_STORED, default=None, force=True)
    _spacy.tokens.Span.set_extension("long_form", getter=_long_form, setter=_set_long_form, force=True)
    _spacy.tokens.Doc.set_extension("abbreviations", getter=_abbreviations, force=True)


def _stored_keys(doc: Any) -> list[tuple[str, str, int, int]]:
    """spaCy keeps a span's extension under its name and the span's offsets."""
    return [key for key in doc.user_data if isinstance(key, tuple) and key[:2] == ("._.", _STORED)]


def _abbreviations(doc: Any) -> list[Any]:
    spans = (doc.char_span(*key[2:]) for key in sorted(_stored_keys(doc)) if doc.user_data[key])
    return [span for span in spans if span]


def _long_form(span: Any) -> Any:
    found = span.doc.user_data.get(("._.", _STORED, span.start_char, span.end_char))
    if not found:
        return None
    start, end = (span.start_char + at for at in found.get("definition") or (0, 0))
    # A document that was cut from a longer one may have left the definition behind.
    if 0 <= start < end and (stated := span.doc.char_span(start, end, alignment_mode="expand")):
        return stated if stated.end_char >= end else LongForm(found["expansion"])
    return LongForm(found["expansion"])


def _set_long_form(span: Any, value: Any) -> None:
    found = {"acronym": span.text, "expansion": str(value), "score": 1.0, "source": "gold", "id": None}
    span._.set(_STORED, None if value is None else found)
