"""Korean as people write it: building with and without names, looking up, expanding and abbreviating."""

import pickle
import random
import unicodedata

import pytest

import acrofast
from acrofast.errors import InputError

STATUTE = "가축분뇨의 관리 및 이용에 관한 법률"
# A name, its acronym, and the words of its subject.
SUBJECTS = [
    ("공정거래위원회", "공정위", "담합 과징금 가맹점 하도급 독점 시정명령 대기업 입찰 약관 소비자"),
    ("금융통화위원회", "금통위", "기준금리 물가 인상 동결 환율 유동성 채권 경기 전망 의사록"),
    (STATUTE, "가축분뇨법", "축사 퇴비 악취 농가 배출시설 정화 액비 돼지 하천 단속"),
    ("고려대학교", "고대", "교수 입학 캠퍼스 학생 총장 강의 졸업 학과 동문 장학금"),
]
ANCIENT = "문명 유적 신전 로마 그리스 왕조 발굴 신화 제국 무덤"
OTHERS = [
    "선수 경기장 감독 우승 결승 득점 관중 훈련 심판 구단",
    "날씨 기온 장마 태풍 폭염 구름 바람 예보 습도 한파",
    "영화 배우 극장 개봉 촬영 관객 주연 각본 흥행 시사회",
]


def sentence(subject, words, draw):
    first, second, third, fourth = draw.sample(words.split(), 4)
    return f"{subject}{draw.choice(['의', '에서', '에', '도'])} {first}의 {second}에 {third}도 {fourth}까지 있다."


def corpus():
    draw, texts = random.Random(0), []
    for name, acronym, words in SUBJECTS:
        for _ in range(25):
            subjects = [f"「{name}」" if name == STATUTE else name, acronym, acronym, draw.choice(words.split())]
            texts.append(" ".join(sentence(subject, words, draw) for subject in subjects))
    for _ in range(60):
        texts.append(
            " ".join(sentence(subject, ANCIENT, draw) for subject in ("고대", *draw.sample(ANCIENT.split(), 3)))
        )
    for words in OTHERS * 60:
        texts.append(" ".join(sentence(subject, words, draw) for subject in draw.sample(words.split(), 4)))
    return texts


@pytest.fixture(scope="module")
def mined():
    return acrofast.build(texts=corpus(), language="ko", threads=1)


@pytest.fixture(scope="module")
def named():
    names = [*(name for name, *_ in SUBJECTS), "한국해양과학기술원", "Input/Output"]
    return acrofast.build(texts=corpus(), language="ko", names=names, threads=1)


def about(subject, words):
    draw = random.Random(1)
    return " ".join(sentence(one, words, draw) for one in (subject, *draw.sample(words.split(), 3)))


@pytest.mark.parametrize("dictionary", ["mined", "named"])
def test_pairs_that_are_never_defined_are_found_and_no_others(dictionary, request):
    found = {(sense.expansion, sense.acronym) for sense in request.getfixturevalue(dictionary).senses()}
    pairs = {(name, acronym) for name, acronym, _ in SUBJECTS}
    assert pairs - {("고려대학교", "고대")} <= found <= pairs


