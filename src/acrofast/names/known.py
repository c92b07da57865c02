"""What a dictionary's senses say of a name's acronyms."""

from acrofast.results import Abbreviation
from acrofast.store.entries import Entry, StoredSense
from acrofast.store.reading import Store

Senses = list[tuple[Entry, StoredSense]]


def best(store: Store, key: str, found: list[Abbreviation], limit: int) -> list[Abbreviation]:
    """The likeliest of a name's acronyms that the user does not rule out."""
    kept: list[Abbreviation] = []
    for one in sorted(found, key=lambda one: -one.score):
        entries = store.entries_of(one.acronym)
        if not any(key in entry.rejected for entry in entries):
            kept.append(one)
            if len(kept) == limit:
                break
    return kept
