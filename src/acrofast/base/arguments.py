"""The checks that several public functions make of their arguments."""

import os
from collections.abc import Collection

from acrofast.errors import InputError

Path = str | os.PathLike[str]


def check_score(score: float, option: str = "min_score") -> float:
    if not 0 <= score <= 1:
        raise InputError(f"{option} must be from 0 to 1, not {score}")
    return score


def check_choice(option: str, value: object, allowed: Collection[str]) -> None:
    if value not in allowed:
        raise InputError(f"unknown {option} {value!r}: choose from {', '.join(allowed)}")


def check_text(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {type(text).__name__}")
    return text


def check_many(texts: object, verb: str) -> None:
    """A str is an iterable of texts too, of one character each."""
    if isinstance(texts, str):
        raise InputError(f"{verb}_many takes many texts, not one str: use {verb}")
