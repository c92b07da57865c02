"""Stage 6: a calibrated probability for each candidate. A quick model picks finalists, and a full one scores them."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from acrofast import weights
from acrofast._engine import building as engine
from acrofast._engine.rank import Forest
from acrofast.base.groups import by_group, starts_of
from acrofast.building._similarity import row_products
from acrofast.languages import Language

Floats = NDArray[np.float32]
Indexes = NDArray[np.intp]

_CONTEXT_IDS = 1 << 16
MOST_FINALISTS, LEAST_FINALISTS = 10, 3
_FINALIST_LOG_ODDS = -6.0
_SUREST = 0.99

_MEASURED = [*engine.ROUGH_FEATURES, *(f"{channel}_cosine" for channel in engine.CHANNELS), "likeness"]
# Also given as their distance from the best among the acronym's candidates.
_COMPARED = [
    "likeness",
    "topics",
    "word_topics",
    "left_cosine",
    "right_cosine",
    "window_cosine",
    "keywords_cosine",
    "shared_of_acronym",
    "close_of_acronym",
    "words_around_mean",
    "documents",
    "cue_cost",
    "phrase_titled",
    "prior",
]
_FINE_COMPARED = ["nearest_mean", "nearest_top", "written_cost"]
QUICK_FEATURES = [*_MEASURED, *(f"{name}_gap" for name in _COMPARED)]
FULL_FEATURES = [
    *QUICK_FEATURES,
    *engine.FINE_FEATURES,
    *(f"{name}_gap" for name in _FINE_COMPARED),
    *("quick", "quick_of_sense", "quick_lead", "quick_share"),
]


class Candidates(Struct):
    """Rows of features, with those of one acronym together."""

    rows: Floats
    acronyms: NDArray[np.int32]

    def by_acronym(self, reduction: np.ufunc, values: Floats) -> Floats:
        """Each row's acronym's maximum or sum of `values`."""
        return by_group(reduction, values, self.acronyms)

    def compare(self) -> None:
        """Fills in the QUICK_FEATURES that depend on the acronym's other candidates."""
        self.rows[:, len(_MEASURED) :] = self.gaps(self.rows, _MEASURED, _COMPARED)

    def gaps(self, rows: Floats, names: Sequence[str], compared: Sequence[str]) -> Floats:
        signs = np.array([-1 if name.endswith("cost") else 1 for name in compared], np.float32)
        values = rows[:, [names.index(name) for name in compared]] * signs
        return values - self.by_acronym(np.maximum, values)


def describe(evidence: engine.Evidence) -> Candidates:
    """Every candidate's QUICK_FEATURES."""
    from scipy.sparse import csr_array

    rough, acronyms, phrases, contexts = evidence.describe_roughly()
    candidates = Candidates(np.empty((len(rough), len(QUICK_FEATURES)), np.float32), acronyms)
    if not len(rough):
        return candidates
    rows, column = candidates.rows, _MEASURED.index
    rows[:, : rough.shape[1]] = rough
    matrix = csr_array(contexts, shape=(len(contexts[2]) - 1, _CONTEXT_IDS))
    channels = len(engine.CHANNELS)
    for offset, channel in enumerate(engine.CHANNELS):
        cosines = row_products(matrix, acronyms * channels + offset, phrases * channels + offset)
        rows[:, column(f"{channel}_cosine")] = cosines
    # Trees cannot add, so they also get the similarities as one number.
    sums = {"topics": 1, "keywords_cosine": 1.5, "window_cosine": 1.5, "left_cosine": 0.4, "right_cosine": 0.4}
    rows[:, column("likeness")] = sum(weight * rows[:, column(name)] for name, weight in sums.items())
    candidates.compare()
    return candidates


def choose_finalists(candidates: Candidates, quick: Floats) -> Indexes:
    order = np.lexsort((-quick, np.cumsum(np.diff(candidates.acronyms, prepend=-1) != 0)))
    starts = starts_of(candidates.acronyms)
    ranks = np.arange(len(order)) - np.repeat(starts, np.diff(starts, append=len(order)))
    is_kept = (ranks < LEAST_FINALISTS) | ((ranks < MOST_FINALISTS) & (quick[order] > _FINALIST_LOG_ODDS))
    is_named = candidates.rows[order, _MEASURED.index("origin")] == engine.NAMED_ORIGIN
    return np.sort(order[is_kept | is_named])


def describe_finalists(
    candidates: Candidates, quick: Floats, chosen: Indexes, fine: Floats, senses: NDArray[np.int32]
) -> Candidates:
    """The FULL_FEATURES of the chosen candidates, given what `Evidence.describe_finely` says of them."""
    finalists = Candidates(np.empty((0, len(FULL_FEATURES)), np.float32), candidates.acronyms[chosen])
    if not len(chosen):
        return finalists
    quick = quick[chosen]
    # Spellings of one sense are not each other's rivals.
    best_of_sense = np.full(len(chosen), -30, np.float32)
    np.maximum.at(best_of_sense, senses, quick)
    own, best = best_of_sense[senses], finalists.by_acronym(np.maximum, quick)
    runner_up = finalists.by_acronym(np.maximum, np.where(own < best, own, np.float32(-12)))
    share = np.exp(own - best) / finalists.by_acronym(np.add, np.exp(best_of_sense - best))
    gaps = finalists.gaps(fine, engine.FINE_FEATURES, _FINE_COMPARED)
    standing = (quick, own, own - np.where(own < best, best, runner_up), share)
    finalists.rows = np.column_stack([candidates.rows[chosen], fine, gaps, *standing])
    return finalists


def rank(evidence: engine.Evidence, languages: Sequence[Language]) -> Floats:
    """Chooses the evidence's finalists, and returns their probabilities."""
    candidates = describe(evidence)
    codes = evidence.languages()
    quick = _by_language(_quick_log_odds, languages, codes, candidates.rows)
    chosen = choose_finalists(candidates, quick)
    finalists = describe_finalists(candidates, quick, chosen, *evidence.describe_finely(chosen))
    return _by_language(_probabilities, languages, codes[chosen], finalists.rows)


def full_probabilities(arrays: weights.Arrays, trees: Forest, rows: Floats) -> Floats:
    """The mean of the trees and a linear model, which err differently; then corrected for right pairs with no label."""
    values = rows.clip(arrays["linear.lowest"], arrays["linear.highest"])
    linear = np.einsum("ij,j->i", values, arrays["linear.weights"]) + arrays["linear.bias"]
    labelled = 1 / (1 + np.exp(-(trees.predict(rows) + linear) / 2))
    real: Floats = (labelled / arrays["labelled_share"]).clip(1e-6, _SUREST)
    return real


def _quick_log_odds(ranker: str, rows: Floats) -> Floats:
    return weights.forest(ranker, "quick").predict(rows)


def _probabilities(ranker: str, rows: Floats) -> Floats:
    return full_probabilities(weights.load(ranker), weights.forest(ranker, "full"), rows)


def _by_language(
    model: Callable[[str, Floats], Floats], languages: Sequence[Language], codes: NDArray[np.uint8], rows: Floats
) -> Floats:
    """Each row's result, by the weights of its acronym's language."""
    results = np.empty(len(rows), np.float32)
    for code in np.unique(codes):
        own = codes == code
        results[own] = model(f"ranker-{languages[code].weights}", rows if own.all() else rows[own])
    return results
