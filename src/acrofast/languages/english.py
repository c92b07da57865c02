"""English."""

import re

from acrofast.languages.language import Language, endings, words

ENGLISH = Language(
    code="en",
    script=("AZ", "az", "\u00c0\u024f", "\u1e00\u1eff"),
    vowels="aeiou",
    semivowels="y",
    suffixes=words("s es 's"),
    articles=words("the a an"),
    linking_words=words("and at by for from in of on over per to with"),
    function_words=words(
        """about after all also although any are as be because been before being between both but can cannot could did
        do does each either etc had has have he her here his how however i if into is it its itself may me might more
        most must my no nor not only onto or other our shall she should since so some such than that their them then
        there therefore these they this those through thus under unless until upon us very via was we were what when
        where whether which while who whom whose why will within without would you your e.g. i.e."""
    ),
    labels=words("to from cc bcc re fw fwd attn subject ps nb fyi trace debug info notice warn err error fatal fixme"),
    after_hours=words("am pm a.m. p.m."),
    stand_ins=endings(
        """ex->x trans->x trans->tx receiv->rx
        cross->x christ->x zero>0 one>1 two>2 to>2 three>3 four>4 for>4 five>5 six>6 seven>7 eight>8
        nine>9 ten>x first>1 second>2 third>3 fourth>4 fifth>5 sixth>6 single>1 double>2 dual>2 triple>3 i>1 ii>2 iii>3
        iv>4 you>u alpha>α beta>β gamma>γ delta>δ kappa>κ micro->μ α>a β>b γ>g δ>d ε>e κ>k λ>l μ>m π>p σ>s τ>t ω>o
        à>a á>a â>a ä>a å>a ç>c è>e é>e ê>e í>i î>i ñ>n ó>o ô>o ö>o ø>o ú>u ü>u"""
    ),
    inflections=endings("'s ss>ss us>us is>is ies>y sses>ss ches>ch shes>sh xes>x s"),
    derivations=endings("ization>is isation>is izing>is ized>is ize>is ation ating ator ated ate ion ing er or ed e y"),
    cues={
        "expansion follows": (
            *("stands for", "stand for", "standing for", "stood for", "short for", "shorthand for"),
            *(f"{noun} {link}" for noun in ("abbreviation", "acronym", "initialism") for link in ("for", "of")),
        ),
        "acronym follows": words(
            "abbreviated abbr. abbrev. acronym abbreviation hereinafter hereafter henceforth shortened"
        ),
        "alias": ("known as", "referred to", "called", "termed", "denoted", "a.k.a."),
        "filler": words(
            """a an the or as to by is are was which also now often commonly usually simply here herein collectively
            together each named designated dubbed aka i.e. ie"""
        ),
        "closing": ("for short", "in short", "hereafter", "hereinafter"),
        "reference": words(
            """fig figs figure figures tab table tables eq eqs eqn equation ref refs sec sect section chap chapter
            appendix annex page pp vol step note todo warning example part item exhibit schedule
            copyright see cf e.g. etc ibid"""
        ),
        "compound": words(
            """based related like free specific dependent independent induced associated mediated derived linked driven
            oriented level term time wide aware end to of self cross well high low long short real one two three"""
        ),
        "bound": words(
            """anti auto bio cardio de electro hydro hyper immuno inter intra micro mono neuro photo poly pre re sub
            tele trans"""
        ),
        "x": words("cross trans"),
        "1": words("one first single mono i"),
        "2": words("two second double dual to ii"),
        "3": words("three third triple iii"),
        "4": words("four fourth for iv"),
        "5": words("five fifth"),
        "6": words("six sixth"),
        "7": words("seven seventh"),
        "8": words("eight eighth"),
        "9": words("nine ninth"),
    },
)

_VOWEL_SOUND = re.compile(r"(?!uni(?!n|m|de)|u[bkrst][aeiou]|eu|one\b)[aeiou]|hour|hon[eo]|heir", re.IGNORECASE)


def join(acronym: str, prefix: str, expansion: str, suffix: str) -> str | None:
    """An article agrees with the expansion (an MRI, a magnetic), and a plural goes onto its noun."""
    if (article := prefix.strip()).lower() in ("a", "an") and expansion[:2].isalpha() and not expansion[:2].isupper():
        prefix = article[0] + "n" * bool(_VOWEL_SOUND.match(expansion)) + prefix[-1]
    if suffix not in ("s", "es"):
        return prefix + expansion + suffix
    noun, *complement = re.split(r"( of | for )", expansion, maxsplit=1)
    # "Points of presence" is plain, but "denial of service attacks" and "bills of material goods" look alike.
    if complement and " " in complement[1]:
        return None
    return prefix + _plural(noun) + "".join(complement)


def _plural(noun: str) -> str:
    """Respells the ending (authority, authorities), and does not add one that is there already."""
    for ending, base in ENGLISH.inflections:
        stem = noun.removesuffix(base)
        fits = ending.startswith(base) or stem[-1:] not in ENGLISH.vowels  # But key, keys.
        if base not in ("", ending, "s") and stem != noun and ending.endswith("s") and fits:
            return stem + ending
    return noun.removesuffix("s") + "s"
