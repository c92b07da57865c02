"""Hebrew, modern and rabbinic."""

from itertools import product

from acrofast.languages.language import Language, endings, words

# Conjunction, then subordinator, then preposition or article. ד is the Aramaic ש of rabbinic texts.
_SLOTS = (("", "ו"), ("", "ש", "כש", "ד"), ("", "ה", "ב", "כ", "ל", "מ", "מה", "כב", "כל", "כה"))
_RARE_PREFIXES = words("לכש ולכש מש ומש מל מב כד מד וכד ומד")

HEBREW = Language(
    code="he",
    script=("את", "\ufb1d\ufb4f"),
    spotting="mark",
    weights="he",
    acronym_marks='"״”“',
    clipping_marks="'׳’",
    sound_letters="גזצץ",
    vowels="אהוי",
    optional_letters="וי",
    ignored=("\u0591\u05c7",),
    letter_variants=words("ךכ םמ ןנ ףפ ץצ"),
    prefixes=tuple("".join(slots) for slots in product(*_SLOTS) if any(slots)) + _RARE_PREFIXES,
    suffixes=words("ים ות ית יות יים י ת ה ו יה יו ין יהם יהן ינו ניק ניקים ניקית ניקיות אי אית אים יית"),
    articles=("ה",),
    function_words=words(
        """של את על אל עם מן בין לפי כמו אצל עד בלי ללא כל כמה הרבה או אם כי גם רק אבל אלא אף אך אז לא אין יש
        כן זה זו זאת אלה אלו הוא היא הם הן אני אנחנו אתה אתם מה מי אשר כדי היה היו יהיה לו לה להם לי לנו בו
        בה בהם כך עוד כבר"""
    ),
    derivations=endings("ים ות ה ת"),
    transliteration=words("בb דd הh וw כk לl מm שe"),
    numerals=dict(zip("אבגדהוזחטיכלמנסעפצקרשת", [*range(1, 10), *range(10, 100, 10), 100, 200, 300, 400], strict=True)),
    numeral_endings=endings("יה>טו יו>טז"),
    years=(5600, 5800),
    before_numerals=words(
        "חלק כרך חוברת תוספת נספח לוח טופס יום שנת שנה כיתה כיתות גיליון שער מאה ס' מס' מספר חוב' פ' אדר"
    ),
    after_numerals=words(
        "תשרי חשון חשוון מרחשון מרחשוון כסלו כסליו טבת שבט אדר ניסן אייר סיון סיוון תמוז אב אלול חודש"
    ),
    before_counts=words("פרק פרקים סימן סימנים סעיף סעיפים דף עמוד פסוק משנה הלכה מזמור אות מצוה מצווה סי' עמ'"),
    after_counts=words("שנה שנים ימים אמות פעמים מצוות מצות"),
    cues={
        "expansion follows": ("ראשי תיבות", "ראשי התיבות", "קיצור של", 'ר"ת', "ר״ת", "נוטריקון"),
        "acronym follows": ("להלן", "ולהלן", "בקיצור", "ובקיצור", "בראשי תיבות", "ובראשי תיבות"),
        "alias": words("המכונה הנקרא הנקראת"),
        "filler": (
            *words("או גם של הוא היא הם שהם שהוא שהיא יחד ביחד ייקרא תיקרא"),
            *(f"{unit} זה" for unit in words("בחוק בסעיף בפרק בסימן בצו בהסכם")),
            "בתקנות אלה",
        ),
    },
)


def join(acronym: str, prefix: str, expansion: str, suffix: str) -> str | None:
    """A suffix inflects some word of the expansion (ח"כים, חברי כנסת), so such a mention cannot be spelled out."""
    if suffix:
        return None
    # A first ה that the acronym does not take is the article, which these prefixes swallow: במל"ג, במועצה.
    has_article = expansion.startswith("ה") and not acronym.startswith("ה")
    # The article of a longer name goes on a later word: השב"כ, שירות הביטחון. Which word is known only if it has one.
    if prefix.endswith("ה") and " " in expansion and not has_article:
        return prefix.removesuffix("ה") + expansion if " ה" in expansion else None
    return prefix + expansion[has_article and prefix.endswith(tuple("בכלה")) :]
