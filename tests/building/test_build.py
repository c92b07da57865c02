import os
import random
import subprocess
import sys

import pytest
from reference.corpus import TOPICS, documents, passage

import acrofast


@pytest.fixture(scope="module")
def dictionary():
    return acrofast.build(texts=documents(), threads=1)


def saved(dictionary, folder):
    dictionary.save(folder / "saved.acro")
    return (folder / "saved.acro").read_bytes()


@pytest.mark.parametrize(("acronym", "expansion"), TOPICS)
def test_an_acronym_that_is_never_defined_is_resolved(dictionary, acronym, expansion):
    senses = {sense.expansion: sense for sense in dictionary[acronym]}
    assert set(senses) == {known for short, known in TOPICS if short == acronym}
    sense = senses[expansion]
    assert (sense.source, sense.rule, sense.definition_count) == ("corpus", "[1,1,1]", 0)
    assert "".join(expansion[at] for at in sense.letters) == acronym


def test_counts_are_exact(dictionary):
    text = " ".join(documents())
    (sense,) = dictionary["FWR"]
    assert (sense.acronym_count, sense.expansion_count) == (text.count("FWR"), text.count("Flood Warning Radar"))


def test_two_senses_share_the_mentions_and_context_chooses(dictionary):
    assert [sense.share for sense in dictionary["BMS"]] == pytest.approx([0.5, 0.5], abs=0.15)
    for (acronym, expansion), words in TOPICS.items():
        mentions = dictionary.expand(passage(acronym, words, random.Random(5)))
        assert {mention.expansion for mention in mentions} == {expansion}


def test_a_phrase_seen_once_beside_its_acronym_is_found():
    own = "Our Coastal Erosion Survey Unit maps the cliffs. The CESU flies drones over the cliffs, and CESU reports."
    dictionary = acrofast.build(texts=[own, *documents(3)])
    assert dictionary.lookup("CESU", min_score=0)[0].expansion == "Coastal Erosion Survey Unit"


def test_an_acronym_with_no_expansion_in_the_corpus_stays_unknown():
    texts = [text.replace("FWR", "ZXK") for text in documents()]
    dictionary = acrofast.build(texts=texts)
    assert "ZXK" not in dictionary
    assert "ZXK" in dict(dictionary.unresolved())


def test_one_file_gives_its_definitions():
    dictionary = acrofast.build(texts=["Automated guided vehicles (AGVs) need a UPS (uninterruptible power supply)."])
    assert {acronym: senses[0].source for acronym, senses in dictionary.items()} == {
        "AGV": "definition",
        "UPS": "definition",
    }


def test_spellings_of_one_sense_are_one_sense():
    texts = [
        "The Network Address Translator (NAT) rewrites ports.",
        "A Network Address Translator (NAT) keeps state.",
        "Two network address translators (NATs) are in the path.",
        "We rely on network address translation (NAT) at the edge.",
    ]
    (sense,) = acrofast.build(texts=texts)["NAT"]
    assert (sense.expansion, sense.definition_count) == ("Network Address Translator", 4)
    assert "network address translation" in sense.variants


def test_an_acronym_keeps_its_best_attested_senses():
    texts = [f"The Big Cat{number} (BC) sleeps." for number in range(300)]
    senses = acrofast.build(texts=[*texts, "A Blue Car (BC) left.", "The Blue Car (BC) is back."])["BC"]
    assert len(senses) <= 200
    assert senses[0].expansion == "Blue Car"


def test_a_prefixed_form_is_no_acronym_of_its_own():
    texts = ['המחיר כולל מס ערך מוסף (מע"מ) ודמי משלוח. שיעור המע"מ עלה השנה.']
    assert list(acrofast.build(texts=texts)) == ['מע"מ']


def test_exact_duplicates_count_once(dictionary):
    doubled = acrofast.build(texts=documents() * 2)
    assert doubled.summary.duplicates == len(documents())
    assert list(doubled.senses(min_score=0)) == list(dictionary.senses(min_score=0))


