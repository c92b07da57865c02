import random
from collections import Counter

import pytest

import acrofast
from acrofast import ngrams
from acrofast.formats import corpus


def naive(texts, n, min_count):
    counts = Counter()
    for words in (text.lower().split() for text in texts):
        counts.update(tuple(words[at : at + n]) for at in range(len(words) - n + 1))
    return {ngram: count for ngram, count in counts.items() if count >= min_count}


@pytest.mark.parametrize("seed", range(12))
def test_counts_equal_a_naive_counters(seed, monkeypatch):
    monkeypatch.setattr(corpus, "PIECE_BYTES", 3000)
    monkeypatch.setattr(ngrams, "_WORDS_PER_PART", 500)
    draw = random.Random(seed)
    words = ["a", "A", "the", "é", "של", "대학", "x" * 15, "y" * 16, "z" * 40, *map(str, range(draw.randrange(1, 300)))]
    weights = [1 / rank**1.3 for rank in range(1, len(words) + 1)]
    texts = [" ".join(draw.choices(words, weights, k=draw.randrange(200))) for _ in range(40)]
    longest, min_count = draw.randrange(1, 9), draw.randrange(1, 5)
    counted = acrofast.count_ngrams(texts=texts, n=(1, longest), min_count=min_count, threads=1 + seed % 2)
    for n in range(1, longest + 1):
        assert len(counted.counts[n]) == len(naive(texts, n, min_count))
        assert dict(counted.most_common(n)) == naive(texts, n, min_count)


def test_options():
    texts = ["Big cat. Big cat, big dog"]
    assert list(acrofast.count_ngrams(texts=texts, n=2, min_count=2).most_common(2)) == [
        (("big", "cat"), 2),
        (("cat", "big"), 2),
    ]
    cased = acrofast.count_ngrams(texts=texts, n=2, min_count=1, lowercase=False, within_phrases=True)
    assert dict(cased.most_common(2)) == {("Big", "cat"): 2, ("cat", "big"): 1, ("big", "dog"): 1}


def test_no_text_has_no_ngrams():
    assert acrofast.count_ngrams(texts=[]).ids[3].shape == (0, 3)


@pytest.mark.parametrize("options", [{"n": 0}, {"n": 9}, {"n": (3, 2)}, {"min_count": 0}])
def test_wrong_options_are_refused(options):
    with pytest.raises(acrofast.InputError):
        acrofast.count_ngrams(texts=["a b"], **options)


def test_what_is_skipped_is_noted(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "one two"}\n[]\n')
    (tmp_path / "b.pdf").write_text("%PDF")
    ngrams = acrofast.count_ngrams(tmp_path, min_count=1, on_error="skip")
    assert list(ngrams.most_common(2)) == [(("one", "two"), 1)]
    assert [".pdf" in ngrams.notes[0], "a.jsonl, line 2" in ngrams.notes[1]] == [True, True]
