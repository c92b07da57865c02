"""Works out what each acronym in a corpus stands for, and expands it in context."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from acrofast.abbreviation import abbreviate as abbreviate
    from acrofast.abbreviation import abbreviate_many as abbreviate_many
    from acrofast.builder import build as build
    from acrofast.comparison import Change as Change
    from acrofast.comparison import diff as diff
    from acrofast.dictionary import Dictionary as Dictionary
    from acrofast.dictionary import load as load
    from acrofast.errors import AcrofastError as AcrofastError
    from acrofast.errors import DictionaryError as DictionaryError
    from acrofast.errors import InputError as InputError
    from acrofast.errors import MissingExtraError as MissingExtraError
    from acrofast.errors import ResourceError as ResourceError
    from acrofast.evaluation import Evaluation as Evaluation
    from acrofast.evaluation import Miss as Miss
    from acrofast.evaluation import evaluate as evaluate
    from acrofast.extraction import extract as extract
    from acrofast.extraction import extract_many as extract_many
    from acrofast.languages import Language as Language
    from acrofast.ngrams import Ngrams as Ngrams
    from acrofast.ngrams import count_ngrams as count_ngrams
    from acrofast.query import QueryAlternative as QueryAlternative
    from acrofast.query import QueryTerm as QueryTerm
    from acrofast.results import Abbreviation as Abbreviation
    from acrofast.results import Alternative as Alternative
    from acrofast.results import Definition as Definition
    from acrofast.results import Mention as Mention
    from acrofast.results import Sense as Sense
    from acrofast.results import Summary as Summary

__version__ = "0.2.0"

# A name's module is imported on first use, so that a command pays only for what it needs.
_NAMES_BY_MODULE = {
    "abbreviation": "abbreviate abbreviate_many",
    "builder": "build",
    "comparison": "Change diff",
    "dictionary": "Dictionary load",
    "errors": "AcrofastError DictionaryError InputError MissingExtraError ResourceError",
    "evaluation": "Evaluation Miss evaluate",
    "extraction": "extract extract_many",
    "languages": "Language",
    "ngrams": "Ngrams count_ngrams",
    "query": "QueryAlternative QueryTerm",
    "results": "Abbreviation Alternative Definition Mention Sense Summary",
}
_MODULES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}


def __dir__() -> list[str]:
    return [*_MODULES, "__version__"]


if not TYPE_CHECKING:
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'acrofast' has no attribute {name!r}")
        value = globals()[name] = getattr(importlib.import_module(f"acrofast.{_MODULES[name]}"), name)
        return value
