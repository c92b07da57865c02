"""What holds for any text."""

import os
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

import acrofast
from acrofast.extraction import extract, extract_many
from acrofast.languages import BUILT_IN
from acrofast.results import Definition
from acrofast.toolkit import Toolkit

SENTENCES = [
    "the consumer price index (CPI)",
    "RAM stands for random access memory.",
    "BMI: body mass index;",
    "the Streaming Media Protocol, or SMP, is",
    'מס ערך מוסף (להלן – מע"מ)',
    "방송통신위원회, 줄여서 방통위는",
    "a central processing unit（CPU）",
]
SIGNS = [*"()[]（）「」\"'`*_-–—,;:=|./&+   \t\f\n\0\u00ad\u200f\u0301\u05b7\u1161\ud800β🚀", "  ", "\r\n", "-\n"]
WORDS = ["[=", "](", "</b>", "AB", "ABC", "a", "alpha", "beta", "cell", "W3C", "2", "the", "or", "short for"]
OTHER_WORDS = ['צה"ל', "בית", "ה", "להלן", "이하", "고대", "고려대학교", "의 약자", "는", "라 한다"]
PIECES = SENTENCES + SIGNS + WORDS + OTHER_WORDS


def jumbles(count):
    generator = random.Random(0)
    return ["".join(generator.choices(PIECES, k=generator.randint(0, 30))) for _ in range(count)]


def pairs(text):
    return [(found.acronym, found.expansion) for found in extract(text)]


def test_public_result():
    [found] = acrofast.extract("🚀 the consumer price index (CPI)")
    assert found == Definition("CPI", "consumer price index", (28, 31), (6, 26), found.score)
    assert found.score > 0.95
    assert pickle.loads(pickle.dumps(found)) == found


def test_spans_hold_the_forms_in_any_jumble():
    def bare(text):
        return "".join(char for char in text if char.isalnum())

    total = 0
    for text in jumbles(5000):
        found = extract(text)
        total += len(found)
        assert [one.acronym_span for one in found] == sorted({one.acronym_span for one in found})
        for one in found:
            assert 0.5 <= one.score <= 1
            assert one.acronym_span[1] <= one.expansion_span[0] or one.expansion_span[1] <= one.acronym_span[0]
            if "[=" not in text:
                assert bare(text[slice(*one.acronym_span)]) == bare(one.acronym) != ""
                written = text[slice(*one.expansion_span)]
                assert bare(one.expansion) != ""
                if "(" in written or "[" in written:  # an aside may be left out
                    letters = iter(bare(written))
                    assert all(letter in letters for letter in bare(one.expansion))
                else:
                    assert bare(written) == bare(one.expansion)
    assert total > 1000


@pytest.mark.parametrize("sentence", SENTENCES)
def test_place_in_the_text_does_not_matter(sentence):
    assert len(pairs(sentence)) == 1
    for padding in [*range(130), *range(8150, 8200)]:
        assert pairs("." * padding + "\n\n" + sentence) == pairs(sentence)


def test_batches_and_threads_agree_with_single_calls():
    texts = [*jumbles(200), "\n\n".join(SENTENCES * 100)]
    single = [extract(text) for text in texts]
    assert list(extract_many(texts)) == single
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda some: list(extract_many(some)), [texts] * 4)) == [single] * 4


@pytest.mark.parametrize("level", ["portable", "avx2"])
def test_every_vector_path_reads_the_same(level):
    texts = jumbles(1000)
    script = (
        "import pickle, sys; from acrofast import extract_many;"
        "print(ascii(list(extract_many(pickle.load(sys.stdin.buffer)))))"
    )
    environment = {**os.environ, "ACROFAST_SIMD": level}
    run = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(texts), env=environment, capture_output=True
    )
    assert run.stdout.decode().strip() == ascii(list(extract_many(texts)))


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        ("Use TCP [=Transmission Control Protocol] here.", []),
        ("Use TCP[=Transmission Control Protocol] here.", []),
        ("Use BaP [=benzo[a]pyrene] and X [=extra large (XL) size].", []),
        ("Use messenger RNA [=ribonucleic acid] (mRNA) here.", [("mRNA", "messenger RNA")]),
        ("Use JSON [=JavaScript Object Notation] Web Signature (JWS).", [("JWS", "JSON Web Signature")]),
        ("Use UPS [=United Parcel Service] (uninterruptible power supply).", [("UPS", "uninterruptible power supply")]),
        ("Use a local area network (LAN [=lanthanum]) here.", [("LAN", "local area network")]),
        ("An unclosed [= and a local area network (LAN).", [("LAN", "local area network")]),
    ],
)
def test_marker_is_no_definition_and_disturbs_none(marked, wanted):
    assert pairs(marked) == wanted
    for found in extract(marked):
        assert marked[slice(*found.acronym_span)] == found.acronym
        spelled = marked[slice(*found.expansion_span)]
        assert spelled.replace(" [=JavaScript Object Notation]", "") == found.expansion


@pytest.mark.parametrize(
    "unit", ["(", "[=", "a", "A", " ", "(A", ")", "a a a (AAAAAAAA) ", "A, ", "이하 ", "\u0301", "-\n"]
)
def test_a_long_run_of_one_thing_is_got_through(unit):
    text = unit * (300_000 // len(unit)) + ".\n\nthe consumer price index (CPI)"
    assert pairs(text)[-1] == ("CPI", "consumer price index")


def test_only_a_string_is_read():
    with pytest.raises(TypeError, match="expected a str"):
        extract(b"the consumer price index (CPI)")


def test_cues_are_a_languages_data():
    def read(cues):
        model = Toolkit([replace(BUILT_IN["en"], cues=cues)]).definitions
        return [found.expansion for found in model.extract("EU steht für Europäische Union.", Definition)]

    assert read({}) == []
    assert read({"expansion follows": ("steht für",)}) == ["Europäische Union"]
    with pytest.raises(ValueError, match="unknown kind of cue: follows"):
        read({"follows": ("steht für",)})
