import itertools
import math
import random
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from acrofast._engine.align import MAX_UNITS
from acrofast._engine.text import Languages
from acrofast.languages import BUILT_IN
from acrofast.languages.language import words
from acrofast.toolkit import Toolkit, built_in

FORMATION = built_in().formation
WORDS = {
    "en": words("data base of the transfer to two Port VLAN ID exchange network NetWare 3rd protocol peer α é"),
    "he": words("בית הדין גבוה לצדק על פי רבי משה בן מימון ארץ"),
    "ko": words("공정 거래 위원회 고려 대학교 및 에 관한 법률 한국 KT 18"),
}


def cost(phrase, acronym):
    return FORMATION.align(phrase, acronym)[0]


@pytest.mark.parametrize(
    ("phrase", "acronym", "rule"),
    [
        ("Transmission Control Protocol", "TCP", "[1,1,1]"),
        ("optional whitespace", "OWS", "[1,16]"),
        ("relational database management system", "RDBMS", "[1,15,1,1]"),
        ("military network", "MILNET", "[123,123]"),
        ("route request", "RREQ", "[1,123]"),
        ("HMAC-based one-time password", "HOTP", "[1, ,1,1,1]"),
        ("Port VLAN ID", "PVID", "[1,1,12]"),
        ("write request", "WRQ", "[1,13]"),
        ("Internetwork Packet Exchange", "IPX", "[1,1,1]"),
        ("cross-site scripting", "XSS", "[1,1,1]"),
        ("error", "ERR", "[123]"),
        ("peer-to-peer", "P2P", "[1,1,1]"),
        ("World Wide Web Consortium", "W3C", "[1, ,1,1]"),
        ("Third Generation Partnership Project", "3GPP", "[1,1,1,1]"),
        ("research and development", "R&D", "[1, ,1]"),
        ("input/output", "I/O", "[1,1]"),
        ("tumor necrosis factor α", "TNFa", "[1,1,1,1]"),
        ("tumor necrosis factor alpha", "TNF-α", "[1,1,1,1]"),
        ("central processing unit", "CPUs", "[1,1,1]"),
        ("United States", "U.S.", "[1,1]"),
        ("בית חולים", 'בי"ח', "[12,1]"),
        ("בֵּית חוֹלִים", "בי״ח", "[12,1]"),
        ("בית הדין הגבוה לצדק", 'בג"ץ', "[1, ,h+2,l+2]"),
        ("רבי", "ר'", "[1]"),
        ("גמרא", "גמ׳", "[12]"),
        ("공정 거래 위원회", "공정위", "[12, ,1]"),
    ],
)
def test_each_kind_of_formation_is_within_the_usual_cost(phrase, acronym, rule):
    language = list(BUILT_IN).index(Languages(tuple(BUILT_IN.values())).code_of(phrase))
    found = FORMATION.align(phrase, acronym)
    assert found[1] == rule
    assert 0 <= found[0] <= FORMATION.usual_max_cost(language)


@pytest.mark.parametrize(("phrase", "acronym"), [("DNS public key", "DNSKEY"), ("transmit", "TX")])
def test_rare_formations_align(phrase, acronym):
    assert cost(phrase, acronym) < 15


@pytest.mark.parametrize(
    ("phrase", "acronym"),
    [
        ("Transmission Control Protocol", "PCTM"),
        ("", "A"),
        ("word", ""),
        ("word", "..."),
        ("\ud800\0", "A"),
        ("a" * (MAX_UNITS + 1), "AA"),
        ("a " * 10_000, "AA"),
        ("גמרא", "גר'"),
        ("גמרא", "גמרא'"),
        ("רבי משה", "ר'"),
    ],
    ids=range(10),
)
def test_what_cannot_be_formed(phrase, acronym):
    assert FORMATION.align(phrase, acronym) is None


def test_letters_are_code_point_offsets():
    assert FORMATION.align("😀 École Normale", "EN")[2] == (2, 8)
    assert FORMATION.align(unicodedata.normalize("NFD", "고려대학교"), "고대")[2] == (0, 4)


