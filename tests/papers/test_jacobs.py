import math
import pickle
import random
import subprocess
import sys
from collections import Counter, defaultdict

import numpy as np
import pytest

import acrofast
from acrofast._engine.jacobs import TopicModel
from acrofast.building.job import Settings
from acrofast.building.reading import read_corpus
from acrofast.building.session import session
from acrofast.formats.corpus import Corpus, ReadOptions
from acrofast.formats.gold import read_gold
from acrofast.languages import choose
from acrofast.papers.jacobs.building import study, write
from acrofast.papers.jacobs.candidates import ACRONYM
from acrofast.papers.jacobs.classifier import draw_examples, new_svm, train
from acrofast.papers.jacobs.rules import Rule, common_rules
from acrofast.toolkit import Toolkit, built_in

SUBJECTS, LISTED = 24, 18
# No letter is a prefix, a suffix, a vowel or an ending, so that the oracle needs none of the engine's rules.
LETTERS = {"he": "גזחטסעקר", "en": "bcfghklm"}
BARRED = {"he": "על", "en": "from"}
RULES = {"[1,1]": (1, 1), "[12,1]": (2, 1), "[1,1,1]": (1, 1, 1)}


def acronym_of(words, sizes, code):
    letters = "".join(word[:size] for word, size in zip(words, sizes, strict=True))
    return f'{letters[:-1]}"{letters[-1]}' if code == "he" else letters.upper()


class World:
    """Each subject has its own words, and a name that some of its documents spell out and the others abbreviate."""

    def __init__(self, code):
        self.code, self.random = code, random.Random(1)
        self.pairs, self.words, self.documents = {}, {}, []
        while len(self.pairs) < SUBJECTS:
            sizes = self.random.choice(list(RULES.values()))
            name = [self.word() for _ in sizes]
            self.pairs[acronym_of(name, sizes, code)] = " ".join(name)
        idioms = [[self.word(), self.word(), self.word()] for _ in range(250)]
        idioms += ([self.word(), BARRED[code]] for _ in range(20))
        for acronym, name in self.pairs.items():
            self.words[acronym] = [self.word() for _ in range(12)]
            for number in range(10):
                own = [name] if number % 2 else [acronym, acronym + ("ים" if code == "he" else "s")]
                phrases = own * 3 + self.random.choices(self.words[acronym], k=30)
                phrases += map(" ".join, self.random.sample(idioms, 7))
                self.random.shuffle(phrases)
                self.documents.append({"text": ". ".join(phrases), "kind": self.random.choice(["law", "news"])})
        self.gold = list(self.pairs.items())[:LISTED]

    def word(self):
        return "".join(self.random.choices(LETTERS[self.code], k=7))

    def about(self, acronym):
        return ". ".join(self.words[acronym])

    def occurrences(self):
        """The documents of each occurrence of each n-gram."""
        found = defaultdict(list)
        for number, document in enumerate(self.documents):
            for phrase in document["text"].split(". "):
                words = phrase.removesuffix("ים").removesuffix("s").split()
                for first in range(len(words)):
                    for last in range(first + 1, len(words) + 1):
                        found[" ".join(words[first:last])].append(number)
        return found


def study_of(world, gold):
    pytest.importorskip("tomotopy")
    corpus = Corpus.from_texts(world.documents, ReadOptions(group_field="kind"))
    with session(threads=1) as (workspace, runner):
        settings = Settings(languages=choose(None), gold=tuple(read_gold(gold)))
        read = read_corpus(corpus, settings, workspace, runner, resumable=False)
        studied = study(read.job, runner, iterations=30)
        return studied, acrofast.Dictionary(write(read, studied).blocks)


@pytest.fixture(scope="module", params=["he", "en"])
def built(request):
    world = World(request.param)
    return world, *study_of(world, world.gold)


@pytest.fixture(scope="module")
def hebrew():
    """With senses that only the list has, some of them made of a subject's words."""
    world = World("he")
    subjects = list(world.pairs)[:2]
    extra = [('פפ"צ', " ".join(world.words[subject][:2]), subject) for subject in subjects]
    extra += [('כ"א', "כל אחד"), ('בג"ץ', "בית דין גבוה לצדק"), ('ג"ץ', "גן צומח"), ("c/o", "care of")]
    extra += [
        ('נ"צ', "נקודת ציון"),
        ('נ"צ', "נר צדיק", None, "preferred"),
        (*list(world.pairs.items())[-1], None, "rejected"),
    ]
    return world, study_of(world, world.gold + extra)[1]


