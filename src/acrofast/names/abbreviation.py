"""From a name to its acronyms, with what a dictionary knows."""

import math

import numpy as np
from numpy.typing import NDArray

from acrofast._engine import names as engine
from acrofast.base.groups import by_group
from acrofast.names import known, models, stored
from acrofast.names.batches import TOO_LONG
from acrofast.names.models import Floats, Groups
from acrofast.results import Abbreviation
from acrofast.store.reading import Store

_USES = engine.SHAPE_FEATURES.index("uses")
# Where acronyms are spotted, one that the corpus has gains these log-odds, and more for each nat of its count.
# Letters that are short or common are there by chance, so the gain is small.
_IN_USE, _PER_NAT, _MOST_NATS = 0.5, 0.15, 6
# Of two real acronyms, the one that is used this many times more is twice as likely to be the one that is wanted.
_USE_THAT_DOUBLES = 8


class CorpusAbbreviator:
    """A `batches.Method`. Threads can share it."""

    def __init__(self, store: Store) -> None:
        self._store, self._rankings = store, stored.Rankings(store.blocks)
        counted = stored.read_frequencies(store.blocks)
        self._frequencies = counted or engine.Frequencies(np.zeros(0, np.uint32), np.zeros(0, np.uint8))
        self._counted_languages = store.header.summary.languages if counted else ()

    def __call__(self, names: list[str], limit: int) -> list[list[Abbreviation] | str]:
        tools = self._store.toolkit
        keys = [tools.text.sense_key(name) for name in names]
        rankings = [self._rankings.get(key) or [] for key in keys]
        asked = [acronym for ranking in rankings for acronym, *_ in ranking]
        ends = np.cumsum([len(ranking) for ranking in rankings])
        shapes = engine.Shapes(tools.formation, self._frequencies, names, asked, ends, models.SHAPES_WEIGHED)
        rows, groups, asked_as = shapes.describe()
        chances, is_attested = self._by_words(names, rows, groups), rows[:, _USES] > 0
        if asked:
            was_ranked = np.array(list(map(bool, rankings)))[groups]
            ranked = np.array([values for ranking in rankings for _, *values in ranking], np.float32)[asked_as]
            # What the build left out is less likely than anything that it kept.
            least = np.array([ranking[-1][1] if ranking else 0 for ranking in rankings], np.float32)[groups]
            chances = np.where(asked_as >= 0, ranked[:, 0], np.where(was_ranked, chances * least, chances))
            is_attested = np.where(asked_as >= 0, ranked[:, 1] > 0, is_attested)

        order = np.lexsort((-chances, groups))
        starts, too_long = np.searchsorted(groups, np.arange(len(names) + 1)).tolist(), set(shapes.too_long())
        results: list[list[Abbreviation] | str] = []
        for index, (name, key) in enumerate(zip(names, keys, strict=True)):
            # Spares, for those that the user rules out.
            own = order[starts[index] : starts[index + 1]][: limit + 3]
            found = [
                Abbreviation(acronym, score, attested, kind, letters)
                for (acronym, kind, letters), score, attested in zip(
                    shapes.written(own), chances[own].tolist(), is_attested[own].tolist(), strict=True
                )
            ]
            # A stored ranking has weighed all that the corpus does not state.
            senses = [
                pair for pair in self._store.senses_with(key) if not rankings[index] or pair[1].source != "corpus"
            ]
            found = self._with_senses(name, found, senses) if senses else found
            results.append(TOO_LONG if index in too_long else known.best(self._store, key, found, limit))
        return results

    def _by_words(self, names: list[str], rows: Floats, groups: Groups) -> Floats:
        if not len(rows):
            return np.zeros(0, np.float32)
        shape, uses = np.exp(rows[:, 0]), rows[:, _USES]
        odds = shape * np.exp(np.where(uses > 0, _IN_USE + _PER_NAT * np.minimum(uses, _MOST_NATS), 0))
        chances: Floats = odds / (1 + by_group(np.add, odds - shape, groups))
        codes: NDArray[np.str_] = np.array([self._store.toolkit.text.code_of(name) or "" for name in names])[groups]
        for language in self._store.toolkit.languages:
            own = codes == language.code
            if language.unit == "syllable" and language.code in self._counted_languages and own.any():
                features = models.words_rows(rows[own], groups[own])
                chances[own] = models.chances("words", features, groups[own])
        return chances

    def _with_senses(self, name: str, found: list[Abbreviation], senses: known.Senses) -> list[Abbreviation]:
        """The senses share the chance that any of them is real; the other acronyms keep their part of the rest."""
        tools = self._store.toolkit
        rest = math.prod(1 - sense.score for _, sense in senses)
        claims = [
            sense.score**2
            * (1 + 100 * sense.preferred)
            * 2 ** math.log(1 + sense.share * entry.mentions, _USE_THAT_DOUBLES)
            for entry, sense in senses
        ]
        guesses = {tools.loose_key(one.acronym): one for one in found}
        merged = []
        for (entry, sense), claim in zip(senses, claims, strict=True):
            guess = guesses.pop(tools.loose_key(entry.acronym), None) or self._aligned(name, entry.acronym)
            score = min(sense.score, (1 - rest) * claim / (sum(claims) or 1)) + rest * guess.score
            merged.append(Abbreviation(entry.acronym, min(score, 1.0), entry.mentions > 0, guess.type, guess.letters))
        return merged + [
            Abbreviation(one.acronym, rest * one.score, one.attested, one.type, one.letters) for one in guesses.values()
        ]

    def _aligned(self, name: str, acronym: str) -> Abbreviation:
        """A stated acronym need not take its letters from the name."""
        shapes = engine.Shapes(
            self._store.toolkit.formation, self._frequencies, [name], [acronym], np.ones(1, np.intp), 0
        )
        written = shapes.written(np.arange(len(shapes.describe()[0])))
        return Abbreviation(acronym, 0.0, False, *(written[0][1:] if written else ("MGT", ())))
