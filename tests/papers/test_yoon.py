import itertools
import random
import sys
import unicodedata

import numpy as np
import pytest

import acrofast
from acrofast._engine import corpus, yoon
from acrofast.errors import InputError, MissingExtraError
from acrofast.papers.yoon import candidates as paper
from acrofast.papers.yoon import verifier
from acrofast.toolkit import built_in

LONG_NAME = "국제 해양 환경 보호 기술 개발 협력 지원 센터 운영 위원회"


@pytest.fixture(scope="module")
def kiwi():
    pytest.importorskip("kiwipiepy")


def candidates_of(*names):
    ends = [[0, *itertools.accumulate(map(len, words))] for words in names]
    native = yoon.Candidates(["".join(words) for words in names], [[list(itertools.pairwise(own))] for own in ends])
    starts, types, features = native.describe()
    texts = [
        "".join("".join(words)[unit] for unit in native.units(row))
        for words, rows in zip(names, itertools.pairwise(starts), strict=True)
        for row in range(*rows)
    ]
    return native, texts, types, features


@pytest.mark.parametrize(
    "words", [["고려", "대학교"], ["대우", "자동차", "판매"], ["가나", "다라마", "바사", "아자차카"]]
)
def test_the_three_rules_give_every_candidate_once(words):
    expected = {"".join(parts) for parts in itertools.product(*(("", word, word[0], word[-1]) for word in words))}
    _, texts, _, _ = candidates_of(words)
    assert len(texts) == 4 ** len(words) - 2
    assert set(texts) == expected - {"", "".join(words)}


@pytest.mark.parametrize(
    ("words", "acronym", "kind", "generation"),
    [
        (["고려", "대학교"], "고대", "SGT", [2, 0, 2, 3, 0, 2]),
        (["교육", "인적", "자원", "부"], "교육부", "WGT", [3, 0, 0, 4, 2, 0]),
        (["대우", "자동차", "판매"], "대우자판", "MGT", [4, 0, 2, 3, 0, 3]),
        (["대우", "자동차", "판매"], "대우차", "MGT", [3, 1, 1, 4, 1, 1]),
        (["산업", "자원", "부"], "산자부", "SGT", [3, 0, 3, 2, 0, 3]),
    ],
)
def test_types_and_generation_features(words, acronym, kind, generation):
    native, _, types, features = candidates_of(words)
    row = native.find(0, acronym)
    assert (paper.TYPES[types[row]], features[row].tolist()) == (kind, generation)


def test_snippet_counts_agree_with_a_plain_search():
    draw, name = random.Random(0), "고려대학교"
    words = [name, "고대", "고려대", "학교", "사과", "나무", "바다", "하늘"]
    documents = [[draw.choices(words, k=2) for _ in range(draw.randint(1, 6))] for _ in range(240)]
    native, texts, _, _ = candidates_of(["고려", "대학교"])
    search = yoon.Search(built_in().text, native)

    def write(word):
        return draw.choice([word, word + "에서", word.replace("려대학", "려 대학")]) + " 및"

    for some in (documents[:70], documents[70:]):
        written = [". ".join(" ".join(map(write, sentence)) for sentence in document) for document in some]
        shard = corpus.tokenize(built_in().text, None, written)[0]
        search.add(search.search(corpus.Shard(shard, np.zeros(0, np.uint32))))
    for acronym in ("고대", "고려대", "고교"):
        names = [
            sum(sentence.count(name) for sentence in document[max(at - 1, 0) : at + 2])
            for document in documents
            for at in range(len(document))
            if acronym in document[at]
        ]
        expected = [min(100, np.count_nonzero(names)), sum(names[:100]), min(100, len(names))]
        assert search.counts()[texts.index(acronym)].tolist() == expected
    # It stands only inside the name.
    assert search.counts()[texts.index("고려")].tolist()[:2] == [0, 0]


def test_the_verifier_is_categorical_naive_bayes():
    from sklearn.naive_bayes import CategoricalNB

    draw, names = np.random.default_rng(0), verifier.BEST_FEATURES["SGT"]
    features = draw.integers(0, 12, (500, len(paper.FEATURES))).astype(np.int8)
    is_right = features[:, paper.FEATURES.index("freq1")] + draw.integers(0, 8, 500) > 12
    values = np.column_stack([verifier.categories(features, name) for name in names])
    model = CategoricalNB(min_categories=list(map(verifier.count_categories, names))).fit(values, is_right)
    wrong, right = model.predict_log_proba(values).T
    assert verifier.train(features, is_right, names).log_odds(features) == pytest.approx(right - wrong, abs=0.01)


def test_abbreviate_without_a_corpus(kiwi):
    name = unicodedata.normalize("NFD", "「고려대학교」")
    found = {one.acronym: one for one in acrofast.abbreviate(name, method="yoon", limit=100)}
    assert (found["고대"].type, found["고대"].letters, found["고대"].attested) == ("SGT", (1, 5), False)
    assert "고려대학교" not in found


def test_refusals(kiwi):
    with pytest.raises(InputError, match="name 2 has more than 7 words"):
        list(acrofast.abbreviate_many(["고려대학교", LONG_NAME], method="yoon"))
    with pytest.raises(InputError, match="Korean only"):
        acrofast.abbreviate("single sign-on", language="en", method="yoon")
    with pytest.raises(InputError, match="--names"):
        acrofast.build(texts=["고려대학교"], method="yoon")
    with pytest.raises(InputError, match="nothing to learn"):
        acrofast.build(texts=["고려대학교"], gold=[("연대", "고려대학교")], method="yoon")


def test_the_extra_is_named_when_it_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "kiwipiepy", None)
    monkeypatch.setattr("acrofast.papers.yoon.abbreviation.analyser", paper.analyser.__wrapped__)
    with pytest.raises(MissingExtraError, match=r"acrofast\[ko\]"):
        acrofast.abbreviate("고려대학교", method="yoon")


@pytest.mark.parametrize("learns", [True, False])
def test_a_build_verifies_what_the_corpus_uses(kiwi, learns):
    regions = ["서울", "부산", "인천", "광주", "울산", "수원", "청주", "전주", "제주", "춘천", "창원", "목포"]
    pairs = [(f"{region[0]}교위", f"{region} 교통 위원회") for region in regions if region[0] not in "서수청춘창"]
    pairs.append(("금통위", "금융 통화 위원회"))
    texts = [f"{name}는 {day}일에 모였다. {acronym}가 정했다." for acronym, name in pairs for day in range(20)]
    names = ["금융 통화 위원회", LONG_NAME]
    dictionary = acrofast.build(texts=texts, names=names, gold=pairs[:-1] if learns else None, method="yoon")
    assert [sense.expansion for sense in dictionary["금통위"]] == ["금융 통화 위원회"]
    assert [sense.acronym for sense in dictionary.senses() if sense.source == "corpus"] == ["금통위"]
    best = dictionary.abbreviate("금융통화위원회")[0]
    assert (best.acronym, best.attested, best.type) == ("금통위", True, "SGT")
    assert dictionary.abbreviate("고려대학교")
    assert "name 2 has more than 7 words" in dictionary.notes[-1]
