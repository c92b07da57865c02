"""Options and collections, in the forms in which Python programs have them."""

import numpy as np
import pytest

import acrofast
from acrofast.integrations.sklearn import AcronymExpander

TEXTS = ["The consumer price index (CPI) rose.", "The CPI fell."]


class Table(list):
    """Like a data frame, it iterates over the names of its columns."""

    columns = ("name",)


def test_numpy_values_are_as_good_as_plain_ones():
    plain = {"seed": 1, "examples": 1, "threads": 1, "method": "default"}
    wrapped = {option: np.array(value)[()] for option, value in plain.items()}
    built = acrofast.build(texts=TEXTS, language=np.array(["en", "he"]), **wrapped)
    assert built.to_bytes() == acrofast.build(texts=TEXTS, language=["en", "he"], **plain).to_bytes()


@pytest.mark.parametrize(("n", "lengths"), [(range(2, 5), [2, 3, 4]), (np.int64(2), [2]), ([1, 2], [1, 2])])
def test_lengths_of_ngrams(n, lengths):
    assert sorted(acrofast.count_ngrams(texts=TEXTS, n=n, min_count=1).ids) == lengths


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: acrofast.build(texts=TEXTS, seed=1.0), "seed must be a whole number"),
        (lambda: acrofast.abbreviate("big cat", limit=2.0), "limit must be a whole number"),
        (lambda: acrofast.count_ngrams(texts=TEXTS, n={1, 3}), "n must be a whole number"),
        (lambda: acrofast.build(texts=TEXTS, names=Table(["name"])), "names= takes one column"),
        (lambda: acrofast.abbreviate_many(Table(["name"])), "abbreviate_many takes one column"),
        (lambda: acrofast.extract_many(Table(["name"])), "extract_many takes one column"),
    ],
)
def test_a_wrong_value_is_named(call, message):
    with pytest.raises(acrofast.InputError, match=message):
        call()


def test_the_transformer_takes_a_table_of_one_column():
    assert AcronymExpander().fit_transform(np.array(TEXTS)[:, None]) == AcronymExpander().fit_transform(TEXTS)
