"""Ranks a name's candidates: as a build verified them, or else by the generation features alone."""

from collections.abc import Sequence

import numpy as np
from msgspec import structs

from acrofast.errors import InputError
from acrofast.languages import Language
from acrofast.names import known
from acrofast.names.stored import Rankings
from acrofast.papers.yoon.candidates import TOO_MANY_WORDS, Candidates, Name, analyser
from acrofast.papers.yoon.verifier import BEST_FEATURES, Scores, Verifiers, shipped, verify
from acrofast.results import Abbreviation
from acrofast.store.reading import Store

BLOCK = "yoon"


def check_languages(languages: Sequence[Language]) -> None:
    if all(language.code != "ko" for language in languages):
        raise InputError("the method 'yoon' is for Korean only")


def best_rows(candidates: Candidates, name: int, scores: Scores, limit: int) -> list[int]:
    """Among equal scores, those that the corpus uses most come first."""
    rows = candidates.rows_of(name)
    order = np.lexsort((-candidates.mentions[rows].astype(int), -scores[rows]))[:limit]
    return [rows.start + int(row) for row in order]


class PaperAbbreviator:
    """A `batches.Method`, with a dictionary that the paper's method built or with none."""

    def __init__(self, store: Store | None = None) -> None:
        analyser()
        self._store = store
        self._rankings = Rankings(store.blocks) if store else None
        self._verifiers = store.blocks.decode(BLOCK, Verifiers) if store else shipped()
        used = {kind: tuple(verifier.evidence) for kind, verifier in self._verifiers.items()}
        if store and used != BEST_FEATURES:
            raise store.blocks.damaged("its verifiers cannot be read")

    def __call__(self, names: list[str], limit: int) -> list[list[Abbreviation] | str]:
        return [TOO_MANY_WORDS if name.is_too_long else self._rank(name, limit) for name in map(Name, names)]

    def _rank(self, name: Name, limit: int) -> list[Abbreviation]:
        candidates = Candidates([name])
        key = self._store.toolkit.text.sense_key(name.text) if self._store else ""
        if self._rankings and (ranking := self._rankings.get(key)):
            found = [
                structs.replace(candidates.written(0, [row], [score])[0], attested=attested)
                for acronym, score, attested in ranking
                if (row := candidates.find(0, acronym)) is not None
            ]
        else:
            scores = verify(self._verifiers, candidates.features, candidates.types, searched=False)
            rows = best_rows(candidates, 0, scores, limit)
            found = candidates.written(0, rows, scores[rows].tolist())
        return known.best(self._store, key, found, limit) if self._store else found[:limit]
