"""The checks that several public functions make of their arguments."""

import os
from collections.abc import Collection, Mapping
from typing import TypeVar

from acrofast.errors import InputError

Path = str | os.PathLike[str]
Checked = TypeVar("Checked")


def check_score(score: float, option: str = "min_score") -> float:
    if not 0 <= score <= 1:
        raise InputError(f"{option} must be from 0 to 1, not {score}")
    return score


def check_choice(option: str, value: object, allowed: Collection[str]) -> None:
    if value not in allowed:
        raise InputError(f"unknown {option} {value!r}: choose from {', '.join(allowed)}")


def check_type(value: Checked, kind: type, name: str) -> Checked:
    if not isinstance(value, kind):
        raise TypeError(f"{name}: expected a {kind.__name__}, not {type(value).__name__}")
    return value


def check_text(text: str) -> str:
    return check_type(text, str, "text")


def check_many(texts: object, verb: str) -> None:
    """A str is an iterable of texts too, of one character each; and so is a table, of its columns' names."""
    if isinstance(texts, Mapping) or hasattr(texts, "columns"):
        raise InputError(f"{verb}_many takes the texts alone, such as a mapping's values() or a table's column")
    if isinstance(texts, str):
        raise InputError(f"{verb}_many takes many texts, not one str: use {verb}")
