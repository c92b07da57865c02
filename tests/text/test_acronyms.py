"""Spotting, as a dictionary that knows none of the words shows it."""

import random

import pytest

import acrofast
from acrofast.languages import BUILT_IN


@pytest.fixture(scope="module")
def spot():
    dictionary = acrofast.build(gold={"ZZZ": "zig zag zoom"})
    return lambda text: [(mention.acronym, mention.suffix) for mention in dictionary.expand(text)]


@pytest.mark.parametrize("word", ["TCP", "QoS", "IPv6", "P2P", "R&D", "mRNA", 'צה"ל', 'רמב"ם', "גמ'", "ר'"])
def test_acronyms(spot, word):
    assert spot(f"one {word} two") == [(word, "")]


@pytest.mark.parametrize(
    "word",
    [
        "Paris",
        "I",
        "tcp",
        "McDonald",
        "A1",
        "AB12345",
        "MAX_SIZE",
        "ABCDEFGHIJKLM",
        "שלום",
        "ג'ירפה",
        "סמוטריץ'",
        "고대",
    ],
)
def test_other_words(spot, word):
    assert spot(f"one {word} two") == []


def test_capitals_with_any_suffix(spot):
    chooser = random.Random(1)
    for _ in range(300):
        core, suffix = (
            "".join(chooser.choices("BCDFGKPX", k=chooser.randint(2, 8))),
            chooser.choice(["", "s", "es", "'s"]),
        )
        assert spot(f"some {core}{suffix} here") == [(core, suffix)]


def test_marked_letters_with_any_suffix(spot):
    chooser = random.Random(2)
    for suffix in ("", *BUILT_IN["he"].suffixes) * 10:
        # The first letter is no prefix, and the letters rise in value, so they are no number.
        core = "ג" + "".join(chooser.choices("זחטנסעפ", k=chooser.randint(0, 4))) + '"' + chooser.choice("קרשת")
        assert spot(f"ראו {core}{suffix} כאן") == [(core, suffix)]
