"""Hebrew as people write it, through the public interface."""

import random

import pytest
from reference import gematria

import acrofast

GOLD = {
    'צה"ל': "צבא ההגנה לישראל",
    'מנכ"ל': "מנהל כללי",
    'ח"כ': "חבר כנסת",
    'מ"כ': "מפקד כיתה",
    'בג"ץ': "בית המשפט הגבוה לצדק",
    'בי"ח': "בית חולים",
    'כ"א': "כל אחד",
    'מו"מ': "משא ומתן",
    "וכו'": "וכולי",
    "גמ'": "גמרא",
    "ר'": "רבי",
    "GPS": "global positioning system",
}
MARKS = ['"', "״", "”", "“", "''", "׳׳"]


@pytest.fixture(scope="module")
def dictionary():
    return acrofast.build(gold=GOLD)


@pytest.fixture(scope="module")
def built():
    """From text alone, in which each acronym and expansion has prefixes and several spellings."""
    chooser = random.Random(1)
    hospital = "רופא אחות ניתוח מחלקה טיפול אשפוז תרופה מיטה"
    topics = [
        (hospital, ['בי"ח', "בבי״ח", 'לבי"ח', 'מבי"ח', "בית חולים", "בבית החולים", "לבית חולים", "בית־החולים"]),
        (
            "חברה רווח שכר עובדים דירקטוריון מניות תקציב",
            ['מנכ"ל', 'המנכ"ל', 'למנכ"ל', 'מנכ"לית', 'ומנכ"לים', "מנהל כללי"],
        ),
        ("קרקע ועדה ייעוד בנייה מגרש היתר שטח", ['תמ"א', 'בתמ"א', "תכנית מתאר ארצית", "תוכנית המתאר הארצית"]),
        ("תלמוד סוגיה מסכת קושיה תירוץ ברייתא אמורא", ["גמ'", "בגמ'", "גמרא", "בגמרא"]),
    ]
    texts = [
        " ".join(f"{' '.join(chooser.sample(words.split(), 3))} {chooser.choice(forms)}." for _ in range(8))
        for words, forms in topics * 30
    ]
    return acrofast.build(texts=texts, threads=1)


def only(dictionary, text, **options):
    (mention,) = dictionary.expand(text, **options)
    assert text[mention.start : mention.end] == mention.text
    assert mention.prefix + text[slice(*mention.acronym_span)] + mention.suffix == mention.text
    return mention


@pytest.mark.parametrize("mark", MARKS)
def test_every_mark(dictionary, mark):
    mention = only(dictionary, f"דובר צה{mark}ל מסר")
    assert (mention.text, mention.acronym, mention.expansion) == (f"צה{mark}ל", 'צה"ל', GOLD['צה"ל'])
    assert dictionary[f"צה{mark}ל"] == dictionary['צה"ל']


@pytest.mark.parametrize(
    ("prefix", "core", "suffix", "acronym"),
    [
        ("", "צַהַ״ל", "", 'צה"ל'),
        ("וּבְ", "צַ֣הַ״ל֑", "", 'צה"ל'),
        ("הַ", 'מַנְכָּ"לִ', "ית", 'מנכ"ל'),
        ("\ufb31", 'צה"ל', "", 'צה"ל'),
        ("", 'בג"צ', "", 'בג"ץ'),
        ("", 'בג"צ', "ים", 'בג"ץ'),
        ("", 'מו"ם', "", 'מו"מ'),
        ("", 'צה\u200f"ל', "", 'צה"ל'),
        ("", 'צה"\u200fל', "", 'צה"ל'),
        ("ל\u200f", 'צה\u200e"\u200fל', "", 'צה"ל'),
        ("", 'מנכ"ל', "ית", 'מנכ"ל'),
        ("וכשה", 'ח"כ', "ים", 'ח"כ'),
        ("", 'מ"כ', "ים", 'מ"כ'),
        ("", "וכו׳", "", "וכו'"),
        ("ב", "גמ’", "", "גמ'"),
    ],
)
def test_points_final_letters_direction_marks_and_affixes(dictionary, prefix, core, suffix, acronym):
    lead = "😀 שָׁלוֹם \u202b"
    mention = only(dictionary, f"{lead}{prefix}{core}{suffix}\u202c, אמר")
    assert (mention.prefix, mention.acronym, mention.suffix, mention.expansion) == (
        prefix,
        acronym,
        suffix,
        GOLD[acronym],
    )
    assert mention.acronym_span == (len(lead + prefix), len(lead + prefix + core))


