"""A dictionary as a mapping, and between threads and processes."""

import copy
import itertools
import multiprocessing
import pickle
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import acrofast

TEXTS = ["The switch learns a MAC address.", "", "SSO and QZX", "a consumer price index (CPI); CPI"]


def test_it_is_a_read_only_mapping(small_dictionary):
    assert isinstance(small_dictionary, Mapping)
    assert sorted(small_dictionary) == ["IT", "MAC", "SSO"]
    assert len(small_dictionary) == len(dict(small_dictionary)) == 3
    assert {sense.expansion for sense in small_dictionary["MAC"]} == {
        "media access control",
        "message authentication code",
    }
    for absent in ("QZX", "mac", "", "\ud800", "MAC\0", 7, None):
        assert absent not in small_dictionary
        assert small_dictionary.get(absent) is None
    with pytest.raises(TypeError):
        small_dictionary["QZX"] = []
    with pytest.raises(AttributeError):
        small_dictionary["MAC"][0].score = 0
    small_dictionary["MAC"].clear()
    assert small_dictionary["MAC"]


@pytest.mark.parametrize(
    ("term", "acronym"),
    [
        (" sso ", "SSO"),
        ("SSOs", "SSO"),
        ("S.S.O.", "SSO"),
        ("the Single Sign On", "SSO"),
        ("צה״ל", 'צה"ל'),
        ('ובצה"ל', 'צה"ל'),
        ("공정위는", "공정위"),
        ("공정 거래 위원회", "공정위"),
    ],
)
def test_lookup_forgives_the_way_a_term_is_typed(term, acronym):
    dictionary = acrofast.build(gold={"SSO": "single sign-on", 'צה"ל': "צבא ההגנה לישראל", "공정위": "공정거래위원회"})
    assert [sense.acronym for sense in dictionary.lookup(term)] == [acronym]


def test_copies_answer_alike_after_the_file_is_gone(small_dictionary, tmp_path):
    small_dictionary.save(tmp_path / "d.acro")
    loaded = acrofast.load(tmp_path / "d.acro")
    pickled = pickle.dumps(loaded)
    (tmp_path / "d.acro").unlink()
    for other in (pickle.loads(pickled), copy.deepcopy(loaded), acrofast.Dictionary.from_bytes(loaded.to_bytes())):
        assert other == small_dictionary
        assert other.expand(TEXTS[0]) == small_dictionary.expand(TEXTS[0])


def test_results_pickle(small_dictionary):
    results = [
        *small_dictionary["MAC"],
        *small_dictionary.expand(TEXTS[3]),
        *small_dictionary.expand_query("sso"),
        *acrofast.extract(TEXTS[3]),
        *acrofast.diff(acrofast.Dictionary.empty(), small_dictionary),
        acrofast.evaluate(small_dictionary, gold={"QZX": "quality zone experts"}),
    ]
    assert pickle.loads(pickle.dumps(results)) == results
    assert len(set(results)) == len(results)


def test_threads_and_processes_share_it(small_dictionary, small_dictionary_file):
    expected = [small_dictionary.expand(text) for text in TEXTS]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(acrofast.load(small_dictionary_file).expand, TEXTS * 50)) == expected * 50
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as processes:
        assert list(processes.map(small_dictionary.expand, TEXTS)) == expected


@pytest.mark.parametrize("threads", [1, 3])
def test_many_is_lazy_and_equals_single(small_dictionary, threads):
    for many, single in (
        (small_dictionary.expand_many, small_dictionary.expand),
        (small_dictionary.annotate_many, small_dictionary.annotate),
        (acrofast.extract_many, acrofast.extract),
    ):
        endless = many(itertools.cycle(TEXTS), threads=threads)
        assert list(itertools.islice(endless, 2000)) == [single(text) for text in TEXTS] * 500
        with pytest.raises(acrofast.InputError, match="not one str"):
            many("one text")
        with pytest.raises(acrofast.InputError, match="threads"):
            many(TEXTS, threads=0)


def test_wrong_arguments_are_named(small_dictionary):
    for method in (small_dictionary.expand, small_dictionary.lookup, small_dictionary.expand_query):
        with pytest.raises(TypeError, match="expected a str, not bytes"):
            method(b"MAC")
        with pytest.raises(acrofast.InputError, match="min_score"):
            method("MAC", min_score=50)
    with pytest.raises(TypeError, match=r"texts\[1\]: expected a str, not NoneType"):
        list(small_dictionary.annotate_many(["MAC", None]))
    with pytest.raises(acrofast.InputError, match="takes the texts alone"):
        small_dictionary.expand_many({"id": "MAC"})
    with pytest.raises(TypeError, match="old: expected a Dictionary, not str"):
        acrofast.diff("old.acro", small_dictionary)


def test_lower_case_uses_make_a_word_only_of_what_can_be_one():
    texts = [
        "The round trip time (RTT) is measured. Set rtt to one. The rtt option is the default.",
        "The random access memory (RAM) is small. A ram is a sheep, and the ram has horns.",
        "The test run yield (TRY) is low. We try again, and try harder.",
    ]
    found = {sense.acronym: sense.word_like for sense in acrofast.build(texts=texts).senses()}
    assert found == {"RTT": False, "RAM": True, "TRY": True}
