"""Further Korean pairs to train on: those that the corpus itself states, as in 생명보험회사(이하 생보사)."""

import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.training.pairs import Pair, bare, json_lines

CUE = re.compile(r"""\((?:이하|약칭)[ ,:]*[‘“'"「]?([가-힣][가-힣 ]{1,14}?)[’”'"」]?(?:\)|이?라고? [한함])""")
QUOTED_NAME = re.compile(r"""[「『‘“｢]([가-힣0-9 ·ㆍ]+)[」』’”｣] ?$""")
# A run of words, none but the last of which ends in a particle or a verb ending.
BARE_NAME = re.compile(
    r"(?<![\w·ㆍ])((?:[가-힣·ㆍ]+(?<![은는이가을를의에와과로한된할인고며서해른터및등]) ){0,4}[가-힣·ㆍ]+) ?$"
)
LONGEST_NAME = 60


def stated_pairs(corpus: Path) -> Iterator[Pair]:
    for path in sorted(corpus.glob("*.jsonl")):
        for document in json_lines(path):
            for cue in CUE.finditer(document["text"]):
                before = document["text"][max(0, cue.start() - LONGEST_NAME) : cue.start()]
                name = QUOTED_NAME.search(before) or BARE_NAME.search(before)
                if name and _shortens(bare(name[1]), bare(cue[1])):
                    yield Pair(name[1], cue[1])


def _shortens(name: str, acronym: str) -> bool:
    """A name's mere ending ("hereafter, the Committee") serves one document, and is no acronym."""
    syllables = iter(name)
    return not name.endswith(acronym) and all(syllable in syllables for syllable in acronym)