@pytest.mark.parametrize("term", ["공정위", "공정위는", "공정 거래 위원회", "「공정·거래위원회」", "공정ㆍ거래위원회"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_lookup_from_either_side_however_it_is_written(mined, term, form):
    senses = mined.lookup(unicodedata.normalize(form, term))
    assert [(sense.acronym, sense.expansion) for sense in senses] == [("공정위", "공정거래위원회")]


@pytest.mark.parametrize("particle", ["", "는", "에서는", "로부터"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_particle_is_a_suffix_and_offsets_are_the_original_s(mined, particle, form):
    text = unicodedata.normalize(form, f"{about('담합', SUBJECTS[0][2])} 공정위{particle} 과징금의 입찰에 있다.")
    [mention] = mined.expand(text)
    assert (mention.acronym, mention.expansion) == ("공정위", "공정거래위원회")
    assert text[mention.start : mention.end] == mention.text == unicodedata.normalize(form, "공정위" + particle)
    assert text[slice(*mention.acronym_span)] == unicodedata.normalize(form, "공정위")
    assert unicodedata.normalize("NFC", mention.suffix) == particle


def test_a_homograph_is_expanded_only_where_the_context_supports_it(named):
    [sense] = named["고대"]
    assert sense.word_like
    assert not named["금통위"][0].word_like
    assert [mention.expansion for mention in named.expand(about("고대", SUBJECTS[3][2]))] == ["고려대학교"]
    assert not any(mention.expansion for mention in named.expand(about("고대", ANCIENT)))


@pytest.mark.parametrize(
    "definition",
    [
        "근로기준법(근기법)은",
        '근로기준법(이하 "근기법"이라 한다)은',
        "근로기준법(약칭: 근기법)은",
        "근로기준법, 줄여서 근기법은",
    ],
)
def test_a_definition_in_the_text_serves_its_mentions(mined, definition):
    mention = mined.expand(f"{definition} 임금을 정한다. 근기법에 따른 휴가도 있다.")[-1]
    assert (mention.text, mention.expansion, mention.source) == ("근기법에", "근로기준법", "definition")


def test_a_decomposed_corpus_gives_the_same_senses(mined):
    decomposed = acrofast.build(texts=[unicodedata.normalize("NFD", text) for text in corpus()], language="ko")
    assert [(one.acronym, one.expansion) for one in decomposed.senses()] == [
        (one.acronym, one.expansion) for one in mined.senses()
    ]


def test_threads_do_not_change_the_dictionary(mined):
    assert acrofast.build(texts=corpus(), language="ko", threads=2).to_bytes() == mined.to_bytes()


def test_numbers_with_particles_and_latin_acronyms_do_no_harm():
    text = "2020은 경제협력개발기구(OECD)의 3에 10의 공정 위원회다. OECD는 2020은 10의 공정 위원회에 2020 10 있다."
    dictionary = acrofast.build(texts=[f"{text} {number}" for number in range(5)], names=["가", "·", "공정 위원회"])
    assert dictionary.abbreviate("가") == dictionary.abbreviate("·") == []


@pytest.mark.parametrize("dictionary", ["mined", "named"])
def test_abbreviate_puts_the_acronym_in_use_first(dictionary, request):
    for name, acronym, _ in SUBJECTS[:3]:
        best, *others = request.getfixturevalue(dictionary).abbreviate(name)
        assert (best.acronym, best.attested) == (acronym, True)
        assert "".join(name[at] for at in best.letters) == acronym
        assert len(others) == 9
        assert 0.5 < best.score <= best.score + sum(other.score for other in others) <= 1.001


@pytest.mark.parametrize("name", ["공정거래위원회", "한국해양과학기술원", "한국철도기술연구원"])
def test_abbreviate_is_the_same_for_any_spacing(named, name):
    spaced = unicodedata.normalize("NFD", f"「{name[:2]} {name[2:4]}·{name[4:]}」")
    plain, other = ([(one.acronym, one.score) for one in named.abbreviate(text)] for text in (name, spaced))
    assert plain == other
    assert plain


def test_a_name_that_the_corpus_lacks_has_no_attested_acronym(named):
    assert not any(one.attested for one in named.abbreviate("한국해양과학기술원"))


def test_abbreviate_many_agrees_with_single_calls_after_pickling(named):
    names = ["고려대학교", "", "Input/Output", "한국철도기술연구원", STATUTE]
    assert list(pickle.loads(pickle.dumps(named)).abbreviate_many(names, limit=3)) == [
        named.abbreviate(name, limit=3) for name in names
    ]
    with pytest.raises(InputError, match="name 2 is too long"):
        list(named.abbreviate_many(["고려대학교", "가나" * 300]))


def test_the_gold_list_overrules_the_corpus(named):
    amended = named.amend([("공정위", "공정거래위원회", "", "rejected"), ("공거위", "공정 거래 위원회")])
    acronyms = [one.acronym for one in amended.abbreviate("공정거래위원회")]
    assert acronyms[0] == "공거위"
    assert "공정위" not in acronyms
