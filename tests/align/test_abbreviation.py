import itertools
import math
import pickle
import random
import unicodedata

import pytest

from acrofast.abbreviation import abbreviate, abbreviate_many
from acrofast.errors import InputError
from acrofast.toolkit import built_in

NAMES = ["고려대학교", "중앙재난안전대책본부", "Domain Name System", "research & development", "בית חולים", "גמרא"]


def ranked(name, **options):
    return [(found.acronym, found.score, found.type) for found in abbreviate(name, **options)]


@pytest.mark.parametrize(
    ("name", "acronym", "kind"),
    [
        ("Museum of Science and Technology", "MOST", "CGT"),
        ("University of Pennsylvania", "UPenn", "SGT"),
        ("Oxford University Alumni Association", "Oxford Alumni Association", "WGT"),
        ("radio detecting and ranging", "radar", "MGT"),
        ("고려대학교", "고대", "SGT"),
        ("교육인적자원부", "교육부", "WGT"),
        ("대우자동차판매", "대우자판", "MGT"),
        ("5·18민주화운동 진상규명을 위한 특별법", "5·18진상규명법", "MGT"),
    ],
)
def test_every_generation_type_is_made_and_named(name, acronym, kind):
    assert {found.acronym: found.type for found in abbreviate(name, limit=25)}[acronym] == kind


@pytest.mark.parametrize(
    ("name", "acronym"),
    [
        ("transmission control protocol", "TCP"),
        ("Input/Output", "I/O"),
        ("research & development", "R&D"),
        ("Port VLAN ID", "PVID"),
        ("בית חולים", 'בי"ח'),
        ("אחר כך", 'אח"כ'),
        ("גמרא", "גמ'"),
        ("공정거래위원회", "공정위"),
    ],
)
def test_first_answer(name, acronym):
    assert abbreviate(name)[0].acronym == acronym


def test_final_forms_stand_only_at_the_end():
    acronyms = [found.acronym for found in abbreviate("בן אדם לחברו", limit=100) if found.type != "WGT"]
    assert 'בנא"ל' in acronyms
    assert all(set(acronym[:-1]).isdisjoint("ךםןףץ") for acronym in acronyms)


@pytest.mark.parametrize("name", NAMES)
def test_scores_are_probabilities_of_distinct_acronyms(name):
    found = abbreviate(name, limit=1000)
    scores = [one.score for one in found]
    assert scores == sorted(scores, reverse=True)
    assert 0.5 < sum(scores) < 1
    assert len({one.acronym for one in found}) == len(found)
    assert not any(one.attested for one in found)
    assert abbreviate(name, limit=3) == found[:3] == pickle.loads(pickle.dumps(found[:3]))


def test_letters_point_into_the_name():
    name = "「중앙 재난·안전 대책본부」"
    for found in abbreviate(name):
        assert "".join(name[offset] for offset in found.letters) == found.acronym


@pytest.mark.parametrize(
    "name",
    ["개인 정보 보호 위원회", "「개인정보·보호위원회」", "개인정보ㆍ보호 위원회\r\n", "\ufeff개인정보보호위원회"],
)
def test_a_korean_name_is_the_same_however_it_is_written(name):
    assert ranked(name) == ranked(unicodedata.normalize("NFD", name)) == ranked("개인정보보호위원회")


def test_candidates_are_the_cheapest_of_all_subsets():
    name = "중앙재난안전대책본부"
    formation = built_in().formation
    subsets = ["".join(taken) for size in range(2, 10) for taken in itertools.combinations(name, size)]
    costs = dict(zip(subsets, formation.costs([name] * len(subsets), subsets), strict=True))
    candidates = {letters: cost for letters, cost, _ in formation.candidates(name)}
    assert sorted(candidates.values()) == sorted(costs.values())[:64]
    assert candidates == {letters: costs[letters] for letters in candidates}


@pytest.mark.parametrize("name", NAMES)
def test_shape_scores_are_the_logs_of_the_scores(name):
    found = abbreviate(name)
    scores = built_in().formation.shape_scores([name] * len(found), [one.acronym for one in found])
    assert scores.tolist() == pytest.approx([math.log(one.score) for one in found], abs=1e-4)


def test_shape_scores_reach_past_the_candidates():
    name = "중앙재난안전대책본부"
    assert "앙난전책" not in [found.acronym for found in abbreviate(name, limit=1000)]
    usual, odd, impossible = built_in().formation.shape_scores([name] * 3, ["중대본", "앙난전책", "본중"])
    assert usual > odd > impossible == -math.inf


def test_batches_are_lazy_and_agree_with_single_calls():
    batch = abbreviate_many(itertools.cycle(NAMES))
    assert list(itertools.islice(batch, 600))[-len(NAMES) :] == [abbreviate(name) for name in NAMES]


@pytest.mark.parametrize("name", ["", "  ", "...", "a", "법", "\ud800"], ids=range(6))
def test_what_cannot_be_shortened_has_no_acronym(name):
    assert abbreviate(name) == []


def test_a_long_statute_name():
    name = "대한민국과 아메리카합중국 간의 상호방위조약에 의한 시설과 구역 및 " * 4 + "협정의 시행에 관한 특별법"
    assert abbreviate(name)[0].acronym.endswith("법")


@pytest.mark.parametrize("name", ["word " * 10_000, "가" * 513, "a " * 513], ids=range(3))
def test_absurd_names_are_refused_without_being_echoed(name):
    with pytest.raises(InputError, match=r"^name 2 is too long to abbreviate: the limit is 512 letters$"):
        list(abbreviate_many(["a short name", name]))


@pytest.mark.parametrize("name", ["가" * 512, "a " * 512, "a" * 512], ids=range(3))
def test_names_at_the_limit_give_finite_scores(name):
    assert all(0 <= found.score <= 1 for found in abbreviate(name))


def test_any_mixture_of_characters_gives_well_formed_results():
    generator = random.Random(0)
    alphabet = "abtxAB12  -&/'\"._·ㆍ고대법\u1100\u1161\u11a8אבךמ׳״\u05b0\ufb2a\ufb4f\u0301\u200fαİßﬁ漢😀\ud800\0"
    names = ["".join(generator.choices(alphabet, k=generator.randint(1, 14))) for _ in range(2000)]
    for name, acronyms in zip(names, abbreviate_many(names), strict=True):
        assert sum(found.score for found in acronyms) <= 1
        for found in acronyms:
            assert found.acronym
            assert list(found.letters) == sorted(found.letters)
            assert found.letters[-1] < len(name)


def test_options():
    assert ranked("고려대학교", language="ko") == ranked("고려대학교")
    with pytest.raises(InputError, match="unknown language"):
        abbreviate("name", language="xx")
    with pytest.raises(InputError, match="limit"):
        abbreviate("name", limit=0)
    with pytest.raises(TypeError, match="one str"):
        abbreviate_many("one name")
    with pytest.raises(TypeError, match="expected a str"):
        abbreviate(None)
