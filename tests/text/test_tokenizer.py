import itertools
import random
import re

import pytest

from acrofast.toolkit import built_in

GAPS = "space line hyphen nothing slash ampersand dot comma open close colon symbol column sentence paragraph"
PIECES = [
    *"aZé9_&'\"’״׳”.-־,()/: \t\n\rבהצלץ한글\u05b8\u0301\u200f\u200d\ufeff\x00😀\ud800",
    *("''", 'צה"ל', "ג'", "U.S.", "R&D", "CPU's", "\n\n", "x" * 70, " " * 70),
]


def words(text):
    return [text[start:end] for start, end, _ in built_in().text.tokenize(text)]


def random_texts(seed, pieces, count=1500):
    chooser = random.Random(seed)
    return ("".join(chooser.choices(pieces, k=chooser.randrange(30))) for _ in range(count))


def test_tokens_are_in_order_and_hold_every_letter_and_digit():
    for text in random_texts(1, PIECES):
        spans = [(start, end) for start, end, _ in built_in().text.tokenize(text)]
        assert all(text[start].isalnum() and start < end <= len(text) for start, end in spans), ascii(text)
        assert all(one[1] <= other[0] for one, other in itertools.pairwise(spans)), ascii(text)
        inside = "".join(words(text))
        assert sum(map(str.isalnum, inside)) == sum(map(str.isalnum, text)), ascii(text)
        assert not any(map(str.isspace, inside)), ascii(text)


@pytest.mark.parametrize("letters", ["abXYé", "אבגץ", "한글"])
def test_plain_text_splits_as_a_regular_expression_does(letters):
    for text in random_texts(2, [*letters, *letters, *"09 ,-()\n!😀", letters * 20], 400):
        assert words(text) == re.findall(r"[^\W_]+", text)


def test_tokens_do_not_depend_on_where_the_text_lies_in_memory():
    for text in random_texts(3, PIECES, 40):
        assert all(words(" " * shift + text) == words(text) for shift in range(1, 70)), ascii(text)


def test_direction_marks_change_no_hebrew_word():
    chooser = random.Random(4)
    text = "אמר צה\"ל ב\"הארץ\" וכו' על ג'ירפה, ח״כים ומנכ''ל ב'מעריב' בשנת ה'תשפ\"ד ומ\"כים"
    for _ in range(300):
        marked = "".join(char + chooser.choice(["", "", "\u200f", "\u202b\u200e"]) for char in text)
        assert [re.sub("[\u200e\u200f\u202b]", "", word) for word in words(marked)] == words(text), ascii(marked)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("R&D at AT&T, rock&roll", "R&D at AT&T rock roll"),
        ("the U.S. and b.i.d. end.Next", "the U.S. and b.i.d. end Next"),
        ("CPU's don’t 'quote' snake_case_", "CPU's don’t quote snake_case"),
        ("GPS를 בGPS", "GPS 를 ב GPS"),
        ("cafe\u0301 soft\u00adware", "cafe\u0301 soft\u00adware"),
        ('"צה"ל" ו"חיל הים"', 'צה"ל ו חיל הים'),
        ("ב״ח״כים בכירים״", "ב ח״כים בכירים"),
        ("בית־ספר", "בית ספר"),
        ("ג'ורג' וגו'", "ג'ורג' וגו'"),
        ("אמר 'שלום' וכו'", "אמר שלום וכו'"),
        ("אמר ‘שלום’ וכו’", "אמר שלום וכו’"),
        ("אמר ''שלום'' וכו'", "אמר שלום וכו'"),
        ("ב''מלים''", "ב מלים"),
        ("'סעיף א' בחוק'", "סעיף א' בחוק"),
        ("של צה\"ל'", 'של צה"ל'),
        ("ה'תשפ\"ד ד'תשכ\"ח", "ה'תשפ\"ד ד'תשכ\"ח"),
        ("ב'ש\"ס' וב'צה\"ל הקטן'", 'ב ש"ס וב צה"ל הקטן'),
    ],
)
def test_examples(text, expected):
    assert words(text) == expected.split()


@pytest.mark.parametrize(
    ("between", "gap"),
    [
        *zip(
            [" ", "\n", "-", "/", " & ", "·", ", "],
            ["space", "line", "hyphen", "slash", "ampersand", "dot", "comma"],
            strict=True,
        ),
        *zip(
            [" (", ") ", ": ", " + ", "\t", ". "],
            ["open", "close", "colon", "symbol", "column", "sentence"],
            strict=True,
        ),
        ("\r\n", "line"),
        ("\r\n\r\n", "paragraph"),
        ("-\n  ", "hyphen"),
        ("־", "hyphen"),
        (" – ", "colon"),
        ("\u00a0", "space"),
        (" \u200f", "space"),
    ],
)
def test_gaps(between, gap):
    gaps = [GAPS.split()[kind] for _, _, kind in built_in().text.tokenize(f"one{between}two")]
    assert gaps == ["paragraph", gap]
