"""Scoring against the user's labels."""

import json

import pytest

import acrofast


@pytest.fixture(scope="module")
def dictionary():
    pairs = {
        "CA": "certificate authority",
        "PK": "public key",
        "MB": "mail box",
        "TT": "time table",
        "RR": "round robin",
    }
    return acrofast.build(gold=pairs | {'צה"ל': "צבא ההגנה לישראל"})


def test_against_pairs(dictionary):
    gold = [
        ("CA", "Certificate Authorities"),
        ("CA", "California"),
        ("PK", "primary key"),
        ("QZX", "quality zone experts"),
        ("MB", "mail box", None, "rejected"),
        ("TT", "tea time", None, "rejected"),
    ]
    result = acrofast.evaluate(dictionary, gold=gold)
    assert [(miss.kind, miss.acronym, miss.expected, miss.answer) for miss in result.misses] == [
        ("missing", "CA", ("California",), None),
        ("wrong", "PK", ("primary key",), "public key"),
        ("unanswered", "QZX", ("quality zone experts",), None),
        ("unwanted", "MB", (), "mail box"),
    ]
    assert (result.total, result.answered, result.right, result.from_gold) == (5, 3, 2, 1)
    assert (result.accuracy, result.precision, result.top3, result.pair_recall) == (0.4, 0.3333, 0.3333, 0.25)


def test_against_mentions(dictionary, tmp_path):
    labels = [
        {"text": "😀 two CAs", "start": 6, "end": 8, "expansions": ["California", "certificate authority"]},
        {"text": 'בצה"ל', "acronym": 'צה"ל', "expansion": "צבא הגנה לישראל"},
        {"id": 7, "text": "a CA and a PK", "acronym": "PK", "expansion": "primary key"},
        {"text": "QZX", "acronym": "QZX", "expansion": "quality zone experts"},
        {"text": "Dear MB", "acronym": "MB", "expansion": None},
        {"text": "It MUST be", "start": 3.0, "end": "7", "expansions": []},
    ]
    path = tmp_path / "labels.jsonl"
    path.write_bytes(("\ufeff" + "".join(json.dumps(label) + "\r\n" for label in labels) + "\r\n").encode())
    result = acrofast.evaluate(dictionary, mentions=path)
    assert [(miss.kind, miss.place) for miss in result.misses] == [
        ("wrong", "7"),
        ("unanswered", "line 4"),
        ("unwanted", "line 5"),
    ]
    assert (result.total, result.answered, result.right, result.precision, result.pair_recall) == (6, 4, 3, 0.5, None)
    assert acrofast.evaluate(dictionary, mentions=labels).accuracy == result.accuracy == 0.5


@pytest.mark.parametrize(
    ("label", "cause"),
    [
        ("secret", "is not a labelled mention"),
        ({"text": "secret CA", "acronym": "CA"}, "has no 'expansion'"),
        ({"text": "secret", "acronym": "CA", "expansion": "x"}, "as its text writes it"),
        ({"text": "secret", "start": 4, "end": 9, "expansion": "x"}, "not a span"),
    ],
)
def test_a_bad_label_is_placed_and_not_echoed(dictionary, label, cause):
    with pytest.raises(acrofast.InputError, match=rf"mentions\[0\]: .*{cause}") as caught:
        acrofast.evaluate(dictionary, mentions=[label])
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize("options", [{}, {"gold": [], "mentions": []}, {"gold": []}, {"mentions": []}])
def test_it_needs_one_kind_of_label(dictionary, options):
    with pytest.raises(acrofast.InputError):
        acrofast.evaluate(dictionary, **options)
