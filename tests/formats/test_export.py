"""Exports, read back by the programs that they are for."""

import csv
import glob
import io
import json
import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import pytest

from acrofast.errors import InputError
from acrofast.formats.export import export_senses
from acrofast.formats.gold import GoldPair, read_gold
from acrofast.results import Sense


def sense(acronym, expansion, score=0.95, share=1.0, count=10, **more):
    return Sense(acronym, expansion, expansion.lower(), score, share, "corpus", acronym_count=count, **more)


SENSES = [
    sense("MAC", "media access control", share=0.6, id="C7"),
    sense("MAC", "message authentication code", share=0.4, variants=("Message Authentication Codes",)),
    sense("MAC", "many a case", 0.1, 0.0),
    sense("IT", "information technology", word_like=True),
    sense("DoD", "Department of Defense"),
    sense("CPI", "consumer price index", 0.7),
    sense('צה"ל', "צבא הגנה לישראל"),
    sense("고대", "고려대학교"),
    sense("가축분뇨법", "가축분뇨의 관리 및 이용에 관한 법률"),
    sense("서운위", "서울 운영 위원회", count=0),
]
AWKWARD = [
    sense("#AB", "alpha, beta => gamma\\"),
    sense("=CD", '"quoted" cell; @home'),
    sense("'-EF", "+two\nlines\tand a tab"),
    sense("R&D", "50% of $x_{1} ~ <b>y</b> [a](b)"),
    sense("C++", "c plus plus"),
    sense("GH", "?!"),
]


def exported(senses=SENSES, **options):
    export_senses(senses, stream := io.StringIO(), **options)
    return stream.getvalue()


def expansions(senses=SENSES, **options):
    return [json.loads(line)["expansion"] for line in exported(senses, format="jsonl", **options).splitlines()]


def test_jsonl_loses_nothing():
    text = exported(SENSES + AWKWARD, format="jsonl", min_score=0)
    assert msgspec.json.Decoder(Sense).decode_lines(text) == SENSES + AWKWARD


@pytest.mark.parametrize("ending", ["tsv", "CSV", "jsonl"])
def test_an_export_reads_back_as_a_gold_list(tmp_path, ending):
    path = tmp_path / f"senses.{ending}"
    likely = [one for one in SENSES + AWKWARD if one.score >= 0.5]
    assert export_senses(iter(SENSES + AWKWARD), path) == len(likely)
    assert read_gold(path) == [GoldPair(one.acronym, " ".join(one.expansion.split()), one.id) for one in likely]


@pytest.mark.parametrize(("format", "separator"), [("csv", ","), ("tsv", "\t")])
def test_no_cell_is_a_formula(format, separator):
    text = exported(AWKWARD, format=format)
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    assert text.startswith("\ufeff") == (format == "csv")
    assert [len(row) for row in rows] == [8] * 7
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row)


def test_ambiguous_acronyms():
    first, second, weak = SENSES[:3]
    assert expansions([first, second], ambiguous="commonest") == [first.expansion]
    assert expansions([first, weak], ambiguous="skip") == [first.expansion]
    # A rival below the threshold still makes the acronym ambiguous.
    assert expansions([first, sense("MAC", "rival", 0.6, 0.1)], ambiguous="skip", min_score=0.9) == []
    assert expansions([first, sense("MAC", "ours", share=0.1, preferred=True)], ambiguous="skip") == ["ours"]
    assert "=>" not in exported([first, sense("Mac", "Macintosh")], format="solr", ambiguous="skip")


def test_a_synonym_file_is_strict_unless_told_otherwise():
    left_out = ["IT =>", "CPI =>", "서운위 =>"]
    assert not any(rule in exported(format="solr") for rule in left_out)
    assert all(rule in exported(format="solr", min_score=0.5, word_like=True, unattested=True) for rule in left_out)


def test_the_variants_of_a_shortened_word_do_not_become_synonyms():
    assert "חברה" not in exported([sense("חב'", "חבר", variants=("חברה",))], format="solr")


