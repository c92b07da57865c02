"""English."""

from acrofast.languages.language import Language, endings, words

ENGLISH = Language(
    code="en",
    script=("AZ", "az", "\u00c0\u024f", "\u1e00\u1eff"),
    vowels="aeiou",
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
    inflections=endings("'s ss>ss us>us is>is ies>y sses>ss ches>ch shes>sh xes>x s"),
    derivations=endings("ization>is isation>is izing>is ized>is ize>is ation ating ator ated ate ion ing er or ed e y"),
)
