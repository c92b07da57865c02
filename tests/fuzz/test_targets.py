"""The fuzz targets, on what libFuzzer has found and on seeded mutations of their seeds."""

import random
from pathlib import Path

import pytest
from fuzz.targets import TARGETS, as_text, check_mentions, text_seeds

import acrofast

FINDINGS = sorted(Path(__file__).with_name("findings").iterdir())


def mutations(seeds, count):
    draw = random.Random(0)
    for _ in range(count):
        data = bytearray(draw.choice(seeds))
        for _ in range(draw.randint(1, 4)):
            at, other = draw.randrange(len(data) + 1), draw.choice(seeds)
            piece = other[(start := draw.randrange(len(other))) : start + draw.randint(1, 12)]
            if draw.random() < 0.5:
                data[at : at + 1] = draw.randbytes(1)
            else:
                data[at : at + draw.randrange(8)] = piece * draw.choice([0, 1, 1, 30])
        yield bytes(data)


@pytest.mark.parametrize("path", FINDINGS, ids=lambda path: path.name)
def test_a_finding_stays_fixed(path):
    check, _ = TARGETS[path.name.partition("-")[0]]
    check(path.read_bytes())


@pytest.mark.parametrize(
    ("name", "count"), {"tokenizer": 2000, "definitions": 1000, "aligner": 300, "dictionary": 100}.items()
)
def test_mutated_seeds(name, count):
    check, seeds = TARGETS[name]
    for data in mutations(seeds(), count):
        check(data)


def test_a_build_of_mutated_text():
    texts = [as_text(data) for data in mutations(text_seeds(), 600)]
    dictionary = acrofast.build(texts=texts, examples=1, names=["공정거래위원회", "random access memory"])
    assert dictionary["RAM"][0].expansion == "random access memory"
    for text in texts:
        check_mentions(dictionary, text)