def test_guesses_never_come_back_as_evidence(dictionary):
    marked = acrofast.build(texts=[text.replace("FWR", "FWR [=Fine Wine Rack]") for text in documents()])
    assert marked.lookup("Fine Wine Rack", min_score=0) == []
    assert marked["FWR"][0].expansion == dictionary["FWR"][0].expansion


def test_a_dictionary_holds_no_sentence_and_no_path(tmp_path):
    secret = "Our Coastal Erosion Survey Unit (CESU) secretly buried seventeen crates near the lighthouse."
    folder = tmp_path / "confidential-folder"
    folder.mkdir()
    (folder / "private-notes.txt").write_text(secret)
    content = saved(acrofast.build(folder), tmp_path)
    assert not any(piece in content for piece in (b"confidential", b"private-notes", b"secretly buried", b"crates"))
    assert b"secretly buried" in saved(acrofast.build(folder, examples=1), tmp_path)


@pytest.mark.parametrize("texts", [[], [""], ["  \n", "... !"]])
def test_a_corpus_with_no_text_is_refused(texts):
    with pytest.raises(acrofast.InputError, match="has no text"):
        acrofast.build(texts=texts)


@pytest.mark.parametrize("seed", range(6))
def test_any_text_builds(seed):
    draw = random.Random(seed)
    pieces = [
        *"()[]\"'.,-/& \n\0\ud800\u0301🚀",
        "TCP",
        "CPUs",
        "ab",
        "Big Cat",
        "(BC)",
        'צה"ל',
        "של",
        "고대",
        "고려대학교는",
    ]
    texts = ["".join(draw.choices(pieces, k=draw.randrange(400))) + " end" for _ in range(8)]
    dictionary = acrofast.build(texts=texts, examples=2)
    assert dictionary.summary.documents == len(set(texts))
    assert all(0 <= sense.score <= 1 and 0 <= sense.share <= 1 for sense in dictionary.senses(min_score=0))


@pytest.mark.parametrize("level", ["portable", "avx2"])
def test_every_vector_path_gives_the_same_bytes(dictionary, tmp_path, level):
    (tmp_path / "corpus.txt").write_text("\n".join(documents()))
    command = [sys.executable, "-m", "acrofast", "build", "--lines", "corpus.txt", "-o", "other.acro"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"ACROFAST_SIMD": level}, check=True, capture_output=True)
    assert (tmp_path / "other.acro").read_bytes() == saved(dictionary, tmp_path)


@pytest.mark.parametrize(("siblings", "is_inferred"), [("", True), ("FWa talks to FWb.", False)])
def test_a_variable_with_a_subscript_is_not_expanded(siblings, is_inferred):
    texts = [text.replace("FWR", "FWr") for text in documents()]
    assert ("FWr" in acrofast.build(texts=[*texts, siblings])) == is_inferred


def test_an_acronym_that_is_used_in_passing_keeps_its_one_sense():
    draw, topics = random.Random(0), list(TOPICS.values())
    stated = [f"The universal serial bus (USB) has a plug, a hub and {n} wires in its cable." for n in range(3)]
    passing = [passage("USB", words, draw, 4) for words in topics for _ in range(4)]
    dictionary = acrofast.build(texts=[*documents(), *stated, *passing])
    assert dictionary["USB"][0].share > 0.6
    assert {mention.expansion for text in passing for mention in dictionary.expand(text)} == {"universal serial bus"}


def test_a_sense_that_one_document_writes_does_not_take_the_mentions_near_it():
    draw, words = random.Random(0), TOPICS["FWR", "Flood Warning Radar"]
    texts = [*documents(), passage("FWR", words, draw, 3) + " A fresh water reserve lies upstream of the dam."]
    dictionary = acrofast.build(texts=texts, gold={"FWR": ["Flood Warning Radar", "fresh water reserve"]})
    assert dictionary["FWR"][0].expansion == "Flood Warning Radar"
    assert dictionary["FWR"][0].share > 0.8
