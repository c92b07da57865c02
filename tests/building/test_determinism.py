"""The dictionary depends on the documents, the options and the seed, and on nothing else."""

import gzip
import random

import pytest
from small_builds import COPIES, OPTIONS, documents, json_lines

import acrofast
from acrofast.building import names as stage

pytestmark = pytest.mark.usefixtures("small_parts")


def test_the_corpus_has_several_tasks_in_every_stage_and_senses_of_every_kind(corpus_file, usual_bytes):
    tasks = {}
    dictionary = acrofast.build(
        corpus_file, threads=2, progress=lambda stage, done, total: tasks.update({stage: total}), **OPTIONS
    )
    assert {stage for stage, total in tasks.items() if total == 1} == {"topics", "names", "ranked", "found", "places"}
    assert {sense.source for sense in dictionary.senses(min_score=0)} == {"gold", "definition", "corpus"}
    assert (dictionary.summary.documents, dictionary.summary.duplicates) == (128, COPIES)
    assert dictionary.to_bytes() == usual_bytes


@pytest.mark.parametrize("piece_bytes", [3_000, 10_000_000])
def test_the_size_of_a_shard_changes_nothing(corpus_file, usual_bytes, monkeypatch, piece_bytes):
    monkeypatch.setattr("acrofast.formats.corpus.PIECE_BYTES", piece_bytes)
    assert acrofast.build(corpus_file, **OPTIONS).to_bytes() == usual_bytes


def test_the_order_of_the_documents_changes_nothing(usual_bytes):
    texts = documents()
    random.Random(1).shuffle(texts)
    assert acrofast.build(texts=iter(texts), **OPTIONS).to_bytes() == usual_bytes


def test_their_spread_over_files_changes_nothing(tmp_path, usual_bytes):
    texts = documents()
    (tmp_path / "z.jsonl.gz").write_bytes(gzip.compress(json_lines(texts[:50])))
    (tmp_path / "m.jsonl").write_bytes(json_lines(texts[50:90]))
    for number, text in enumerate(texts[90:]):
        (tmp_path / f"{number}.txt").write_text(text, encoding="utf-8")
    assert acrofast.build(tmp_path, **OPTIONS).to_bytes() == usual_bytes


def test_a_sample_of_the_words_does_not_depend_on_their_order(monkeypatch):
    monkeypatch.setattr("acrofast.building.topics._SAMPLE_WORDS", 8_000)
    for threshold in ("min_form_count", "min_acronym_count", "min_phrase_count"):
        monkeypatch.setattr(f"acrofast.building.job.Job.{threshold}", 3)
    forwards, backwards = (acrofast.build(texts=documents()[::step], seed=7).to_bytes() for step in (1, -1))
    assert forwards == backwards


def test_korean_names_do_not_depend_on_where_the_shards_are_cut(monkeypatch):
    """Names recur only across shards and in several spellings, and the listed one has more uses than are sampled."""
    rng = random.Random(0)
    nouns = [
        "공정",
        "거래",
        "국가",
        "인권",
        "방송",
        "통신",
        "금융",
        "감독",
        "과학",
        "기술",
        "정보",
        "문화",
        "산업",
        "교육",
    ]
    names = [[*rng.sample(nouns, 2), rng.choice(["위원회", "정책", "연구"])] for _ in range(300)]

    def sentence(name):
        short = "".join(word[0] for word in name)
        spaced = rng.choice(["", " "]).join(name)
        return f"{spaced}는 {rng.choice(nouns)}을 말했다. {short}가 {rng.choice(nouns)} 안을 냈다."

    texts = [" ".join(map(sentence, [names[0], *rng.sample(names, 2)])) for _ in range(400)]
    monkeypatch.setattr(stage, "_SMALL_CORPUS", 0)
    # What the rankers are given is compared, since they find none of these made-up pairs likely.
    monkeypatch.setattr(stage, "SCREEN_LOG_ODDS", -100)
    described, describe = [], stage.describe
    monkeypatch.setattr(stage, "describe", lambda *given: described.append(describe(*given)) or described[-1])

    def pairs_in(texts):
        described.clear()
        acrofast.build(texts=texts, names=["".join(names[0])])
        return [(pairs.names, pairs.acronyms, pairs.rows.tobytes()) for pairs in described]

    mined, listed = pairs_in(texts)
    assert any(" " in name for name in mined[0])
    monkeypatch.setattr("acrofast.formats.corpus.PIECE_BYTES", 3_000)
    assert pairs_in(texts[::-1]) == [mined, listed]