def test_candidates_and_their_features_agree_with_counting_by_hand(built):
    world, studied, _ = built
    candidates, found = studied.candidates, world.occurrences()
    assert {rule.notation for rule in candidates.rules} == set(RULES)
    expected = {
        (acronym, ngram, rule)
        for ngram, places in found.items()
        for rule, sizes in RULES.items()
        if len(places) >= 5 and len(words := ngram.split()) == len(sizes) and words[-1] != BARRED[world.code]
        if (acronym := acronym_of(words, sizes, world.code)) in world.pairs
    }
    got = [(candidates.acronyms[a], candidates.ngrams[n], candidates.rules[r].notation) for a, n, r in candidates.pairs]
    assert sorted(got) == sorted(expected)
    assert {got[row][:2] for row in candidates.positives} == set(world.gold)

    def idf(term, *kinds):
        inside = {number for number, document in enumerate(world.documents) if document["kind"] in kinds}
        return 1 + math.log((1 + len(inside)) / (1 + len(inside & set(found[term]))))

    total = sum(len(document["text"].split()) for document in world.documents)
    for (acronym, ngram, rule), row in zip(got, studied.features.of(np.arange(len(got))), strict=True):
        chance = math.prod(len(found[word]) / total for word in ngram.split())
        wanted = {
            "PMI": math.log(len(found[ngram]) / total / chance),
            "cf of the acronym": len(found[acronym]),
            "df of the acronym": len(set(found[acronym])),
            "cf of the n-gram": len(found[ngram]),
            "df of the n-gram": len(set(found[ngram])),
            "idf of the n-gram": idf(ngram, "law", "news"),
            "idf ratio": idf(acronym, "law", "news") / idf(ngram, "law", "news"),
            "idf ratio in 'law'": idf(acronym, "law") / idf(ngram, "law"),
            "letters": sum(RULES[rule]),
            "words": len(RULES[rule]),
            f"rule {rule}": 1,
        }
        assert [row[studied.features.names.index(name)] for name in wanted] == pytest.approx(
            list(wanted.values()), 1e-5
        )


def test_each_negative_is_another_candidate_of_a_positive_s_acronym(built):
    _, studied, _ = built
    candidates, draws = studied.candidates, set()
    for seed in range(5):
        rows, labels = draw_examples(candidates, built_in().text, seed)
        assert len(set(rows)) == len(rows)
        sizes = Counter(candidates.pairs[:, ACRONYM])
        rivalled = [acronym for acronym in candidates.pairs[rows[labels], ACRONYM] if sizes[acronym] > 1]
        assert sorted(candidates.pairs[rows[~labels], ACRONYM]) == sorted(rivalled)
        draws.add(tuple(rows))
    assert len(draws) > 1


def test_it_finds_the_pairs_that_the_list_lacks(built):
    world, studied, dictionary = built
    for number, (acronym, name) in enumerate(world.pairs.items()):
        (sense,) = [sense for sense in dictionary[acronym] if sense.expansion == name]
        assert sense.source == ("gold" if number < LISTED else "corpus")
        assert (sense.acronym_count, sense.expansion_count) == (30, 15)
        assert sense.rule in RULES
    assert len(list(dictionary.senses())) < len(studied.candidates.pairs) / 2


def test_the_classifier_is_a_sigmoid_of_the_svm():
    features = np.random.default_rng(1).normal(size=(400, 3)) * [1, 100, 5] + [3, -50, 0]
    labels = features[:, 0] - 3 + np.random.default_rng(2).logistic(size=400) > 0
    probabilities = train(features, labels, 0).probabilities(features)
    margins = new_svm().fit(features, labels).decision_function(features)
    assert np.corrcoef(np.log(probabilities / (1 - probabilities)), margins)[0, 1] == pytest.approx(1)
    assert np.abs(probabilities - 1 / (1 + np.exp(3 - features[:, 0]))).mean() < 0.06


def test_rules_with_skips():
    toolkit = Toolkit(choose("he"))
    skipping, plain = Rule(0, "[1, ,h+2,wl+3(10)]"), Rule(0, "[1,1]")
    assert skipping.steps(toolkit) == [("", [0]), ("", []), ("ה", [1]), ("ול", [2, 9])]
    counts = Counter({skipping: 200, plain: 90, Rule(0, "[12,1]"): 2, Rule(0, "[123]"): 9, Rule(0, ""): 9})
    assert common_rules(counts) == [plain, skipping]


def topic_model(counts, words):
    terms, topics = np.nonzero(counts)
    starts = np.searchsorted(terms, np.arange(len(words) + 1))
    return TopicModel(built_in().text, words, starts, topics, counts[terms, topics], np.full(counts.shape[1], 0.01))


def test_the_three_compositions():
    counts = np.random.default_rng(1).integers(0, 3, (4, 12)) * np.random.default_rng(2).integers(1, 50, (4, 12))
    model = topic_model(counts, ["ABC", "red", "fox", "den"])
    acronym, *words = counts / counts.sum(axis=1, keepdims=True)
    composed = [np.prod(words, axis=0), np.sum(words, axis=0), np.sum(words, axis=0) * np.all(words, axis=0)]
    expected = [acronym @ vector / np.linalg.norm(acronym) / np.linalg.norm(vector) for vector in composed]
    got = model.similarities(["ABC"], ["Red foxes of den", "unknown words"], np.array([0, 0, 0, 0, 1, 0]))
    assert got == pytest.approx([*expected, 0, 0, 0], abs=1e-6)


