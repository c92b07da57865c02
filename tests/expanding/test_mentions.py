import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from reference.corpus import TOPICS, documents, passage

import acrofast

GOLD = {
    "CPU": "central processing unit",
    "IPv6": "Internet Protocol version 6",
    "P2P": "peer-to-peer",
    "R&D": "research and development",
    "US": "United States",
    "mRNA": "messenger RNA",
    "c/o": "care of",
    "b.i.d.": "twice a day",
    "pt": "patient",
    "C++": "C with classes",
    ".NET": "Microsoft's framework",
    "TGF-β": "transforming growth factor beta",
    "TGF": "transforming growth factor",
    "IT": "information technology",
    "ALL": "acute lymphoblastic leukemia",
    "PM": "project manager",
    'צה"ל': "צבא ההגנה לישראל",
    "공정위": "공정거래위원회",
}


@pytest.fixture(scope="module")
def listed():
    return acrofast.build(gold=GOLD)


def answers(dictionary, text):
    return [(mention.text, mention.expansion) for mention in dictionary.expand(text)]


@pytest.mark.parametrize(("acronym", "expansion"), GOLD.items())
def test_any_acronym_of_the_dictionary_is_matched(listed, acronym, expansion):
    assert answers(listed, f"then the {acronym} again") == [(acronym, expansion)]


@pytest.mark.parametrize(
    ("written", "acronym", "suffix"),
    [("CPUs", "CPU", "s"), ("CPU’s", "CPU", "’s"), ("U.S.", "US", ""), ("공정위는", "공정위", "는")],
)
def test_affixes_and_dots(listed, written, acronym, suffix):
    (mention,) = listed.expand(f"a {written} b")
    assert (mention.text, mention.acronym, mention.suffix) == (written, acronym, suffix)
    assert mention.acronym_span == (2, 2 + len(written) - len(suffix))


@pytest.mark.parametrize(
    "text",
    [
        "it is so",
        "DO NOT USE IT AT ALL",
        "see https://example.org/CPU/x",
        "CPU@example.org",
        "MAX_CPU_COUNT",
        "apt",
        "www.example.org/CPU",
        "ALL RIGHTS RESERVED",
        "at 3 PM or 10:30 PM",
    ],
)
def test_what_is_not_a_mention(listed, text):
    assert [expansion for _, expansion in answers(listed, text) if expansion] == []


def test_an_unknown_acronym_is_a_mention_without_an_expansion(listed):
    assert answers(listed, "the QZX team") == [("QZX", None)]


def test_a_definition_covers_earlier_mentions_and_lasts_until_the_next(listed):
    text = "Ask the PM. The project manager (PM) is out, so the PM left. Particulate matter (PM) rose; PM is harmful."
    assert [expansion for _, expansion in answers(listed, text)] == ["project manager"] * 3 + ["Particulate matter"] * 2


@pytest.mark.parametrize(
    ("definition", "text", "carried"),
    [
        ("We measured the area (A).", "A patient took vitamin A.", 0),
        ("They ate a control (C) diet.", "Keep it at 37 °C.", 0),
        ("Indium (In) is a metal.", "In this study the In layer grew.", 1),
        ("Nitric oxide (NO) rose.", "NO SMOKING. The NO level fell. NO MUST stay low.", 2),
        ("The World Health Organization (WHO) met.", "WHO HQ.", 1),
        ("Particulate matter (PM) rose.", "Table 2 PM levels", 1),
    ],
)
def test_a_definition_does_not_take_over_a_letter_or_a_word(definition, text, carried):
    mentions = acrofast.Dictionary.empty().expand(f"{definition} {text}")
    assert [mention.start > len(definition) for mention in mentions if mention.expansion] == [False] + [True] * carried


@pytest.mark.parametrize("text", ["ע\"א 123/45 כהן נ' לוי", 'ת"ז 123 ור"ה'])
def test_a_citation_is_no_numeral(text):
    assert acrofast.Dictionary.empty().annotate(text, replace=True) == text


def test_a_count_is_no_time_of_day(listed):
    assert answers(listed, "of 25 PM roles") == [("PM", "project manager")]


def test_a_definition_wins_over_the_dictionary(listed):
    mentions = listed.expand("Each cost per unit (CPU) counts. Both CPUs fell.")
    assert [(mention.expansion, mention.source) for mention in mentions] == [("cost per unit", "definition")] * 2


def test_a_passage_that_no_sense_fits_gets_no_expansion():
    # Enough other words that the dictionary trusts what it sees.
    other = " ".join(f"word{number}" for number in range(1000))
    dictionary = acrofast.build(texts=[*documents(), other, other + " again"])
    opera = TOPICS["OPV", "Orchestra Pit Ventilation"]
    assert {expansion for _, expansion in answers(dictionary, passage("BMS", opera, random.Random(1), 30))} == {None}


def test_a_tiny_dictionary_gives_its_only_sense():
    dictionary = acrofast.build(texts=["Check the uninterruptible power supply (UPS) weekly."])
    assert answers(dictionary, "Order another UPS for the lab.") == [("UPS", "uninterruptible power supply")]


def random_texts(seed, count):
    draw = random.Random(seed)
    pieces = [
        *"()[]\"'.,-/&= \n\0\ud800\u0301\u05b8\u200f🚀",
        " ",
        " ",
        "ב",
        "ים",
        "는",
        "\u1100\u1161",
        "Big Cat (BC)",
        "`",
        "\n```",
        'י"ב',
        *GOLD,
    ]
    return ["".join(draw.choices(pieces, k=draw.randrange(60))) for _ in range(count)]


@pytest.mark.parametrize("seed", range(5))
def test_offsets_hold_for_any_unicode(listed, seed):
    for text in random_texts(seed, 300):
        end = 0
        for mention in listed.expand(text, min_score=0):
            first, last = mention.acronym_span
            assert end <= mention.start <= first < last <= mention.end
            assert (
                text[mention.start : mention.end] == mention.text == mention.prefix + text[first:last] + mention.suffix
            )
            end = mention.end
        assert listed.annotate(text, replace=True).count("`") == text.count("`")


def test_batches_threads_and_earlier_texts_change_nothing(listed):
    texts = random_texts(9, 400)
    single = [listed.expand(text) for text in texts]
    assert list(acrofast.build(gold=GOLD).expand_many(texts[::-1], threads=2)) == single[::-1]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(listed.expand, texts)) == single
