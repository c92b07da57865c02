"""A seeded corpus, and sizes so small that it has several shards and parts of every kind."""

import json
import random

SIZES = {
    "acrofast.formats.corpus.PIECE_BYTES": 40_000,
    "acrofast.building.job._WORDS_PER_PART": 6_000,
    "acrofast.building.copies._DOCUMENTS_PER_PART": 50,
}
# Sets them in another process.
SHRINK = "".join(f"import {name.rpartition('.')[0]}\n{name} = {value}\n" for name, value in SIZES.items())
OPTIONS = {"examples": 1, "gold": {"QQX": "quite quiet xylophone"}, "names": ["고려대학교"]}
COPIES = 5


def documents(count=120, seed=0):
    """Topics with their own words and acronyms, of which some are defined; then other scripts, and some copies."""
    rng = random.Random(seed)

    def word():
        return "".join(rng.choice("bcdfghjklmnpqrtvwxz") + rng.choice("aeiou") for _ in range(rng.randint(2, 4)))

    topics = [([word() for _ in range(60)], [[word() for _ in range(2 + n % 3)] for n in range(160)]) for _ in range(6)]

    def sentence(words, phrases):
        phrase = rng.choice(phrases)
        acronym, expansion = "".join(part[0] for part in phrase).upper(), " ".join(phrase)
        stated = f"{expansion} ({acronym})" if phrases.index(phrase) % 4 == 0 else expansion.title()
        subject = rng.choice([acronym, acronym, expansion, stated])
        return f"The {subject} is {' '.join(rng.choices(words, k=3))} of the {rng.choice(words)}."

    texts = [" ".join(sentence(*topics[number % 6]) for _ in range(rng.randint(5, 60))) for number in range(count)]
    texts += [f'צבא הגנה לישראל (צה"ל) הודיע {n}. בצה"ל אמרו. 고려대학교 학생 {n}명이 고대에 갔다.' for n in range(8)]
    return [*texts, "", *rng.sample(texts, COPIES)]


def json_lines(texts):
    return "".join(json.dumps({"text": text}) + "\n" for text in texts).encode()


def stages_in(work_dir):
    """The stages whose files a work folder holds."""
    names = [path.name.split("-") for path in work_dir.glob("acrofast-work/*-*")]
    return {"shard" if name[0] == "shard" else name[1] for name in names}
