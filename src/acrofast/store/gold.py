"""Applies the user's own pairs to a dictionary's entries."""

from collections.abc import Iterable

from acrofast.formats.gold import GoldPair
from acrofast.store.entries import Entry, StoredSense
from acrofast.toolkit import Toolkit

# What a gold sense is taken to explain of an acronym's mentions until a build has measured it.
_UNMEASURED_SHARE = 0.5


class GoldList:
    """Pairs by acronym."""

    def __init__(self, pairs: Iterable[GoldPair], toolkit: Toolkit) -> None:
        self._toolkit = toolkit
        self._pairs: dict[str, list[GoldPair]] = {}
        for pair in pairs:
            self._pairs.setdefault(toolkit.text.acronym_key(pair.acronym), []).append(pair)

    def new_entries(self, known_keys: Iterable[str] = ()) -> list[Entry]:
        """An entry, with its pairs applied, for each acronym that is not among `known_keys`."""
        text, entries = self._toolkit.text, []
        for key in sorted(self._pairs.keys() - set(known_keys)):
            language = self._toolkit.language_of(key)
            entry = Entry(key, text.written(self._pairs[key][0].acronym), language.code if language else "", [])
            if language and text.folded(key) in language.articles + language.linking_words + language.function_words:
                entry.ordinary_share = 0.95
            self.apply(entry)
            entries.append(entry)
        return entries

    def apply(self, entry: Entry) -> None:
        """A later pair overrides an earlier one, and any pair overrides what the entry had."""
        pairs = self._pairs.get(entry.key)
        if not pairs:
            return
        had_share = sum(sense.share for sense in entry.senses)
        senses = {sense.key: sense for sense in entry.senses}
        rejected, unmeasured, respelled = dict.fromkeys(entry.rejected), set(), set()
        for pair in pairs:
            key = self._toolkit.text.sense_key(pair.expansion)
            if pair.status == "rejected":
                rejected[key] = None
                senses.pop(key, None)
                continue
            rejected.pop(key, None)
            sense = senses.setdefault(key, StoredSense(pair.expansion, key, 1.0, 0.0, "gold"))
            if (sense.source != "gold" and sense.score < 0.5) or not sense.share:
                unmeasured.add(key)
            if pair.status == "preferred":
                for other in senses.values():
                    other.preferred = False
            sense.score, sense.source, sense.id = 1.0, "gold", pair.id or sense.id
            sense.preferred = pair.status == "preferred"
            self._spell(entry, sense, pair.expansion, leads=key not in respelled)
            respelled.add(key)
        entry.senses, entry.rejected = list(senses.values()), tuple(rejected)
        _share_out(entry, had_share, unmeasured)
        entry.sort()

    def _spell(self, entry: Entry, sense: StoredSense, expansion: str, *, leads: bool) -> None:
        """The user's first spelling of a sense is the one shown."""
        known = [sense.expansion, *sense.variants]
        sense.expansion, *variants = dict.fromkeys([expansion, *known] if leads else [*known, expansion])
        sense.variants = tuple(variants)
        _, sense.rule, sense.letters = self._toolkit.formation.align(sense.expansion, entry.key) or (0, "", ())


def _share_out(entry: Entry, had_share: float, unmeasured: set[str]) -> None:
    """Gives new senses a share, and the others what a rejected sense had."""
    shares = [max(sense.share, _UNMEASURED_SHARE * (sense.key in unmeasured)) for sense in entry.senses]
    if entry.mentions and unmeasured and any(sense.model and sense.source == "gold" for sense in entry.senses):
        shares = [max(sense.share, 0.0001) if sense.source == "gold" else sense.share for sense in entry.senses]
    total = 1.0 if unmeasured else had_share
    for sense, share in zip(entry.senses, shares, strict=True):
        # Faint senses do not grow into what a rejected one leaves.
        weight = share * total / sum(shares) if any(shares) else 0.0
        sense.share = round(weight if sense.score >= 0.5 else min(weight, share), 4)
