"""Section 3.4: the formation rules that a gold list uses."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from acrofast._engine.jacobs import LONGEST_NGRAM, SHORTEST_NGRAM
from acrofast.formats.gold import GoldPair
from acrofast.toolkit import Toolkit

# The paper gives no threshold. Its list of rules stops at 2%, and it applies at least one that is not on the list.
_COMMON_SHARE = 0.01
_LEAST_PAIRS = 2


class Rule(Struct, frozen=True, order=True):
    language: int
    """An index into the build's languages."""
    notation: str
    """Such as `[1, ,h+2,l+2]`; empty for pairs whose letters do not align."""

    @property
    def words(self) -> list[str]:
        return self.notation[1:-1].split(",")

    @property
    def skips(self) -> int:
        """Skipped words and prefix letters."""
        return sum(1 if word == " " else len(word.rpartition("+")[0]) for word in self.words)

    def steps(self, toolkit: Toolkit) -> list[tuple[str, list[int]]]:
        """For each word, the prefix that it must have and the places, from 0, of the letters that it gives."""
        letters = {ord(latin): letter for letter, latin in map(tuple, toolkit.languages[self.language].transliteration)}
        return [
            (prefix.translate(letters), [int(place.strip("()")) - 1 for place in re.findall(r"\(\d+\)|\d", places)])
            for prefix, _, places in (word.rpartition("+") for word in self.words)
        ]


def count_rules(pairs: Sequence[GoldPair], toolkit: Toolkit) -> Counter[Rule]:
    alignments = toolkit.formation.align_many([pair.expansion for pair in pairs], [pair.acronym for pair in pairs])
    return Counter(
        Rule(toolkit.languages.index(language), alignment[1] if alignment else "")
        for pair, alignment in zip(pairs, alignments, strict=True)
        if (language := toolkit.language_of(pair.acronym))
    )


def common_rules(counts: Counter[Rule]) -> list[Rule]:
    """Those with the fewest skips come first, since they win where two rules make the same pair."""
    totals: Counter[int] = Counter()
    for rule, count in counts.items():
        totals[rule.language] += count
    common = (
        rule
        for rule, count in counts.items()
        if count >= max(_LEAST_PAIRS, _COMMON_SHARE * totals[rule.language])
        and SHORTEST_NGRAM <= len(rule.words) <= LONGEST_NGRAM
    )
    return sorted(common, key=lambda rule: (rule.skips, -counts[rule], rule))
