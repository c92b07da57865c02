"""What a dictionary's senses say of a name's acronyms."""

from acrofast.results import Abbreviation
from acrofast.store.entries import Entry, StoredSense
from acrofast.store.packing import EXACT, EXPANSION
from acrofast.store.reading import Store

Senses = list[tuple[Entry, StoredSense]]


def senses_of(store: Store, key: str) -> Senses:
    """Those whose expansion has this sense key."""
    return [(entry, sense) for entry in store.find(EXPANSION + key) for sense in entry.senses if sense.key == key]


def best(store: Store, key: str, found: list[Abbreviation], limit: int) -> list[Abbreviation]:
    """The likeliest of a name's acronyms that the user does not rule out."""
    kept: list[Abbreviation] = []
    for one in sorted(found, key=lambda one: -one.score):
        entries = store.find(EXACT + store.toolkit.text.acronym_key(one.acronym))
        if not any(key in entry.rejected for entry in entries):
            kept.append(one)
            if len(kept) == limit:
                break
    return kept