@pytest.mark.parametrize("options", [{}, {"format": "xml"}, {"format": "solr", "direction": "up"}])
def test_a_wrong_option_writes_nothing(tmp_path, options):
    with pytest.raises(InputError, match="choose"):
        export_senses(SENSES, tmp_path / "senses.xml", **options)
    assert not os.listdir(tmp_path)


def test_latex():
    lines = exported([*SENSES[:2], AWKWARD[3], sense("RD", "a\\b"), *SENSES[6:8]], format="latex").splitlines()[1:]
    assert lines[:4] == [
        r"\newacronym{mac}{MAC}{media access control}",
        r"\newacronym{mac-2}{MAC}{message authentication code}",
        r"\newacronym{rd}{R\&D}{50\% of \$x\_\{1\} \textasciitilde{} "
        r"\textless{}b\textgreater{}y\textless{}/b\textgreater{} [a](b)}",
        r"\newacronym{rd-2}{RD}{a\textbackslash{}b}",
    ]
    labels = {line.partition("}")[0] for line in lines}
    assert len(labels) == 6
    assert all(map(str.isascii, labels))


def test_markdown_in_python_markdown():
    markdown = pytest.importorskip("markdown")
    definitions = exported([*SENSES, AWKWARD[3], sense("A]B", "x y"), sense("QQ", "''")], format="markdown")
    page = markdown.markdown(f"MAC IT R&D 고대 QQ\n\n{definitions}", extensions=["abbr"])
    paragraph = ElementTree.fromstring(page)
    assert {node.text: node.get("title") for node in paragraph} == {
        "MAC": "media access control",
        "R&D": AWKWARD[3].expansion,
        "고대": "고려대학교",
    }
    without_extension = markdown.markdown(definitions)
    assert "<b>" not in without_extension
    assert "href" not in without_extension


@pytest.fixture
def search(tmp_path):
    """Maps each query to the documents that Lucene finds for it."""
    modules = ("core", "analyzers-common", "analyzers-nori")
    jars = [jar for module in modules for jar in glob.glob(f"/usr/share/java/lucene-{module}-8*.jar")]
    if len(jars) < len(modules) or not shutil.which("javac"):
        pytest.skip("needs a JDK and Lucene 8")

    def search(tokenizer, documents, queries, **options):
        export_senses(SENSES + AWKWARD, tmp_path / "synonyms.txt", **options)
        for name, lines in (("documents.txt", documents), ("queries.txt", queries)):
            (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        program = Path(__file__).with_name("SynonymSearch.java")
        command = ["java", "-XX:TieredStopAtLevel=1", "-cp", os.pathsep.join(jars), program, tmp_path, tokenizer]
        lines = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()
        return {query: json.loads(line) for query, line in zip(queries, lines, strict=True)}

    return search


ENGLISH = [
    "the MAC field",
    "Media Access Control",
    "two message authentication codes",
    "control of access to the media",
    "information technology",
    "it rains",
    "the Department of Defense",
    "alpha, beta => gamma",
    "c plus plus",
    "צבא הגנה לישראל",
]


def test_english_and_hebrew_synonyms_in_lucene(search):
    wanted = {
        "mac": [0, 1, 2],
        "media access control": [0, 1],
        "message authentication code": [0, 2],
        "it": [5],
        "information technology": [4],
        "DoD": [6],
        "#AB": [7],
        "gamma": [7],
        'צה"ל': [9],
    }
    assert search("standard", ENGLISH, wanted) == wanted


@pytest.mark.parametrize(
    ("direction", "wanted"),
    [
        ("expand", {"mac": [0, 1, 2], "message authentication codes": [2]}),
        ("abbreviate", {"mac": [0], "media access control": [0, 1]}),
    ],
)
def test_directions_in_lucene(search, direction, wanted):
    assert search("standard", ENGLISH, wanted, direction=direction) == wanted


def test_korean_synonyms_in_lucene(search):
    documents = [
        "고려대학교에서 공부했다",
        "고대를 졸업했다",
        "가축분뇨의 관리 및 이용에 관한 법률을 고쳤다",
        "서울대학교",
    ]
    wanted = {"고대": [0, 1], "고려대학교": [0, 1], "가축분뇨법": [2]}
    assert search("korean", documents, wanted) == wanted
