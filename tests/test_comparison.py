"""What diff reports."""

import acrofast


def changes(old, new, **options):
    return [(change.kind, change.expansion, change.fields) for change in acrofast.diff(old, new, **options)]


def test_a_dictionary_equals_itself(small_dictionary):
    assert changes(small_dictionary, small_dictionary, min_score=0, min_change=0) == []


def test_senses_are_matched_by_key():
    old = acrofast.build(gold=[("U.S.", "United States"), ("CA", "certificate authority"), ("PK", "public key")])
    new = acrofast.build(gold=[("US", "United States"), ("CA", "Certificate Authorities", "7"), ("PK", "primary key")])
    assert changes(old, new) == [
        ("changed", "Certificate Authorities", ("expansion", "id")),
        ("removed", "public key", ()),
        ("added", "primary key", ()),
    ]


def test_small_moves_are_left_out():
    old = acrofast.build(gold={"PK": "public key"})
    new = old.amend({"PK": "primary key"})
    assert changes(old, new) == [("changed", "public key", ("share",)), ("added", "primary key", ())]
    assert changes(old, new, min_change=0.6) == [("added", "primary key", ())]


def test_crossing_the_threshold_adds_or_removes(small_dictionary):
    accepted = small_dictionary.amend({"SSO": "single sign-on"})
    (change,) = acrofast.diff(small_dictionary, accepted, min_score=1)
    assert (change.kind, change.old.source, change.new.source) == ("added", "definition", "gold")
    assert [change.kind for change in acrofast.diff(accepted, small_dictionary, min_score=1)] == ["removed"]
