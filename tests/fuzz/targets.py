"""What must hold for any bytes at all. `.ci/fuzz` gives these to libFuzzer, and test_targets.py to a seeded mutator."""

import contextlib
import functools
import io
import json
import math
from pathlib import Path

import acrofast
from acrofast.store.container import Blocks, BlockWriter
from acrofast.toolkit import built_in

TESTS = Path(__file__).parents[1]
SAMPLES = [
    'The MAC, SSOs and c/o (care of); the "Board" (hereinafter the PSB) at https://a.b/MAC [=x] U.S. R&D TGF-β.',
    "RAM stands for random access memory. BMI: body mass index\nUPS (uninterrup-\ntible power supply), or UPS,",
    'בְּצה"ל (צבא ההגנה לישראל), להלן – המע״מ; סימן תרי"ג, ה\'תשפ"ד, ב"הארץ" וכו\' ח"כים המנכ"ל',
    '공정거래위원회(이하 "공정위"라 한다)는 금통위와 GPS를. 고대는 고려대학교의 준말이다.',
]


def as_text(data):
    """Bytes that are not UTF-8 become lone surrogates."""
    return data.decode(errors="surrogateescape")


def tokenizer(data):
    text, languages, covered = as_text(data), built_in().text, 0
    for start, end, _ in languages.tokenize(text):
        assert covered <= start < end <= len(text)
        assert not any(map(str.isspace, text[start:end]))
        covered = end
    assert len(languages.folded(text)) == len(languages.written(text))
    assert languages.acronym_key(text) or not languages.written(text)
    assert languages.sense_key(text) or not languages.folded(text)


def definitions(data):
    """The reader, alone and under the resolver."""
    text = as_text(data)
    for found in acrofast.extract(text):
        assert 0.5 <= found.score <= 1
        assert found.acronym.strip()
        assert found.expansion.strip()
        assert all(0 <= start < end <= len(text) for start, end in (found.acronym_span, found.expansion_span))
    check_mentions(released()[len(data) % 3], text)


def aligner(data):
    acronym, _, phrase = as_text(data).partition("\n")
    if alignment := built_in().formation.align(phrase, acronym):
        cost, _, letters = alignment
        assert 0 <= cost < math.inf
        assert list(letters) == sorted(letters)
        assert all(letter < len(phrase) for letter in letters)
    built_in().formation.match_many([phrase], [acronym, "MAC", 'צה"ל', "גמ'", "공정위"], 40)
    with contextlib.suppress(acrofast.InputError):
        for found in acrofast.abbreviate(phrase, limit=100):
            assert 0 <= found.score <= 1
            assert found.acronym
            assert all(letter < len(phrase) for letter in found.letters)


def dictionary(data):
    """The first byte chooses a block of a released file, which the rest replaces under a checksum that fits."""
    choice, content = int.from_bytes(data[:1]), data[1:]
    if choice < len(blocks()):
        content = with_block(*blocks()[choice], content)
    with contextlib.suppress(acrofast.DictionaryError):
        opened = acrofast.Dictionary.from_bytes(content)
        repr(opened)
        for use in USES:
            with contextlib.suppress(acrofast.DictionaryError):
                use(opened)


USES = [
    lambda opened: (list(opened.items()), opened.unresolved(), opened.complete("m")),
    lambda opened: [opened.lookup(term, min_score=0) for term in ("macs", "single sign-on", 'בצה"ל', "공정위는")],
    lambda opened: check_mentions(opened, "\n".join(SAMPLES)),
    lambda opened: opened.expand_query('sso media access control מע"מ 공정위는'),
    lambda opened: (opened.abbreviate("공정거래위원회"), opened.abbreviate("single sign-on")),
    lambda opened: (opened.export(io.StringIO(), format="solr"), opened.report(io.StringIO())),
    lambda opened: opened.amend({"MAC": "a b c", "공정위": "공정한 위원"}),
]


def check_mentions(opened, text):
    covered = 0
    for mention in opened.expand(text, min_score=0):
        start, end = mention.acronym_span
        assert covered <= mention.start <= start < end <= mention.end
        assert text[mention.start : mention.end] == mention.text == mention.prefix + text[start:end] + mention.suffix
        assert 0 <= mention.score <= 1.001
        covered = mention.end
    opened.annotate(text, min_score=0, replace=True)


@functools.cache
def released():
    return [acrofast.load(path) for path in sorted(TESTS.glob("store/released/format-1-*.acro"))]


@functools.cache
def blocks():
    """All but the index, which marisa-trie reads without checks of its own: see docs/file-format.md."""
    files = [Blocks(one.to_bytes(), "released") for one in released()]
    return [(file, name) for file in files for name in file.names() if name != "index"]


def with_block(file, name, content):
    writer = BlockWriter(written := io.BytesIO())
    for other in file.names():
        writer.add(other, content if other == name else file[other])
    writer.finish()
    return written.getvalue()


def text_seeds():
    lines = next(TESTS.rglob("cases.jsonl")).read_text(encoding="utf-8").splitlines()
    return [text.encode() for text in (*SAMPLES, *(json.loads(line)["text"] for line in lines))]


def pair_seeds():
    found = [one for seed in text_seeds() for one in acrofast.extract(seed.decode())]
    return [*(f"{one.acronym}\n{one.expansion}".encode() for one in found), "גמ'\nגמרא".encode()]


def block_seeds():
    parts = [bytes([choice]) + file[name] for choice, (file, name) in enumerate(blocks())]
    return [*parts, b"\xff" + acrofast.Dictionary.empty().to_bytes()]


TARGETS = {
    "tokenizer": (tokenizer, text_seeds),
    "definitions": (definitions, text_seeds),
    "aligner": (aligner, pair_seeds),
    "dictionary": (dictionary, block_seeds),
}
