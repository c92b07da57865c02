"""`Dictionary.abbreviate` for languages that mark their acronyms."""

import pytest

import acrofast
from acrofast.errors import InputError


def test_a_known_sense_comes_first(small_dictionary):
    best, *others = small_dictionary.abbreviate("Single Sign-On")
    assert (best.acronym, best.attested, best.letters) == ("SSO", True, (0, 7, 12))
    assert best.score > 0.9
    assert not any(other.attested for other in others)


def test_an_acronym_in_use_gains_on_its_shape(small_dictionary):
    name = "quick zebra xylophone"
    by_shape, in_use = acrofast.abbreviate(name)[0], small_dictionary.abbreviate(name)[0]
    assert (by_shape.acronym, by_shape.attested) == ("QZX", False)
    assert (in_use.acronym, in_use.attested) == ("QZX", True)
    assert by_shape.score < in_use.score < 1


def test_a_gold_pair_need_not_align():
    dictionary = acrofast.build(gold=[("5-HT", "serotonin"), ('בי"ח', "בית חולים")])
    best = dictionary.abbreviate("serotonin")[0]
    assert (best.acronym, best.score, best.attested, best.letters) == ("5-HT", 1, False, ())
    assert dictionary.abbreviate("בית חולים")[0].acronym == 'בי"ח'


@pytest.mark.parametrize("name", ["consumer price index", "בית חולים", "공정거래위원회", ""])
def test_an_empty_dictionary_ranks_by_shape(name):
    found, by_shape = acrofast.Dictionary.empty().abbreviate(name), acrofast.abbreviate(name)
    assert [(one.acronym, one.type, one.letters) for one in found] == [
        (one.acronym, one.type, one.letters) for one in by_shape
    ]
    assert [one.score for one in found] == pytest.approx([one.score for one in by_shape], rel=1e-4)


def test_wrong_calls(small_dictionary):
    with pytest.raises(InputError, match="limit"):
        small_dictionary.abbreviate("single sign-on", limit=0)
    with pytest.raises(TypeError, match="one str"):
        small_dictionary.abbreviate_many("single sign-on")
    with pytest.raises(TypeError, match="str"):
        small_dictionary.abbreviate(5)