def test_letter_case_of_ordinary_words_does_not_count():
    phrase = "transmission control protocol"
    assert cost(phrase, "TCP") == cost(phrase.title(), "TCP") == cost(phrase.upper(), "tcp")


def test_korean_spacing_and_punctuation_do_not_count():
    spellings = ["금융통화위원회", "금융 통화 위원회", "「금융·통화위원회」", "금융ㆍ통화 위 원회"]
    assert len({cost(name, "금통위") for name in spellings}) == 1


def test_words_that_give_nothing_cost_more():
    assert cost("control protocol", "CP") < cost("the control protocol", "CP") < cost("control message protocol", "CP")


@pytest.mark.parametrize("phrase", ["main bus", "בית ספר", "공정거래위원회"])
def test_costs_are_a_distribution(phrase):
    # No letter repeats, so each subset spells its own acronym. Only the empty one is missing from the sum.
    letters = phrase.replace(" ", "")
    subsets = ["".join(taken) for size in range(1, 8) for taken in itertools.combinations(letters, size)]
    assert sum(math.exp(-cost(phrase, acronym)) for acronym in subsets) == pytest.approx(1, abs=0.04)


def random_pairs(code, count):
    generator = random.Random(code)
    for _ in range(count):
        phrase = generator.choice(" -").join(generator.choices(WORDS[code], k=generator.randint(1, 5)))
        starts = (word[: generator.choice([0, 1, 1, 1, 2, 3])] for word in phrase.replace("-", " ").split())
        yield phrase, "".join(starts).upper() + generator.choice(["", "", "", "X", "2", "s", "'"])


@pytest.mark.parametrize("code", WORDS)
@pytest.mark.parametrize("max_cost", [3, 8, 25])
def test_matcher_agrees_with_aligning_every_pair(code, max_cost):
    phrases, acronyms = zip(*random_pairs(code, 150), strict=True)
    pairs = list(itertools.product(range(150), repeat=2))
    costs = FORMATION.costs([phrases[phrase] for phrase, _ in pairs], [acronyms[acronym] for _, acronym in pairs])
    expected = [(*pair, cost) for pair, cost in zip(pairs, costs, strict=True) if cost <= max_cost]
    assert len(expected) > 10
    assert sorted(zip(*FORMATION.match_many(phrases, acronyms, max_cost), strict=True)) == expected


def test_matcher_follows_more_than_64_symbols():
    syllables = [chr(0xAC00 + 28 * step) for step in range(200)]
    acronyms = [syllable + "대" for syllable in syllables]
    phrases, found, _ = FORMATION.match_many([syllable + "산대학교" for syllable in syllables], acronyms, 30)
    assert phrases.tolist() == found.tolist() == list(range(200))


def test_matcher_is_bounded_where_every_path_fits():
    assert len(FORMATION.match_many(["a" * 60 + " " + "a" * 60], ["A" * size for size in range(1, 40)], 400)[0]) > 10


def test_batches_agree_with_single_calls_after_the_cache_overflows():
    generator = random.Random(0)
    filler = ["".join(generator.choices("abcdefgh", k=30)) for _ in range(10_000)]
    pairs = list(random_pairs("en", 200))
    phrases, acronyms = zip(*pairs, *((word, "A") for word in filler), *pairs, strict=True)
    batch = FORMATION.align_many(phrases, acronyms)
    assert batch[:200] == batch[-200:] == [FORMATION.align(*pair) for pair in pairs]


def test_threads_share_a_formation():
    phrases, acronyms = zip(*random_pairs("en", 500), strict=True)
    with ThreadPoolExecutor(2) as pool:
        first, *others = pool.map(FORMATION.align_many, [phrases] * 4, [acronyms] * 4)
    assert others == [first] * 3


def test_a_new_language_can_borrow_weights():
    russian = replace(BUILT_IN["en"], code="ru", script=("Ая",), vowels="аеиоуыэюя")
    formation = Toolkit([russian]).formation
    assert formation.align("Московский государственный университет", "МГУ")[1] == "[1,1,1]"


def test_batches_must_pair_up():
    with pytest.raises(ValueError, match="as many"):
        FORMATION.align_many(["one", "two"], ["O"])
