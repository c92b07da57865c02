"""What changed between two dictionaries."""

from typing import Literal

from msgspec import Struct

from acrofast.base.arguments import check_score, check_type
from acrofast.dictionary import Dictionary
from acrofast.results import LIKELY, Sense

_EXACT_FIELDS = ("expansion", "source", "id", "preferred")
_MEASURED_FIELDS = ("score", "share")


class Change(Struct, frozen=True):
    """A sense that one dictionary has and the other lacks, or that differs between them."""

    kind: Literal["added", "removed", "changed"]
    acronym: str
    expansion: str
    fields: tuple[str, ...]
    """Those of `Sense` that differ, where both dictionaries have the sense."""
    old: Sense | None
    new: Sense | None
    """An added or removed sense may have both: it has crossed `min_score`."""


def diff(old: Dictionary, new: Dictionary, *, min_score: float = LIKELY, min_change: float = 0.1) -> list[Change]:
    """The senses that `new` adds, removes or changes, those of the commonest acronyms first.

    Senses are matched by key, and count only from `min_score`. A score or a share must move by `min_change`.
    """
    check_score(min_score)
    check_score(min_change, "min_change")
    before, after = _by_key(check_type(old, Dictionary, "old")), _by_key(check_type(new, Dictionary, "new"))
    mentions = {acronym: sense.acronym_count for (acronym, _), sense in (before | after).items()}
    changes = []
    for key, sense in sorted((before | after).items(), key=lambda item: (-mentions[item[0][0]], item[0][0])):
        was, now = before.get(key), after.get(key)
        fields = _differences(was, now, min_change) if was and now else ()
        counted, counts = (side is not None and side.score >= min_score for side in (was, now))
        if counted != counts:
            fields = tuple(dict.fromkeys((*fields, "score"))) if was and now else ()
            changes.append(Change("added" if counts else "removed", sense.acronym, sense.expansion, fields, was, now))
        elif counts and fields:
            changes.append(Change("changed", sense.acronym, sense.expansion, fields, was, now))
    return changes


def _by_key(dictionary: Dictionary) -> dict[tuple[str, str], Sense]:
    entries = dictionary._store.entries()
    return {(entry.key, sense.key): sense for entry in entries for sense in entry.results(0)}


def _differences(old: Sense, new: Sense, min_change: float) -> tuple[str, ...]:
    moves = {field: round(abs(getattr(old, field) - getattr(new, field)), 4) for field in _MEASURED_FIELDS}
    moved = (field for field, move in moves.items() if move and move >= min_change)
    return (*(field for field in _EXACT_FIELDS if getattr(old, field) != getattr(new, field)), *moved)
