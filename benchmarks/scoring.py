"""Scores answers against a benchmark's targets."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from acrofast import Dictionary

Target = dict[str, Any]

_LINKS = {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "over", "per", "the", "to", "with"}
_MEDIAL = str.maketrans("ךםןףץ", "כמנפצ")
_SUFFIXES = [
    "ations?",
    "ators?",
    "ated?",
    "ates",
    "ions?",
    "ings?",
    "[eo]rs?",
    "res?",
    "ed",
    "ies",
    "um",
    "es",
    "[aey]",
    "(?<!s)s",
]
_ENGLISH_SUFFIX = re.compile(f"(?<=...)(?:{'|'.join(_SUFFIXES)})$")
_HEBREW_AFFIX = re.compile("^ה+(?=..)|(?<=...)(?:ים|ות|ה|ת)$")
_POINTS = re.compile("[\u0591-\u05bd\u05bf-\u05c7]")
_NOT_FOUND = 99
_SUFFIX_SLACK = 4


class Outcome(NamedTuple):
    rank: int
    """Of the first right answer, from 0."""
    score: float
    """Of the first answer."""
    answer: str = ""


def acronym_key(acronym: str) -> str:
    return "".join(char for char in acronym if not char.isspace() and char not in ".\"'״׳”“·ㆍ").translate(_MEDIAL)


@functools.cache
def sense_keys(expansion: str) -> frozenset[str]:
    """Two expansions are the same sense if they share one of these: their letters, or their stems."""
    folded = expansion.casefold()
    words = re.findall(r"[^\W_ㆍ]+", _POINTS.sub("", folded))
    if any("א" <= char <= "ת" for char in expansion):
        stems = [_HEBREW_AFFIX.sub("", word).replace("ו", "").replace("י", "").translate(_MEDIAL) for word in words]
    else:
        words = words[words[:1] == ["the"] :]
        content = [word for at, word in enumerate(words) if word not in _LINKS or at in (0, len(words) - 1)]
        stems = [_ENGLISH_SUFFIX.sub("", word.replace("iz", "is")) for word in content]
    return frozenset({"letters " + re.sub(r"[\W_]", "", folded.removesuffix("s")), "stems " + "".join(stems)})


def is_among(expansion: str, accepted: Iterable[str]) -> bool:
    return any(sense_keys(expansion) & sense_keys(other) for other in accepted)


def outcome(answers: Sequence[Any], accepted: Sequence[str]) -> Outcome:
    """`answers` have an `expansion` and a `score`, best first."""
    rank = next((at for at, answer in enumerate(answers) if is_among(answer.expansion, accepted)), _NOT_FOUND)
    return Outcome(rank, answers[0].score, answers[0].expansion) if answers else Outcome(rank, 0.0)


def dictionary_outcomes(dictionary: Dictionary, targets: Sequence[Target]) -> list[Outcome]:
    senses = defaultdict(list)
    for sense in dictionary.senses(min_score=0):
        senses[acronym_key(sense.acronym)].append(sense)
    return [outcome(senses[acronym_key(target["acronym"])], target["expansions"]) for target in targets]


def target_mentions(dictionary: Dictionary, targets: Sequence[Target]) -> list[Any]:
    """The mention at each target's place, or None."""
    found = dictionary.expand_many((target["text"] for target in targets), min_score=0)
    return [
        next(
            (at for at in mentions if at.start == target["start"] and abs(at.end - target["end"]) <= _SUFFIX_SLACK),
            None,
        )
        for target, mentions in zip(targets, found, strict=True)
    ]


def mention_outcomes(mentions: Sequence[Any], targets: Sequence[Target]) -> list[Outcome]:
    return [
        outcome([mention, *mention.alternatives] if mention and mention.expansion else [], target["expansions"])
        for mention, target in zip(mentions, targets, strict=True)
    ]


def prefix_right(mentions: Sequence[Any], targets: Sequence[Target]) -> float:
    pairs = zip(mentions, targets, strict=True)
    return share(
        bool(at) and at.prefix == target["prefix"] for at, target in pairs if not target["expansions"][0].isdigit()
    )


def share(flags: Iterable[bool]) -> float:
    listed = list(flags)
    return round(sum(listed) / max(len(listed), 1), 4)


def figures(outcomes: Sequence[Outcome]) -> dict[str, float]:
    answered = [one for one in outcomes if one.score >= 0.5]
    confident = [one for one in outcomes if one.score >= 0.9]
    return {
        "top1": share(one.rank < 1 for one in outcomes),
        "top3": share(one.rank < 3 for one in outcomes),
        "answered": share(one.score >= 0.5 for one in outcomes),
        "answered_right": share(one.rank < 1 for one in answered),
        "answered_wrong": share(one.rank > 0 and one.score >= 0.5 for one in outcomes),
        "confident": share(one.score >= 0.9 for one in outcomes),
        "confident_right": share(one.rank < 1 for one in confident),
    }
