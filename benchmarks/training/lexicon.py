"""Counts the common words of a corpus, by which the formation model finds the parts of a compound."""

import math
import re
from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np

from acrofast import weights
from acrofast._engine.align import lexicon_key
from acrofast.languages import BUILT_IN
from acrofast.toolkit import built_in
from benchmarks.training.pairs import json_lines

# The corpus, the pattern of a word, every how many documents one is read, and how many words are kept.
SOURCES = {
    "en": ("rfc/blind", r"\b[a-z]{3,12}\b", 16, 8_000),
    "he": ("he/train", r"[א-ת]{2,12}", 12, 12_000),
    "ko": ("ko/blind", r"[가-힣]+", 2, 50_000),
}
LONGEST_SYLLABIC_WORD = 6


def lexicon_arrays(data: Path, code: str) -> weights.Arrays:
    corpus, pattern, step, size = SOURCES[code]
    counts: Counter[str] = Counter()
    for path in sorted((data / corpus).glob("*.jsonl")):
        for document in islice(json_lines(path), 0, None, step):
            counts.update(re.findall(pattern, document["text"]))
    total = counts.total()
    if BUILT_IN[code].unit == "syllable":
        counts = _without_compounds(_stems(counts, BUILT_IN[code].suffixes))
    fold = built_in().text.folded
    rarities = {lexicon_key(fold(word)): round(math.log(total / count)) for word, count in counts.most_common(size)}
    keys = sorted(rarities)
    return {"words": np.array(keys, np.uint32), "rarities": np.array([rarities[key] for key in keys], np.uint8)}


def _stems(written: Counter[str], suffixes: tuple[str, ...]) -> Counter[str]:
    """Counts a word with a particle as its stem and the particle, where the stem is the likelier word."""
    particles = set(suffixes)
    readings = {
        word: [word[:end] for end in range(2, len(word)) if word[end:] in particles]
        for word, count in written.items()
        if count > 1
    }
    particles_seen = Counter(stem for stems in readings.values() for stem in stems)
    counts: Counter[str] = Counter()
    for word, stems in readings.items():
        stem = max([word, *stems], key=particles_seen.__getitem__)
        counts[stem] += written[word]
        if stem != word:
            counts[word[len(stem) :]] += written[word]
    return counts


def _without_compounds(counts: Counter[str]) -> Counter[str]:
    """Hands the count of a compound to its two parts, longest words first."""
    for word in sorted((word for word in counts if len(word) >= 4), key=len, reverse=True):
        cut = max(range(2, len(word) - 1), key=lambda at: min(counts[word[:at]], counts[word[at:]]))
        if min(counts[word[:cut]], counts[word[cut:]]) >= max(10, counts[word] / 4):
            counts.update(dict.fromkeys((word[:cut], word[cut:]), counts.pop(word)))
        elif len(word) > LONGEST_SYLLABIC_WORD:
            del counts[word]
    return counts
