"""What is written into a text."""

import pytest

import acrofast


@pytest.fixture(scope="module")
def glossary():
    others = {'מל"ג': "המועצה להשכלה גבוהה", 'הס"ע': "הסתדרות עובדים", 'ח"כ': "חבר כנסת"}
    others |= {"한전": "한국전력공사", "국교": "국민학교 교실", "중소위": "중소기업위원단"}
    pairs = {"CPU": "central processing unit", "CA": "certification authority", "PK": "public key", "MB": "mail box"}
    return acrofast.build(gold=pairs | others | {"ODD": "odd [dusty] door", 'צה"ל': "צבא ההגנה לישראל"})


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("CPUs and a CPU", {}, "CPUs [=central processing unit] and a CPU"),
        ("CPU, CPU", {"every": True}, "CPU [=central processing unit], CPU [=central processing unit]"),
        ("QZX and ODD", {}, "QZX and ODD [=odd (dusty) door]"),
        ("CPU first; a critical patch update (CPU).", {}, "CPU first; a critical patch update (CPU)."),
        (
            "CPUs, CAs, PKs, MBs",
            {"replace": True},
            "central processing units, certification authorities, public keys, mail boxes",
        ),
        ("the CA's key", {"replace": True}, "the certification authority's key"),
        ('שירת בצה"ל', {"replace": True}, "שירת בצבא ההגנה לישראל"),
        ('במל"ג, והמל"ג, שמל"ג', {"replace": True}, "במועצה להשכלה גבוהה, והמועצה להשכלה גבוהה, שהמועצה להשכלה גבוהה"),
        ('בהס"ע', {"replace": True}, "בהסתדרות עובדים"),
        ('ח"כ אחד ושני ח"כים', {"replace": True}, 'חבר כנסת אחד ושני ח"כים [=חבר כנסת]'),
        (
            "한전은 한전이 한전으로는 한전에",
            {"replace": True},
            "한국전력공사는 한국전력공사가 한국전력공사로는 한국전력공사에",
        ),
        (
            "중소위를 중소위가 중소위로 중소위였다",
            {"replace": True},
            "중소기업위원단을 중소기업위원단이 중소기업위원단으로 중소기업위원단이었다",
        ),
        ("국교로 국교와의", {"replace": True}, "국민학교 교실로 국민학교 교실과의"),
        ("The price index (PI). PI rose.", {"replace": True}, "The price index (PI). price index rose."),
        ("CPI (consumer price index) CPI", {"every": True}, "CPI (consumer price index) CPI [=consumer price index]"),
    ],
)
def test_annotate(glossary, text, options, expected):
    assert glossary.annotate(text, **options) == expected
    assert glossary.annotate(expected, **options) == expected


def test_a_marker_never_comes_back_as_a_definition(glossary):
    assert acrofast.extract(glossary.annotate("The CPU and the CA.")) == []
