"""A scikit-learn transformer: `fit` builds a dictionary, and `transform` writes expansions into texts."""

import os
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

import acrofast
from acrofast.dictionary import Dictionary
from acrofast.formats.corpus import Corpus, ReadOptions
from acrofast.formats.gold import GoldSource


class AcronymExpander(OneToOneFeatureMixin, TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[misc, call-arg]
    """Takes one column of texts and returns a list of texts, so it goes in front of a vectoriser.

    dictionary: a `Dictionary` or its path, to use instead of building one from the texts given to `fit`.
    gold: your own pairs, applied to either.
    language, seed, threads: as for `acrofast.build`.
    min_score, every, replace: as for `Dictionary.annotate`.

    After `fit`, the dictionary is `dictionary_`.
    """

    def __init__(
        self,
        *,
        dictionary: Dictionary | str | os.PathLike[str] | None = None,
        gold: GoldSource | None = None,
        language: str | Iterable[str] | None = None,
        min_score: float = 0.5,
        every: bool = False,
        replace: bool = False,
        seed: int = 0,
        threads: int | None = None,
    ) -> None:
        self.dictionary = dictionary
        self.gold = gold
        self.language = language
        self.min_score = min_score
        self.every = every
        self.replace = replace
        self.seed = seed
        self.threads = threads

    def fit(self, X: Iterable[Any], y: object = None) -> Self:
        if self.dictionary is None:
            settings: dict[str, Any] = {"language": self.language, "seed": self.seed, "threads": self.threads}
            self.dictionary_ = acrofast.build(texts=_column(X), gold=self.gold, **settings)
        else:
            given = self.dictionary if isinstance(self.dictionary, Dictionary) else acrofast.load(self.dictionary)
            self.dictionary_ = given if self.gold is None else given.amend(self.gold)
        self.n_features_in_ = 1
        return self

    def transform(self, X: Iterable[Any]) -> list[str]:
        """One text for each of `X`. A missing value gives an empty text."""
        check_is_fitted(self)
        marking: dict[str, Any] = {"min_score": self.min_score, "every": self.every, "replace": self.replace}
        return list(self.dictionary_.annotate_many(_texts(X), threads=self.threads, **marking))

    def fit_transform(self, X: Iterable[Any], y: object = None) -> list[str]:
        texts = _texts(X)  # A generator can be read only once.
        return self.fit(texts).transform(texts)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def _column(X: Any) -> Any:
    """A `ColumnTransformer` hands over a table of one column."""
    return np.asarray(X, object)[:, 0] if getattr(X, "shape", ())[1:] == (1,) else X


def _texts(X: Iterable[Any]) -> list[str]:
    return [text for piece in Corpus.from_texts(_column(X), ReadOptions()).pieces() for text in piece.read().texts]
