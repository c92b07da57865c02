"""Section 5.3.2: what the classifier knows of a pair."""

import numpy as np
from numpy.typing import NDArray

from acrofast._engine.jacobs import TopicModel
from acrofast.papers.jacobs.candidates import Candidates, Counts, Rows

LDA_FEATURES = ("LDA, product", "LDA, sum", "LDA, sum where all words agree")
PMI = "PMI"

Matrix = NDArray[np.float64]


class Features:
    """Rows are made on demand, since a corpus has millions of pairs."""

    def __init__(self, candidates: Candidates, topics: TopicModel) -> None:
        self._candidates = candidates
        self._letters = np.array([sum(map(str.isalnum, key)) for key in candidates.acronyms])
        self._words = np.array([len(rule.words) for rule in candidates.rules])
        self._similarities = topics.similarities(candidates.acronyms, candidates.ngrams, candidates.pairs)
        groups = list(candidates.groups) if len(candidates.groups) > 1 else []
        self.names = [
            PMI,
            *(f"{measure} of the {side}" for side in ("acronym", "n-gram") for measure in ("cf", "df", "idf")),
            "idf ratio",
            *(f"idf ratio in {group!r}" for group in groups),
            "letters",
            "words",
            *(f"rule {rule.notation}" for rule in candidates.rules),
            *LDA_FEATURES,
        ]

    def of(self, rows: Rows) -> Matrix:
        candidates = self._candidates
        acronyms, ngrams, rules = candidates.pairs[rows].T
        acronym_counts, acronym_idf = self._frequencies(candidates.acronym_counts[acronyms])
        ngram_counts, ngram_idf = self._frequencies(candidates.ngram_counts[ngrams])
        return np.column_stack(
            [
                candidates.pmi[ngrams],
                *(acronym_counts, acronym_idf[:, 0], ngram_counts, ngram_idf[:, 0]),
                acronym_idf / ngram_idf,
                self._letters[acronyms],
                self._words[rules],
                np.eye(len(candidates.rules))[rules],
                self._similarities.reshape(-1, len(LDA_FEATURES))[rows],
            ]
        )

    def _frequencies(self, counts: Counts) -> tuple[Matrix, Matrix]:
        """cf and df; then idf in the whole corpus and, if it has several, in each sub-corpus."""
        sizes, documents = np.array(list(self._candidates.groups.values())), counts[:, 1:].astype(np.float64)
        if len(sizes) > 1:
            sizes, documents = np.append(sizes.sum(), sizes), np.column_stack([documents.sum(axis=1), documents])
        # Smoothed, so that a term that a sub-corpus has nowhere or everywhere still gives a finite ratio.
        return np.column_stack([counts[:, 0], documents[:, 0]]), 1 + np.log((1 + sizes) / (1 + documents))