def test_inference_recovers_a_mixture():
    model = topic_model(np.array([[80, 0, 0], [20, 20, 0], [0, 80, 0], [0, 0, 100]]), ["red", "fox", "den", "sky"])
    assert model.infer("red " * 60 + "fox " * 20 + "den " * 20 + "[=sky]") == pytest.approx([0.75, 0.25, 0], abs=0.001)


@pytest.mark.parametrize(
    ("starts", "topics", "counts"), [([0], [], []), ([0, 2], [0], [1]), ([0, 1], [2], [1]), ([0, 1], [0], [0])]
)
def test_a_damaged_topic_model_is_refused(starts, topics, counts):
    with pytest.raises(ValueError, match="do not fit"):
        TopicModel(built_in().text, ["red"], starts, topics, counts, [0.1, 0.1])


def test_the_document_s_topics_choose_among_senses(hebrew):
    world, dictionary = hebrew
    for subject in list(world.pairs)[:2]:
        (mention,) = dictionary.expand(f'{world.about(subject)}. וְהַפפ"צים')
        assert (mention.expansion, mention.id) == (" ".join(world.words[subject][:2]), subject)
        assert (mention.prefix, mention.acronym, mention.suffix) == ("וְהַ", 'פפ"צ', "ים")
        assert 0.5 < mention.score < mention.score + mention.alternatives[0].score <= 1


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ('יקבל כ"א את חלקו', ["21", "כל אחד"]),
        ('בג"ץ', ["בית דין גבוה לצדק", "גן צומח"]),
        ('בתשפ"ד', ["5784"]),
        ('לנ"צ', ["נר צדיק"]),
        ('כל אחד (כ"א)', ["21", "כל אחד"]),
        ('צצ"ת', [None]),
    ],
)
def test_the_order_of_senses(hebrew, text, answers):
    (mention,) = hebrew[1].expand(text)
    assert [mention.expansion, *(other.expansion for other in mention.alternatives)] == answers


def test_an_unlikely_first_answer_is_withheld(hebrew):
    (mention,) = hebrew[1].expand('כ"א', min_score=0.9)
    assert (mention.expansion, mention.source, mention.alternatives[0].expansion) == (None, None, "21")


def test_a_rejected_sense_is_left_out(hebrew):
    world, dictionary = hebrew
    acronym, name = list(world.pairs.items())[-1]
    assert name not in [sense.expansion for sense in dictionary.lookup(acronym, min_score=0)]


def test_an_amended_dictionary_keeps_the_method(hebrew):
    amended = hebrew[1].amend({'ל"ב': "לא ברור"})
    assert [mention.expansion for mention in amended.expand('ל"ב')] == ["32"]


def test_a_saved_dictionary_needs_no_training_library(hebrew, tmp_path):
    world, dictionary = hebrew
    text = f'{world.about(next(iter(world.pairs)))}. פפ"צ'
    assert pickle.loads(pickle.dumps(dictionary)).expand(text) == dictionary.expand(text)
    dictionary.save(tmp_path / "saved.acro")
    script = """import sys
sys.modules.update(tomotopy=None, sklearn=None, scipy=None)
import acrofast
print(ascii(acrofast.load(sys.argv[1]).expand(sys.stdin.buffer.read().decode())))"""
    run = subprocess.run(
        [sys.executable, "-c", script, tmp_path / "saved.acro"], input=text.encode(), capture_output=True
    )
    assert run.stdout.decode().strip() == ascii(dictionary.expand(text)), run.stderr


def test_build_repeats_itself(tmp_path):
    pytest.importorskip("tomotopy")
    world = World("en")
    for threads in (1, 2):
        acrofast.build(texts=world.documents, gold=world.gold, method="jacobs", threads=threads).save(
            tmp_path / str(threads)
        )
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"texts": ["some text"]}, "--gold"),
        ({"gold": {"AB": "a b"}}, "needs a corpus"),
        ({"texts": ["some text"], "gold": {"AB": "a b"}, "examples": 1}, "--examples"),
    ],
)
def test_what_it_needs(options, message):
    with pytest.raises(acrofast.InputError, match=message):
        acrofast.build(method="jacobs", **options)


def test_corpora_that_it_cannot_use():
    pytest.importorskip("tomotopy")
    with pytest.raises(acrofast.InputError, match="too little to learn from"):
        acrofast.build(texts=["some text"], gold={"AB": "a b"}, method="jacobs")
    texts = [{"text": f"text {number}", "id": number} for number in range(200)]
    with pytest.raises(acrofast.InputError, match="more than 100 values"):
        acrofast.build(texts=texts, gold={"AB": "a b"}, method="jacobs", group_field="id")


def test_it_names_the_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "tomotopy", None)
    with pytest.raises(acrofast.MissingExtraError, match=r"acrofast\[jacobs\]"):
        acrofast.build(texts=["some text"], gold={"AB": "a b"}, method="jacobs")
