"""What a gold list does: by itself, in a build, and applied afterwards."""

import pytest

import acrofast
from acrofast.formats.gold import read_gold
from acrofast.languages import choose
from acrofast.store.entries import Entry, StoredSense
from acrofast.store.gold import GoldList
from acrofast.store.packing import pack, write_dictionary
from acrofast.toolkit import Toolkit

ACCESS, CODE = "media access control", "message authentication code"
FRAMES = "The switch learns each MAC address from the frames on its ports."


@pytest.fixture(params=["alone", "build", "amend"])
def with_gold(request, small_corpus, small_dictionary):
    return {
        "alone": lambda pairs: acrofast.build(gold=[("MAC", ACCESS), ("MAC", CODE), *pairs]),
        "build": lambda pairs: acrofast.build(small_corpus, gold=pairs, threads=1),
        "amend": small_dictionary.amend,
    }[request.param]


def test_a_known_sense_is_certain_and_carries_its_id(with_gold):
    dictionary = with_gold([("QZX", "quality zone experts", "T1"), ("NEW", "network edge worker"), ("MAC", CODE, "C2")])
    (sense,) = dictionary["QZX"]
    assert (sense.score, sense.share, sense.source, sense.id) == (1, pytest.approx(1, abs=0.3), "gold", "T1")
    assert dictionary.lookup("network edge workers")[0].acronym == "NEW"
    (mention,) = dictionary.expand("Page QZX now.")
    assert (mention.expansion, mention.source, mention.id) == ("quality zone experts", "gold", "T1")
    assert dictionary.expand(f"a {CODE} (MAC)")[0].id == "C2"
    assert len(dictionary["MAC"]) == 2


def test_a_known_sense_competes_on_context(with_gold):
    text = f"{FRAMES} It controls access to the media."
    assert with_gold([("MAC", CODE)]).expand(text, min_score=0)[0].expansion == ACCESS


def test_a_preferred_sense_wins_unless_the_document_defines_another(with_gold):
    dictionary = with_gold([("MAC", CODE, None, "preferred")])
    assert dictionary["MAC"][0].expansion == CODE
    assert dictionary.expand(FRAMES)[0].expansion == CODE
    assert dictionary.expand(f"The {ACCESS} (MAC) layer.")[0].expansion == ACCESS


def test_a_rejected_sense_is_never_given(with_gold):
    dictionary = with_gold([("MAC", "Media-Access Controls", None, "rejected")])
    assert [sense.expansion for sense in dictionary["MAC"]] == [CODE]
    assert dictionary.lookup(ACCESS, min_score=0) == []
    texts = [FRAMES, f"The {ACCESS} (MAC) layer. A MAC."]
    for mentions in (*dictionary.expand_many(texts, min_score=0), dictionary.expand(texts[1])):
        assert mentions
        assert ACCESS not in {answer.expansion for mention in mentions for answer in (mention, *mention.alternatives)}


def test_a_later_list_overrides_an_earlier_one(small_dictionary):
    rejected = small_dictionary.amend([("SSO", "single sign-on", None, "rejected")])
    assert "SSO" not in rejected
    assert "SSO" in small_dictionary
    assert rejected.amend({"QZX": "quality zone experts"}).expand("single sign-on (SSO)")[0].expansion is None
    assert rejected.amend({"SSO": "Single Sign-On"}).expand("SSO")[0].expansion == "Single Sign-On"


def test_amending_keeps_all_else(small_dictionary):
    store = small_dictionary._store
    parts = [pack(list(store.entries_with_models()), store.toolkit)]
    kept = {"topics": store.topics(), "summary": store.header.summary, "method": "yoon"}
    old = acrofast.Dictionary(write_dictionary(parts, store.toolkit, extra_blocks={"more": b"data"}, **kept))
    assert old.amend([]).to_bytes() == old.to_bytes()
    new = old.amend({"공정위": "공정거래위원회"})
    assert (new.method, bytes(new._store.blocks["more"])) == ("yoon", b"data")
    assert (len(new), new.summary.gold_senses, new.summary.languages) == (len(old) + 1, 1, ("en", "ko"))
    assert new.expand(FRAMES, min_score=0) == small_dictionary.expand(FRAMES, min_score=0)


@pytest.mark.parametrize(
    ("senses", "pairs", "expected"),
    [
        ([], [("a",), ("b",)], {"a": 0.5, "b": 0.5}),
        ([("a", 0.99, 0.8, "definition")], [("a",)], {"a": 0.8}),
        ([("a", 0.99, 0.6, "definition")], [("b",)], {"a": 0.6, "b": 0.4}),
        ([("a", 0.99, 1.0, "definition")], [("b",)], {"a": 0.9, "b": 0.1}),
        ([("a", 0.7, 0.7, "corpus")], [("b",)], {"a": 0.3, "b": 0.7}),
        ([("a", 0.7, 0.7, "corpus"), ("b", 0.1, 0.01, "corpus")], [("a", None, "rejected"), ("b",)], {"b": 1}),
        ([("a", 0.9, 0.5, "corpus"), ("b", 0.9, 0.25, "corpus")], [("a", None, "rejected")], {"b": 0.5}),
        ([("a", 0.9, 0.9, "corpus"), ("b", 0.2, 0.1, "corpus")], [("a", None, "rejected")], {"b": 0.2}),
    ],
)
def test_shares_follow_the_decisions_and_then_stay(senses, pairs, expected):
    toolkit = Toolkit(choose("en"))
    stored = [
        StoredSense(f"x {key}", toolkit.text.sense_key(f"x {key}"), *rest, occurrences=5) for key, *rest in senses
    ]
    entry = Entry("XY", "XY", "en", stored, mentions=100)
    gold = GoldList(read_gold([("XY", f"x {key}", *rest) for key, *rest in pairs]), toolkit)
    for _ in range(2):
        gold.apply(entry)
        assert {sense.expansion[-1]: sense.share for sense in entry.senses} == pytest.approx(expected)
