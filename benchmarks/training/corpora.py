"""The corpora that rankers are trained on, each with the labels that it may use."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from acrofast.extraction import extract_many
from acrofast.formats.corpus import Corpus, ReadOptions
from acrofast.toolkit import built_in
from benchmarks.training.pairs import bare, json_lines, measured, training_pairs

Labels = dict[str, set[str]]
"""Each acronym key's known expansions."""

# Debian's python3.11-doc and postgresql-doc-15.
MANUALS = {
    "python": Path("/usr/share/doc/python3.11/html/_sources"),
    "postgresql": Path("/usr/share/doc/postgresql-doc-15/html"),
}
_SURE_DEFINITION = 0.8


class TrainingCorpus(NamedTuple):
    name: str
    texts: list[str]
    labels: Labels
    weight: float = 1.0
    unlabelled_weight: float = 0.0
    """How much it counts against a pair that its acronym has no label at all."""


def read_texts(path: Path) -> list[str]:
    return [text for piece in Corpus(path, ReadOptions(line_ids=False)).pieces() for text in piece.read().texts]


def as_labels(pairs: Iterable[tuple[str, str]]) -> Labels:
    labels: Labels = defaultdict(set)
    for acronym, expansion in pairs:
        labels[built_in().text.acronym_key(singular(acronym))].add(expansion)
    return dict(labels)


def singular(acronym: str) -> str:
    return re.sub(r"(?<=.[A-Z0-9])'?s$", "", acronym)


def stated_pairs(texts: list[str]) -> Iterator[tuple[str, str]]:
    for definitions in extract_many(texts):
        yield from ((one.acronym, one.expansion) for one in definitions if one.score >= _SURE_DEFINITION)


def gold_pairs(data: Path, code: str) -> Iterator[tuple[str, str]]:
    return ((pair.acronym, pair.phrase) for pair in training_pairs(data, code))


def unusable(data: Path, code: str) -> set[str]:
    """What results are measured on, in the form of `bare`. No row of these is trained on."""
    return set(map(bare, measured(data, code)))


def blinded(texts: list[str]) -> list[str]:
    """Each text without the acronyms that it defines, so that they are seen only where nobody defined them."""
    hidden = []
    for text, definitions in zip(texts, extract_many(texts), strict=True):
        if acronyms := "|".join(sorted({re.escape(singular(one.acronym)) for one in definitions}, reverse=True)):
            text = re.sub(rf"\s*\(\s*(?:{acronyms})s?\s*\)| ?(?<!\w)(?:{acronyms})s?(?!\w)", "", text)
            for one in definitions:
                text = text.replace(f"({one.expansion})", one.expansion)
        hidden.append(text)
    return hidden


def english(data: Path) -> Iterator[TrainingCorpus]:
    pairs = [*gold_pairs(data, "en"), *stated_pairs(read_texts(data / "rfc" / "all"))]
    labels, texts = as_labels(pairs), read_texts(data / "rfc" / "blind")
    yield TrainingCorpus("rfc", texts, labels, unlabelled_weight=0.3)
    # Small corpora: random documents stand for a mixed collection, and consecutive ones for a single subject.
    draw = random.Random(0)
    for number, size in enumerate([600, 150, 50, 20, 20, 8, 8, 3]):
        first = draw.randrange(len(texts) - size)
        chosen = texts[first : first + size] if number % 2 else draw.sample(texts, size)
        yield TrainingCorpus(f"rfc-{number}", chosen, labels, 0.5, 0.3)
    others = {name: read_texts(path) for name, path in MANUALS.items()}
    others["abstracts"] = [abstract["text"] for abstract in json_lines(data / "local" / "ab3p.jsonl")]
    for name, own in others.items():
        # These define few acronyms, so the RFCs vouch for pairs too; but only their own say which have a label.
        own_labels = as_labels(stated_pairs(own))
        shared = {key: own_labels.get(key, set()) | labels.get(key, set()) for key in own_labels.keys() | labels.keys()}
        yield TrainingCorpus(name, blinded(own), shared, 1.0, 0.3)


def clipped(texts: list[str], words: int = 120) -> tuple[list[str], list[tuple[str, str]]]:
    """Shortens some uses of some common words with a geresh, and says which: the gold list has no such pair."""
    draw = random.Random(0)
    counts = Counter(word for text in texts[::8] for word in re.findall("[א-ת]+'?", text))
    common = [word for word, count in counts.most_common(4000) if len(word) >= 4 and "'" not in word]
    shortened = {word: word[: draw.randrange(2, len(word))] + "'" for word in draw.sample(common, words)}
    shortened = {word: short for word, short in shortened.items() if short not in counts}
    rates = {word: draw.uniform(0.03, 0.4) for word in shortened}
    pattern = re.compile(f" ({'|'.join(shortened)})(?= )")

    def edit(found: re.Match[str]) -> str:
        return f" {shortened[found[1]]}" if draw.random() < rates[found[1]] else found[0]

    return [pattern.sub(edit, text) for text in texts], [(short, word) for word, short in shortened.items()]


def hebrew(data: Path) -> Iterator[TrainingCorpus]:
    gold = list(gold_pairs(data, "he"))
    for name, path in {"modern": data / "he" / "train", "rabbinic": data / "he-rabbinic" / "all"}.items():
        texts = read_texts(path)
        stated = list(stated_pairs(texts))
        texts, clippings = clipped(blinded(texts))
        labels = as_labels([*gold, *stated, *clippings])
        yield TrainingCorpus(name, texts, labels)
        for size in (len(texts) // 8, len(texts) // 50):
            yield TrainingCorpus(f"{name}-{size}", random.Random(size).sample(texts, size), labels, 0.5)


CORPORA = {"en": english, "he": hebrew}
