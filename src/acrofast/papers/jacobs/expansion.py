"""Section 6.2: orders a mention's senses by prefix, then by source, then by the topics of its document."""

import functools
import itertools
from collections.abc import Iterator

import numpy as np
from msgspec import Struct, structs
from numpy.typing import NDArray

from acrofast._engine.jacobs import analyse
from acrofast.expanding.expander import Expander
from acrofast.papers.jacobs.topics import Topics
from acrofast.results import Alternative, Mention, Source, Span
from acrofast.store.entries import StoredSense
from acrofast.store.packing import EXACT
from acrofast.store.reading import Store

BLOCK = "jacobs"
_MOST_ALTERNATIVES = 5
_CACHED_ACRONYMS = 512
# The paper gives an order but no probabilities. These are set by hand: that a source has the answer, if none before
# it does. Any topic counts for a little, so that senses with no topic in common with the text share alike.
_YEAR, _NUMBER, _NUMBER_BESIDE_GOLD, _GOLD = 0.98, 0.8, 0.5, 0.9
_LEAST_SIMILARITY = 0.001

Vector = NDArray[np.float32]


class Model(Struct, frozen=True):
    """What a dictionary holds beside its entries."""

    topics: Topics
    odds_correction: float
    """Takes the odds of a pair in the classifier's balanced sample to its odds among all the candidates."""


class Choice(Struct, frozen=True):
    core: Span
    """Within the mention."""
    acronym: str
    expansion: str
    source: Source
    score: float
    id: str | None = None


class _Tier(Struct, frozen=True):
    """An acronym's senses from one source."""

    acronym: str
    senses: list[StoredSense]
    directions: Vector
    probability: float


class JacobsExpander(Expander):
    """The common resolver finds the mentions. What they stand for is then decided afresh."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        model = store.blocks.decode(BLOCK, Model)
        self._store, self._odds_correction = store, model.odds_correction
        try:
            self._topics = model.topics.open(store.toolkit.text)
        except ValueError as error:
            raise store.blocks.damaged(str(error)) from None
        self._tiers = functools.lru_cache(_CACHED_ACRONYMS)(self._read_tiers)

    def expand(self, texts: list[str], min_score: float) -> list[list[Mention]]:
        found = super().expand(texts, min_score)
        return [self._decide(text, mentions, min_score) for text, mentions in zip(texts, found, strict=True)]

    def topics_of(self, text: str) -> Vector:
        """Of length 1."""
        shares = self._topics.infer(text)
        return np.asarray(shares / np.linalg.norm(shares), np.float32)

    def choices(self, written: str, topics: Vector) -> Iterator[Choice]:
        """All that a mention may stand for, in the paper's order. The user's preferred sense stands alone."""
        languages = self._store.toolkit.text
        analyses = [
            ((start, end), self._tiers(key), value, is_year)
            for start, end, key, value, is_year in analyse(languages, written)
        ]
        for core, tiers, *_ in analyses:
            if tiers and (sense := tiers[0].senses[0]).preferred:
                yield Choice(core, tiers[0].acronym, sense.expansion, "gold", 1.0, sense.id)
                return
        left = 1.0
        for core, tiers, value, is_year in analyses:
            if value:
                is_listed = bool(tiers) and tiers[0].senses[0].source == "gold"
                probability = _YEAR if is_year else _NUMBER_BESIDE_GOLD if is_listed else _NUMBER
                yield Choice(core, languages.written(written[slice(*core)]), str(value), "number", left * probability)
                left *= 1 - probability
            for tier in tiers:
                similarities = tier.directions @ topics + _LEAST_SIMILARITY
                scores = left * tier.probability * similarities / similarities.sum()
                for index in np.argsort(-similarities, kind="stable"):
                    sense = tier.senses[index]
                    yield Choice(core, tier.acronym, sense.expansion, sense.source, float(scores[index]), sense.id)
                left *= 1 - tier.probability

    def _read_tiers(self, key: str) -> list[_Tier]:
        tiers = []
        for entry, source in itertools.product(self._store.find(EXACT + key), ("gold", "corpus")):
            if senses := [sense for sense in entry.senses if sense.source == source]:
                directions = self._topics.directions(sense.expansion for sense in senses).reshape(len(senses), -1)
                probability = _GOLD if source == "gold" else _GOLD * self._any_is_real(senses)
                tiers.append(_Tier(entry.acronym, senses, directions, probability))
        return tiers

    def _any_is_real(self, senses: list[StoredSense]) -> float:
        scores = np.array([sense.score for sense in senses])
        return 1 - float(np.prod((1 - scores) / (1 - scores + scores * self._odds_correction)))

    def _decide(self, text: str, mentions: list[Mention], min_score: float) -> list[Mention]:
        if not mentions:
            return []
        topics = self.topics_of(text)
        best = {
            written: list(itertools.islice(self.choices(written, topics), 1 + _MOST_ALTERNATIVES))
            for written in {mention.text for mention in mentions}
        }
        return [self._answer(mention, best[mention.text], min_score) for mention in mentions]

    def _answer(self, found: Mention, choices: list[Choice], min_score: float) -> Mention:
        if not choices:
            return structs.replace(
                found, expansion=None, score=0.0, source=None, alternatives=(), id=None, definition_span=None
            )
        first, sense_key = choices[0], self._store.toolkit.text.sense_key
        start, end = first.core
        answer = first if first.score >= min_score else None
        others = choices[1:] if answer else choices[:_MOST_ALTERNATIVES]
        is_as_defined = found.definition_span and sense_key(found.expansion or "") == sense_key(first.expansion)
        return structs.replace(
            found,
            prefix=found.text[:start],
            suffix=found.text[end:],
            acronym=first.acronym,
            acronym_span=(found.start + start, found.start + end),
            expansion=answer.expansion if answer else None,
            score=round(first.score, 4),
            source=answer.source if answer else None,
            alternatives=tuple(Alternative(choice.expansion, round(choice.score, 4)) for choice in others),
            id=answer.id if answer else None,
            definition_span=found.definition_span if is_as_defined else None,
        )
