"""Scores a dictionary against the user's own pairs or labelled mentions."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from acrofast.base.arguments import check_score, check_type
from acrofast.dictionary import Dictionary
from acrofast.errors import InputError
from acrofast.formats.gold import GoldPair, GoldSource, read_gold
from acrofast.formats.labels import Label, LabelSource, read_labels
from acrofast.results import LIKELY, Alternative, Mention, Sense


class Miss(Struct, frozen=True):
    """Something that the dictionary gets wrong.

    `wrong`: its first answer is not among those expected. `unanswered`: it has none that scores enough.
    `unwanted`: it gives a rejected sense, or expands a word that was to be left alone.
    `missing`: its first answer is right, but it lacks another of the acronym's listed senses.
    """

    kind: Literal["wrong", "unanswered", "unwanted", "missing"]
    acronym: str
    expected: tuple[str, ...]
    answer: str | None
    score: float
    """The answer's; with no answer, that of the best expected sense."""
    place: str = ""
    """The labelled mention's id, or its line."""


class Evaluation(Struct, frozen=True):
    """The figures count acronyms for a gold list, and otherwise mentions. One with nothing to count is None."""

    total: int
    answered: int
    right: int
    """The first answer is an expected one; or none was wanted, and none that is unwanted was given."""
    accuracy: float
    precision: float | None
    """Of the answers that can be judged, those that are right."""
    top3: float | None
    """Of those that want an answer, the ones with a right one among their first three, at any score."""
    pair_recall: float | None
    """Of a gold list's pairs, those that the dictionary has."""
    from_gold: int
    """Right answers that a gold list gave the dictionary, and which so say nothing of its inference."""
    misses: tuple[Miss, ...]


class _Outcome(Struct):
    is_right: bool
    is_answered: bool
    misses: list[Miss]
    in_top3: bool | None = None
    is_from_gold: bool = False
    pairs_found: Sequence[bool] = ()


def evaluate(
    dictionary: Dictionary,
    *,
    gold: GoldSource | None = None,
    mentions: LabelSource | None = None,
    min_score: float = LIKELY,
) -> Evaluation:
    """Score a dictionary, and list its misses. Expansions are compared by key, so case and plurals do not matter.

    gold: pairs, as for `build`. An acronym is right if its first sense is one of them and it has no rejected one.
    mentions: a JSON Lines file or mappings, each with `text`; `start` and `end`, or `acronym`; and `expansion`, or
        `expansions` if several are right. An expansion of None marks a word that must be left alone.
    """
    judge = _Judge(check_type(dictionary, Dictionary, "dictionary"), check_score(min_score))
    if gold is not None and mentions is None:
        outcomes = list(judge.pairs(read_gold(gold)))
    elif mentions is not None and gold is None:
        outcomes = list(judge.mentions(read_labels(mentions)))
    else:
        raise InputError("give either gold= or mentions=")
    if not outcomes:
        raise InputError(f"there is nothing to evaluate: no {'pairs' if mentions is None else 'mentions'} were given")
    right = [outcome.is_right for outcome in outcomes]
    return Evaluation(
        total=len(outcomes),
        answered=sum(outcome.is_answered for outcome in outcomes),
        right=sum(right),
        accuracy=_share(right) or 0.0,
        precision=_share([outcome.is_right for outcome in outcomes if outcome.is_answered]),
        top3=_share([outcome.in_top3 for outcome in outcomes if outcome.in_top3 is not None]),
        pair_recall=_share([found for outcome in outcomes for found in outcome.pairs_found]),
        from_gold=sum(outcome.is_from_gold for outcome in outcomes),
        misses=tuple(miss for outcome in outcomes for miss in outcome.misses),
    )


class _Judge:
    def __init__(self, dictionary: Dictionary, min_score: float) -> None:
        self._dictionary, self._min_score = dictionary, min_score
        self._text = dictionary._store.toolkit.text

    def pairs(self, pairs: list[GoldPair]) -> Iterator[_Outcome]:
        by_acronym: dict[str, dict[str, GoldPair]] = {}
        for pair in pairs:
            by_acronym.setdefault(self._text.acronym_key(pair.acronym), {})[self._text.sense_key(pair.expansion)] = pair
        for listed in by_acronym.values():
            acronym = next(iter(listed.values())).acronym
            senses = [sense for entry in self._dictionary._store.entries_of(acronym) for sense in entry.results(0)]
            given = {sense.key: sense for sense in senses if sense.score >= self._min_score}
            wanted = {key: pair.expansion for key, pair in listed.items() if pair.status != "rejected"}
            ranked = [*given.values(), *(sense for sense in senses if sense.key not in given)]
            outcome = (
                self._first_answer(acronym, tuple(wanted.values()), ranked) if wanted else _Outcome(True, False, [])
            )
            outcome.pairs_found = [key in given for key in wanted]
            if outcome.is_right and wanted:
                outcome.is_from_gold = ranked[0].source == "gold"
                scores = {sense.key: sense.score for sense in senses}
                lacking = ((text, scores.get(key, 0.0)) for key, text in wanted.items() if key not in given)
                outcome.misses += (Miss("missing", acronym, (text,), None, score) for text, score in lacking)
            for sense in (sense for key, sense in given.items() if key in listed and key not in wanted):
                outcome.is_right, outcome.is_answered = False, True
                outcome.misses.append(Miss("unwanted", acronym, (), sense.expansion, sense.score))
            yield outcome

    def mentions(self, labels: list[Label]) -> Iterator[_Outcome]:
        found = self._dictionary.expand_many((label.text for label in labels), min_score=self._min_score)
        for label, mentions in zip(labels, found, strict=True):
            mention = self._labelled(label, mentions)
            answers = list(mention.alternatives) if mention else []
            if mention and mention.expansion is not None:
                answers.insert(0, Alternative(mention.expansion, mention.score))
            if label.expansions:
                yield self._first_answer(label.acronym, label.expansions, answers, label.place)
            elif mention and mention.expansion is not None:
                yield _Outcome(
                    False, True, [Miss("unwanted", label.acronym, (), mention.expansion, mention.score, label.place)]
                )
            else:
                yield _Outcome(True, False, [])

    def _labelled(self, label: Label, mentions: list[Mention]) -> Mention | None:
        if label.span:
            start, end = label.span
            return next((mention for mention in mentions if mention.start < end and start < mention.end), None)
        key = self._text.acronym_key(label.acronym)
        return next((m for m in mentions if key in map(self._text.acronym_key, (m.acronym, m.text))), None)

    def _first_answer(
        self, acronym: str, expected: tuple[str, ...], answers: Sequence[Sense | Alternative], place: str = ""
    ) -> _Outcome:
        keys = set(map(self._text.sense_key, expected))
        ranks = [rank for rank, answer in enumerate(answers) if self._text.sense_key(answer.expansion) in keys]
        in_top3 = bool(ranks) and ranks[0] < 3
        if not answers or answers[0].score < self._min_score:
            score = answers[ranks[0]].score if ranks else 0.0
            return _Outcome(False, False, [Miss("unanswered", acronym, expected, None, score, place)], in_top3)
        if 0 in ranks:
            return _Outcome(True, True, [], in_top3)
        first = answers[0]
        return _Outcome(False, True, [Miss("wrong", acronym, expected, first.expansion, first.score, place)], in_top3)


def _share(flags: list[bool]) -> float | None:
    return round(sum(flags) / len(flags), 4) if flags else None
