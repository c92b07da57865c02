import random
import unicodedata

import pytest

from acrofast.toolkit import built_in

TEXT = built_in().text
POINTS = [chr(code) for code in range(0x591, 0x5C8) if unicodedata.category(chr(code)) == "Mn"]


def random_words(seed, letters):
    chooser = random.Random(seed)
    return ["".join(chooser.choices(letters, k=chooser.randint(1, 12))) for _ in range(1000)]


def test_written_composes_as_unicode_does():
    for word in random_words(1, "aEéÅñǖệÇöΩά한글각 "):
        assert TEXT.written(unicodedata.normalize("NFD", word)) == unicodedata.normalize("NFC", word)


def test_folded_is_lower_case_with_no_final_letters():
    for word in random_words(2, "aZÉñДжךםןףץאב한1"):
        assert TEXT.folded(word) == word.lower().translate(str.maketrans("ךםןףץ", "כמנפצ"))


@pytest.mark.parametrize("form", [TEXT.written, TEXT.folded, TEXT.acronym_key, TEXT.sense_key])
def test_points_and_direction_marks_do_not_count(form):
    chooser = random.Random(3)
    for word in random_words(3, "אבהוישתםץ"):
        extras = ["", "\u200f", "\u200e", *chooser.sample(POINTS, 3)]
        assert form("".join(letter + chooser.choice(extras) for letter in word)) == form(word)


@pytest.mark.parametrize("form", [TEXT.written, TEXT.folded, TEXT.acronym_key])
def test_a_normal_form_is_its_own_normal_form(form):
    for word in random_words(4, "USaé.בךש\ufb2a\u05b8\u200f\"״”'׳’한"):
        assert form(form(word)) == form(word), ascii(word)


@pytest.mark.parametrize(
    ("spellings", "key"),
    [
        (['בג"ץ', "בג״ץ", "בג”צ", "בג“ץ", "בג''ץ", "בג׳׳ץ", "בג’’ץ", "בג'’ץ", "בָּגָ״ץ"], 'בג"צ'),
        (["וכו'", "וכו׳", "וכו’"], "וכו'"),
        (['\ufb2a"ח', 'ש"ח'], 'ש"ח'),
        (["U.S.", "U.S", "US"], "US"),
        (["b.i.d."], "b.i.d."),
        (["QoS"], "QoS"),
    ],
)
def test_acronym_keys(spellings, key):
    assert {TEXT.acronym_key(spelling) for spelling in spellings} == {key}


# Users' lists hold these keys, so they must never change.
@pytest.mark.parametrize(
    ("spellings", "key"),
    [
        (["Message Authentication Codes", "the message-authentication code"], "messagauthenticcod"),
        (["Department of Defense", "department  defense"], "departmentdefens"),
        (["network address translator", "Network Address Translation"], "networkaddresstransl"),
        (["בית חולים", "בית החולים", "בֵּית־חוֹלִים"], "בתחל"),
        (["תוכנית מתאר", "תכנית המתאר"], "תכנמתאר"),
        (["שנת ה'י\"ב", 'שנת י"ב'], "שנתיב"),
        (["고려 대학교", "고려대학교"], "고려대학교"),
    ],
)
def test_sense_keys(spellings, key):
    assert {TEXT.sense_key(spelling) for spelling in spellings} == {key}


@pytest.mark.parametrize(("one", "other"), [("בית ספר", "בית משפט"), ("log in", "log on"), ("יום טוב", "ים סוף")])
def test_other_senses_have_other_keys(one, other):
    assert TEXT.sense_key(one) != TEXT.sense_key(other)
