"""Imports optional dependencies."""

import importlib
from types import ModuleType

from acrofast.errors import MissingExtraError


def require(module: str, *, extra: str, purpose: str) -> ModuleType:
    """Import `module`, or say which extra brings it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(f'{purpose} needs {error.name}: pip install "acrofast[{extra}]"') from error
