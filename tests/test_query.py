"""Widening search queries."""

import random
import unicodedata

import pytest

import acrofast

GOLD = {
    "SSO": "single sign-on",
    "DoD": "Department of Defense",
    "SSOS": "secure server operating system",
    "TLS": "transport layer security",
    "DTLS": "datagram transport layer security",
    "IT": "information technology",
    "IM": "instant messaging",
    "BU": "business unit",
    "DOE": "Department of Energy",
    "I/O": "input/output",
    "C++": "C plus plus",
    ".NET": "network enabled technologies",
    "U.S.": "United States",
    'צה"ל': "צבא ההגנה לישראל",
    'מנכ"ל': "מנהל כללי",
    'ש"ח': "שקל חדש",
    "공정위": "공정거래위원회",
}


@pytest.fixture(scope="module")
def dictionary():
    return acrofast.build(gold=GOLD)


def widened(dictionary, query):
    terms = dictionary.expand_query(query)
    assert all(query[term.start : term.end] == term.text for term in terms)
    return [(term.text, *(alternative.text for alternative in term.alternatives)) for term in terms]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("sso timeout", [("sso", "single sign-on")]),
        ("😀 Sso, DOD?", [("Sso", "single sign-on"), ("DOD", "Department of Defense")]),
        ("two dods", [("dods", "Department of Defense")]),
        ("two SSOs", [("SSOs", "single sign-on")]),
        ("the SINGLE SIGN ON page", [("SINGLE SIGN ON", "SSO")]),
        ("department of defense of old", [("department of defense", "DoD")]),
        ("datagram transport layer security", [("datagram transport layer security", "DTLS")]),
        ("sso/tls", [("sso", "single sign-on"), ("tls", "transport layer security")]),
        ("i/o in c++ or .net", [("i/o", "input/output"), ("c++", "C plus plus"), (".net", GOLD[".NET"])]),
        ("u.s. law", [("u.s.", "United States")]),
        ("IT support", [("IT", "information technology")]),
        ("שירות בצה״ל", [("בצה״ל", "צבא ההגנה לישראל")]),
        ("שכר המנכל", [("המנכל", "מנהל כללי")]),
        ("גיוס לצבא ההגנה לישראל", [("לצבא ההגנה לישראל", 'צה"ל')]),
        ("공정위는 과징금", [("공정위는", "공정거래위원회")]),
        ("공정 거래 위원회에서 발표", [("공정 거래 위원회에서", "공정위")]),
    ],
)
def test_both_directions(dictionary, query, expected):
    assert widened(dictionary, query) == expected


@pytest.mark.parametrize(
    "query",
    [
        "",
        "is it down",
        "It is down",
        "WHY IS IT DOWN",
        "its bus does",
        "tell us",
        "site:example.sso",
        "i'm in b/u",
        "vitamin c net",
        "הוא שח",
        "공정위험",
    ],
)
def test_ordinary_words_are_left_alone(dictionary, query):
    assert dictionary.expand_query(query) == []


def test_the_corpus_says_what_is_an_ordinary_word():
    texts = ["A read-only memory (ROM) and a computer-aided test (CAT). The cat sat by a cat, and the cat saw a cat."]
    dictionary = acrofast.build(texts=texts, threads=1)
    assert widened(dictionary, "cat rom cats") == [("rom", "read-only memory")]
    assert widened(dictionary, "CAT results") == [("CAT", "computer-aided test")]
    rom, cat = (term.alternatives[0] for term in dictionary.expand_query("read only memory, computer aided test"))
    assert cat.weight < rom.weight


def test_one_author_does_not_abbreviate_an_everyday_word():
    dictionary = acrofast.build(texts=["Send the request (REQ) first, then wait for the next REQ."], threads=1)
    assert dictionary["REQ"]
    assert widened(dictionary, "feature request") == []
    assert widened(dictionary, "req lost") == [("req", "request")]
    assert widened(dictionary.amend({"REQ": "request"}), "feature request") == [("request", "REQ")]


def test_affixes_are_reported(dictionary):
    terms = dictionary.expand_query('ובצה"ל ' + unicodedata.normalize("NFD", "공정위에서"))
    assert [(term.prefix, term.suffix) for term in terms] == [("וב", ""), ("", "에서")]


def test_context_weighs_the_senses():
    dictionary = acrofast.build(gold=[("MAC", "media access control", "C1"), ("MAC", "message authentication code")])
    (term,) = dictionary.expand_query("mac")
    assert [(other.weight, other.kind) for other in term.alternatives] == [(0.5, "expansion")] * 2
    assert dictionary.expand_query("media access control")[0].alternatives == (
        acrofast.QueryAlternative("MAC", 0.5, "acronym", "C1"),
    )
    preferring = dictionary.amend([("MAC", "message authentication code", None, "preferred")])
    assert widened(preferring, "mac address") == [("mac", "message authentication code")]


def test_a_corpus_lends_its_context(small_dictionary):
    def weight(query):
        (term,) = small_dictionary.expand_query(query)
        return next(other.weight for other in term.alternatives if other.text == "message authentication code")

    assert weight("receiver computes mac with secret key and hash") > weight("switch learns mac address from frames")


def test_spans_hold_for_any_text(dictionary):
    generator = random.Random(0)
    pieces = [*GOLD, *GOLD.values(), *" \n\0\ud800.+/-'\"😀\u0301\u200fבs", "는", "  "]
    for _ in range(300):
        query = "".join(generator.choices(pieces, k=8))
        terms = dictionary.expand_query(query)
        edges = [edge for term in terms for edge in (term.start, term.end)]
        assert edges == sorted(edges)
        assert all(query[term.start : term.end] == term.text for term in terms)
        assert all(0 < other.weight <= 1 for term in terms for other in term.alternatives)


def test_a_document_is_refused(dictionary):
    with pytest.raises(acrofast.InputError, match="use expand"):
        dictionary.expand_query("word " * 30_000)
