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
    stand_ins=endings(
        """ex->x trans->x cross->x christ->x zero>0 one>1 two>2 to>2 three>3 four>4 for>4 five>5 six>6 seven>7 eight>8
        nine>9 ten>x first>1 second>2 third>3 fourth>4 fifth>5 sixth>6 single>1 double>2 dual>2 triple>3 i>1 ii>2 iii>3
        iv>4 you>u alpha>α beta>β gamma>γ delta>δ kappa>κ micro->μ α>a β>b γ>g δ>d ε>e κ>k λ>l μ>m π>p σ>s τ>t ω>o
        à>a á>a â>a ä>a å>a ç>c è>e é>e ê>e í>i î>i ñ>n ó>o ô>o ö>o ø>o ú>u ü>u"""
    ),
    inflections=endings("'s ss>ss us>us is>is ies>y sses>ss ches>ch shes>sh xes>x s"),
    derivations=endings("ization>is isation>is izing>is ized>is ize>is ation ating ator ated ate ion ing er or ed e y"),
)