@pytest.mark.parametrize(
    "prefix",
    [
        "ב",
        "ה",
        "ו",
        "כ",
        "ל",
        "מ",
        "ש",
        "וב",
        "וה",
        "ול",
        "ומ",
        "שב",
        "של",
        "מה",
        "כש",
        "וכש",
        "כשה",
        "ושל",
        "ומה",
        "לכש",
    ],
)
@pytest.mark.parametrize("acronym", ['צה"ל', 'מנכ"ל', 'בג"ץ'])
def test_prefixes(dictionary, prefix, acronym):
    mention = only(dictionary, f"אמרו {prefix}{acronym} היום")
    assert (mention.prefix, mention.acronym, mention.expansion) == (prefix, acronym, GOLD[acronym])


def test_letters_in_no_legal_order_are_not_a_prefix(dictionary):
    assert only(dictionary, 'אמרו בוצה"ל היום').expansion is None


@pytest.mark.parametrize("text", ['דובר־צה"ל', 'צה"ל־מילואים', 'ב־צה"ל', '"צה"ל"', "(צה״ל)", "'צה\"ל'", 'ב"צה"ל"'])
def test_a_maqaf_or_a_quote_ends_the_word(dictionary, text):
    assert only(dictionary, text).text.replace("״", '"') == 'צה"ל'


@pytest.mark.parametrize("mark", MARKS)
@pytest.mark.parametrize(
    "text", ['כתב ב"הארץ" אתמול', 'וה"מומחים הגדולים" טעו', 'קרא ל"דו" בשמו', 'יצא מ"בית הספר" מהר']
)
def test_a_quotation_mark_after_a_prefix_is_no_acronym(dictionary, text, mark):
    assert dictionary.expand(text.replace('"', mark), min_score=0) == []


@pytest.mark.parametrize(
    "text",
    ["ראינו ג'ירפה", "אכל צ׳יפס", "ג'ורג' בא", "אמר סמוטריץ' היום", "אמר 'שלום' ויצא", "אמר ‘שלום רב’", "ב'הארץ' נכתב"],
)
def test_a_geresh_for_a_sound_or_a_quote_is_no_acronym(dictionary, text):
    assert dictionary.expand(text, min_score=0) == []


def test_a_letter_with_a_geresh_is_a_word_or_a_number_by_context(dictionary):
    assert only(dictionary, "אמר ר' עקיבא").expansion == "רבי"
    assert only(dictionary, "ראו סימן ר' שם").expansion == "200"


def test_context_decides_between_a_number_and_an_acronym(dictionary):
    assert only(dictionary, 'יקבל כ"א מהם את חלקו').expansion == "כל אחד"
    for text in ('ראו פרק כ"א שם', 'נולד בכ"א בניסן'):
        mention = only(dictionary, text)
        assert (mention.expansion, mention.source) == ("21", "number")


@pytest.mark.parametrize("final", [False, True])
def test_every_numeral(dictionary, final):
    values = [value for value in range(1, 5801) if value % 1000]
    written = [gematria.numeral(value, final=final) for value in values]
    found = dictionary.expand_many((f"ראו כרך {word} שם" for word in written), threads=1)
    for value, word, mentions in zip(values, written, found, strict=True):
        in_full = value + 5000 * (600 <= value <= 800)
        assert [(at.text, at.expansion, at.source) for at in mentions] == [(word, str(in_full), "number")]


@pytest.mark.parametrize("word", ['תשפ"ד', 'התשפ"ד', "ה'תשפ\"ד", "ה׳תשפ״ד", 'בתשפ"ד', 'מהתשפ"ד', "בה'תשפ\"ד"])
def test_a_year_with_or_without_its_thousands(dictionary, word):
    mention = only(dictionary, f"חוק החוזים, {word}–2024")
    assert (mention.text, mention.expansion) == (word, "5784")


