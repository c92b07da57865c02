"""The checks that several public functions make of their arguments."""

import operator
import os
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from acrofast.errors import InputError

Path = str | os.PathLike[str]
Checked = TypeVar("Checked")


def check_score(score: float, option: str = "min_score") -> float:
    if not hasattr(score, "__float__"):
        raise TypeError(f"{option}: expected a number, not {type(score).__name__}")
    if not 0 <= score <= 1:
        raise InputError(f"{option} must be from 0 to 1, not {score}")
    return score


def check_count(value: Any, option: str, least: int = 1, most: int | None = None) -> int:
    """As a plain int, which one of NumPy's is not."""
    count = operator.index(value) if hasattr(value, "__index__") else None
    if count is None or count < least or (most is not None and count > most):
        allowed = f"of {least} or more" if most is None else f"from {least} to {most}"
        raise InputError(f"{option} must be a whole number {allowed}, not {value!r}")
    return count


def is_missing(value: object) -> bool:
    """None, or an empty cell of a NumPy or pandas column."""
    return value is None or (isinstance(value, float) and value != value) or type(value).__name__ == "NAType"


def check_choice(option: str, value: object, allowed: Collection[str]) -> None:
    if value not in allowed:
        raise InputError(f"unknown {option} {value!r}: choose from {', '.join(allowed)}")


def check_type(value: Checked, kind: type, name: str) -> Checked:
    if not isinstance(value, kind):
        raise TypeError(f"{name}: expected a {kind.__name__}, not {type(value).__name__}")
    return value


def check_text(text: str) -> str:
    return check_type(text, str, "text")


def check_column(values: object, name: str) -> None:
    """A table is an iterable of strings too: the names of its columns."""
    if hasattr(values, "columns"):
        raise InputError(f'{name} takes one column, such as frame["text"], not a whole table')


def check_many(texts: object, verb: str) -> None:
    """So is a str, of its characters, and a mapping, of its keys."""
    check_column(texts, f"{verb}_many")
    if isinstance(texts, Mapping):
        raise InputError(f"{verb}_many takes the texts alone, such as a mapping's values()")
    if isinstance(texts, str):
        raise InputError(f"{verb}_many takes many texts, not one str: use {verb}")
