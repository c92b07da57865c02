"""Applies the user's own pairs to a dictionary's entries."""

from collections.abc import Iterable

from acrofast.formats.gold import GoldPair
from acrofast.results import LIKELY
from acrofast.store.entries import Entry, StoredSense
from acrofast.toolkit import Toolkit

# Gold senses that no build could measure get at least this share of their acronym's mentions between them.
_LEAST_UNMEASURED_SHARE = 0.1
# Of the mentions that no stated sense explains, inferred senses keep at most this part against such gold senses.
_MOST_INFERRED_PART = 0.3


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
        had = list(entry.senses)
        senses = {sense.key: sense for sense in entry.senses}
        rejected, promoted, respelled = dict.fromkeys(entry.rejected), set(), set()
        for pair in pairs:
            key = self._toolkit.text.sense_key(pair.expansion)
            if pair.status == "rejected":
                rejected[key] = None
                senses.pop(key, None)
                continue
            rejected.pop(key, None)
            sense = senses.setdefault(key, StoredSense(pair.expansion, key, 1.0, 0.0, "gold"))
            if sense.score < LIKELY or all(sense is not known for known in had):
                promoted.add(key)
            if pair.status == "preferred":
                for other in senses.values():
                    other.preferred = False
            sense.score, sense.source, sense.id = 1.0, "gold", pair.id or sense.id
            sense.preferred = pair.status == "preferred"
            self._spell(entry, sense, pair.expansion, leads=key not in respelled)
            respelled.add(key)
        entry.senses, entry.rejected = list(senses.values()), tuple(rejected)
        _close_gap(entry, sum(sense.share for sense in had if sense.key not in senses))
        _make_room(entry, promoted)
        entry.sort()

    def _spell(self, entry: Entry, sense: StoredSense, expansion: str, *, leads: bool) -> None:
        """The user's first spelling of a sense is the one shown."""
        known = [sense.expansion, *sense.variants]
        sense.expansion, *variants = dict.fromkeys([expansion, *known] if leads else [*known, expansion])
        sense.variants = tuple(variants)
        _, sense.rule, sense.letters = self._toolkit.formation.align(sense.expansion, entry.key) or (0, "", ())


def _close_gap(entry: Entry, rejected_share: float) -> None:
    """A rejected sense's mentions divide as the other mentions do, among the other senses and none that is known."""
    for sense in entry.senses if 0 < rejected_share < 1 else ():
        # Losing a rival does not make a doubtful sense any surer.
        sense.share = round(min(sense.share / (1 - rejected_share), max(sense.share, sense.score)), 4)
    _scale_down(entry.senses, 1)


def _make_room(entry: Entry, promoted: set[str]) -> None:
    """Shares for the gold senses that the corpus never writes out, or that the build had all but dismissed.

    They divide what stated senses leave unexplained, and outweigh inferred ones. Doing it again changes nothing.
    """

    gold = [sense for sense in entry.senses if sense.source == "gold"]
    # A general list has many senses that this corpus never uses. Beside one that it does write, they stay small.
    has_seen_gold = entry.mentions and any(
        sense.occurrences or sense.definitions for sense in gold if sense.key not in promoted
    )

    def is_unmeasured(sense: StoredSense) -> bool:
        return sense.source == "gold" and (sense.key in promoted or not has_seen_gold)

    unmeasured = list(filter(is_unmeasured, entry.senses))
    stated = [sense for sense in entry.senses if sense.source != "corpus" and not is_unmeasured(sense)]
    inferred = [sense for sense in entry.senses if sense.source == "corpus"]
    if unmeasured:
        left = 1 - _scale_down(stated, 1 - _LEAST_UNMEASURED_SHARE)
        left -= _scale_down(inferred, min(left * _MOST_INFERRED_PART, left - _LEAST_UNMEASURED_SHARE))
        for sense in unmeasured:
            sense.share = round(left / len(unmeasured), 4)


def _scale_down(senses: list[StoredSense], limit: float) -> float:
    """Their total share, once it is within `limit` but for rounding."""
    total = sum(sense.share for sense in senses)
    if total > max(limit, 0) + 0.001:
        for sense in senses:
            sense.share = round(sense.share * max(limit, 0) / total, 4)
    return sum(sense.share for sense in senses)