@pytest.mark.parametrize(("word", "value"), [('ט"ו', "15"), ('ט"ז', "16"), ('י"ה', None), ('י"ו', None)])
def test_fifteen_and_sixteen(dictionary, word, value):
    assert only(dictionary, f"פרק {word}").expansion == value


@pytest.mark.parametrize("text", ["מכשיר GPS חדש", "ה-GPS התקלקל", "ב־GPS", "בGPS שלו", "עם \u200eGPS\u200f."])
def test_latin_acronyms(dictionary, text):
    assert only(dictionary, text).expansion == GOLD["GPS"]


@pytest.mark.parametrize("term", ["צהל", "צה״ל", "צַהַ״ל", '\u200fצה"ל\u200f', 'בצה"ל', "בצהל", "צבא הגנה לישראל"])
def test_lookup(dictionary, term):
    assert [sense.acronym for sense in dictionary.lookup(term)] == ['צה"ל']


def test_lookup_without_the_mark_or_the_final_letter(dictionary):
    assert [dictionary.lookup(term)[0].acronym for term in ("בגץ", "בגצ", "גמ", "מנכל")] == [
        'בג"ץ',
        'בג"ץ',
        "גמ'",
        'מנכ"ל',
    ]


@pytest.mark.parametrize(
    ("acronym", "rule"), [('ח"כ', "[1,1]"), ('בי"ח', "[12,1]"), ('מו"מ', "[1,12]"), ('בג"ץ', "[1, ,h+2,l+2]")]
)
def test_formation_rules(dictionary, acronym, rule):
    assert dictionary[acronym][0].rule == rule


@pytest.mark.parametrize("brackets", ['(מל"ג)', '(להלן: מל"ג)', "(להלן – מל״ג)", '(להלן: "מל"ג")', '(להלן - מל"ג)'])
def test_definitions(dictionary, brackets):
    text = f'החליטה המועצה להשכלה גבוהה {brackets} לאשר זאת. הפנייה למל"ג נדחתה.'
    (definition,) = acrofast.extract(text)
    assert text[slice(*definition.expansion_span)] == definition.expansion
    assert definition.expansion.endswith("מועצה להשכלה גבוהה")
    later = dictionary.expand(text)[-1]
    assert (later.prefix, later.expansion, later.source) == ("ל", definition.expansion, "definition")


def test_the_corpus_settles_what_is_a_prefix(built):
    found = built.expand('המנכ"ל בבי"ח, מנכ"לית בי"ח', min_score=0)
    assert [(at.prefix, at.acronym) for at in found] == [("ה", 'מנכ"ל'), ("ב", 'בי"ח'), ("", 'מנכ"ל'), ("", 'בי"ח')]


@pytest.mark.parametrize(
    ("acronym", "expansion", "mentions", "occurrences"),
    [('בי"ח', "בית חולים", 100, 100), ('מנכ"ל', "מנהל כללי", 180, 25), ('תמ"א', "תכנית מתאר ארצית", 100, 100)],
)
def test_all_forms_count_for_one_entry_and_one_sense(built, acronym, expansion, mentions, occurrences):
    """No single form comes near these counts."""
    (sense,) = [sense for sense in built.lookup(expansion, min_score=0) if sense.acronym == acronym]
    assert sense.acronym_count >= mentions
    assert sense.expansion_count >= occurrences


def test_a_shortened_word_is_matched_to_its_word(built):
    assert built.lookup("גמ'", min_score=0)[0].expansion == "גמרא"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('תרי"ג מצוות', "613"),
        ('בסימן תרע"א', "671"),
        ('בשנת תרי"ג', "5613"),
        ("סעיף ה'תשע\"ב", "5772"),
        ('הסעיף, תשע"ב', "5772"),
    ],
)
def test_a_count_is_no_year(text, value):
    assert [mention.expansion for mention in acrofast.Dictionary.empty().expand(text)] == [value]
