"""What each command prints, and how it refuses bad input."""

import gzip
import json
import os
import shutil

import msgspec
import pytest
from click.testing import CliRunner

import acrofast
from acrofast.cli import commands


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, small_corpus, small_dictionary_file):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(small_corpus, "docs")
    shutil.copy(small_dictionary_file, "d.acro")
    (tmp_path / "gold.csv").write_text("acronym,expansion,id\nQZX,quality zone experts,T1\n")
    return tmp_path


def run(line, *more, input=None, status=0):
    result = CliRunner().invoke(commands, [*line.split(), *more], input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def rows(line, *more, **options):
    return [json.loads(row) for row in run(f"{line} --format jsonl", *more, **options).stdout.splitlines()]


def refusal(line, **options):
    result = run(line, status=1, **options)
    assert result.stderr.startswith("acrofast: error: ")
    assert result.stderr.count("\n") == 1
    return result.stderr


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_version_and_help():
    assert run("--version").stdout == f"acrofast {acrofast.__version__}\n"
    for name in commands.list_commands(None):
        assert f" {name} " in run("--help").stdout
        assert "Options:" in run(f"{name} -h").stdout


def test_build_equals_the_library_and_sums_up_on_standard_error(folder):
    (folder / "docs/scan.pdf").write_bytes(b"%PDF" + bytes(5000))
    result = run("build docs -o new.acro --examples 1")
    assert (folder / "new.acro").read_bytes() == (folder / "d.acro").read_bytes()
    assert result.stdout == ""
    assert "Read 5 documents" in result.stderr
    assert "of bytes skipped: .pdf" in result.stderr
    assert "Read" not in run("build docs -o new.acro --quiet").stderr


def test_build_passes_on_only_the_options_that_were_given(monkeypatch, small_dictionary):
    calls = []
    monkeypatch.setattr(acrofast, "build", lambda inputs, progress, **given: calls.append(given) or small_dictionary)
    run("build docs -o new.acro")
    run("build docs -o new.acro --method jacobs --memory 2G --work-dir w --seed 0 --language he --language en --lines")
    assert calls == [
        {"lines": False},
        {"method": "jacobs", "memory": "2G", "work_dir": "w", "seed": 0, "language": ("he", "en"), "lines": True},
    ]


def test_a_gold_list_is_enough():
    run("build --gold gold.csv -o gold.acro")
    assert [(row["expansion"], row["id"], row["source"]) for row in rows("lookup gold.acro QZX")] == [
        ("quality zone experts", "T1", "gold")
    ]


def test_lookup_shows_why():
    heading, columns, first, *rest = run("lookup d.acro SSO").stdout.splitlines()
    assert heading.startswith("SSO  (")
    assert columns.split() == ["score", "share", "source", "defined", "written", "rule", "expansion"]
    assert first.split()[2:4] == ["definition", "1"]
    assert first.endswith("single sign-on")
    assert any("> " in line and "SSO" in line for line in rest)


def test_lookup_goes_both_ways_and_says_what_it_lacks():
    assert [row["acronym"] for row in rows("lookup d.acro", "Single Sign On", "sso")] == ["SSO", "SSO"]
    result = run("lookup d.acro SS")
    assert (result.stdout, result.stderr) == ("", "SS: no sense is known; acronyms that start the same: SSO\n")


def test_no_control_character_reaches_a_table():
    acrofast.build(gold=[("EV", "evil\x1b]0;title\x07 \x9b2J\u202evalue", "id\x1b[1m")]).save("evil.acro")
    for line in ("lookup evil.acro EV \x1b[2J", "diff d.acro evil.acro", "export evil.acro"):
        output = run(line).output
        assert "evil" in output
        assert not set(output) & set("\x1b\x07\x9b")


def test_expand_marks_and_replaces():
    run("amend d.acro --gold gold.csv -o new.acro")
    text = "Page QZX.\r\nQZX answers.\r\n"
    marked = "QZX [=quality zone experts]"
    assert run("expand new.acro -", input=text).stdout_bytes.decode() == text.replace("QZX", marked, 1)
    assert run("expand new.acro - --every", input=text).stdout.count(marked) == 2
    assert run("expand new.acro - --replace --lines", input="QZX\n\nnone").stdout == "quality zone experts\n\nnone\n"
    assert rows("expand new.acro - --with-text", input="QZX")[0]["text"] == marked


@pytest.mark.parametrize("threads", [1, 3])
def test_one_line_for_each_document_in_order(folder, monkeypatch, small_dictionary, threads):
    monkeypatch.setattr("acrofast.formats.corpus.PIECE_BYTES", 500)
    texts = ["", "😀 SSO \ud800 MACs", "a consumer price index (CPI)", "plain"] * 40
    (folder / "in.jsonl").write_text("".join(json.dumps({"id": n, "text": t}) + "\n" for n, t in enumerate(texts)))
    for command, field, find in (
        ("expand d.acro", "mentions", small_dictionary.expand),
        ("extract", "definitions", acrofast.extract),
    ):
        expected = [{"id": n, field: msgspec.json.decode(msgspec.json.encode(find(t)))} for n, t in enumerate(texts)]
        assert rows(f"{command} in.jsonl --threads {threads}") == expected


def test_an_id_with_a_lone_surrogate_is_still_json():
    line = json.dumps({"id": "a\ud800", "text": "a consumer price index (CPI)"})
    (row,) = rows("extract -", input=line)
    assert (row["id"], row["definitions"][0]["acronym"]) == ("a\ud800", "CPI")


def test_input_options(folder):
    table = "ticket;team;body\n7;red;the consumer price index (CPI)\n"
    (row,) = rows("extract - --input-format csv --text-field body --id-field ticket --group-field team", input=table)
    assert (row["id"], row["group"], row["definitions"][0]["acronym"]) == ("7", "red", "CPI")
    page = "<p>the <b>consumer</b> price index (CPI)</p>".encode("utf-16")
    assert "CPI\tconsumer price index\t" in run("extract - --input-format html --encoding utf-16", input=page).stdout
    (folder / "docs/more.txt.gz").write_bytes(gzip.compress(b"text"))
    assert [row["id"] for row in rows("extract docs --exclude *.txt")] == [os.path.join("docs", "more.txt.gz")]


def test_bad_documents_can_be_skipped(folder):
    (folder / "in.jsonl").write_text('{"text": "a"}\n{"text": secret\n{"text": "b"}\n')
    result = run("extract in.jsonl --on-error skip --format jsonl")
    assert len(result.stdout.splitlines()) == 2
    assert "skipped in.jsonl, line 2" in result.stderr


@pytest.mark.parametrize(("name", "heading"), [("pairs.tsv", "acronym\texpansion"), ("pairs.csv", "acronym,expansion")])
def test_extracted_pairs_are_a_gold_list(folder, name, heading):
    run(f"extract docs -o {name}")
    assert (folder / name).read_text("utf-8-sig").startswith(heading)
    assert set(acrofast.build(gold=name)) == {"IT", "MAC", "SSO"}


def test_the_ending_of_the_output_chooses_the_format(folder):
    run("extract docs/login.txt -o out.jsonl")
    assert json.loads((folder / "out.jsonl").read_text())["definitions"][0]["acronym"] == "SSO"
    run("export d.acro -o out.tex")
    assert r"\newacronym{sso}{SSO}{single sign-on}" in (folder / "out.tex").read_text()


def test_export_options():
    assert {"acronym", "expansion", "key", "score", "share", "source", "id", "variants"} <= set(
        rows("export d.acro")[0]
    )
    synonyms = "export d.acro --format solr --min-score 0.5"
    assert "IT =>" not in run(synonyms).stdout
    assert "IT =>" in run(f"{synonyms} --word-like").stdout
    assert "Left out 1 whose" in run(f"{synonyms} -o out.txt").stderr
    assert "MAC" not in run(f"{synonyms} --ambiguous skip").stdout
    assert "SSO =>" not in run(f"{synonyms} --direction abbreviate").stdout


def test_abbreviate(folder):
    (folder / "names.txt").write_text("\ufeff공정거래위원회\r\n\r\n", encoding="utf-8")
    first, second = rows("abbreviate --from names.txt --limit 2", "consumer price index")
    assert (first["name"], first["acronyms"][0]["acronym"]) == ("consumer price index", "CPI")
    assert (second["name"], len(second["acronyms"])) == ("공정거래위원회", 2)
    assert "CPI" in run("abbreviate", "consumer price index").stdout.splitlines()[1]


def test_review_round_trip(folder):
    run("report d.acro -o page.html")
    assert "single sign-on" in (folder / "page.html").read_text(encoding="utf-8")
    assert "unanswered" in run("evaluate d.acro --gold gold.csv").stdout
    assert "1 added" in run("amend d.acro --gold gold.csv -o new.acro").stderr
    assert run("diff d.acro new.acro").stdout == "+ QZX = quality zone experts  (gold, score 1.00)\n"
    assert [row["kind"] for row in rows("diff new.acro d.acro")] == ["removed"]
    assert rows("evaluate new.acro --gold gold.csv")[0]["accuracy"] == 1
    assert "from a gold list" in run("evaluate new.acro --gold gold.csv").stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("build nowhere -o old.out", "nowhere: no such file"),
        ("build empty.txt -o old.out", "empty.txt: has no text"),
        ("build broken.jsonl -o old.out", "broken.jsonl, line 2: is not valid JSON"),
        ("build latin.txt -o old.out", "latin.txt, line 2: is not valid utf-8"),
        ("build docs --gold nowhere.csv -o old.out", "nowhere.csv: cannot be read"),
        ("expand d.acro docs broken.jsonl -o old.out", "broken.jsonl, line 2"),
        ("extract latin.txt -o old.out", "latin.txt, line 2"),
        ("expand latin.txt docs -o old.out", "latin.txt: is not an acrofast dictionary"),
        ("lookup cut.acro MAC -o old.out", "cut.acro: is truncated"),
        ("lookup docs MAC", "docs: cannot be opened"),
        ("export d.acro -o old.out", "its ending names no format"),
        ("amend d.acro --gold empty.txt -o old.out", "empty.txt: has no pairs"),
        ("abbreviate --from empty.txt -o old.out", "empty.txt: has no names"),
        ("evaluate d.acro --mentions broken.jsonl -o old.out", "broken.jsonl, line 1: has no 'expansion'"),
        ("diff d.acro nowhere.acro -o old.out", "nowhere.acro: cannot be opened"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(folder, line, cause):
    (folder / "old.out").write_text("as it was")
    (folder / "empty.txt").write_text(" \n")
    (folder / "broken.jsonl").write_text('{"text": "fine"}\n{"text": "secret\n')
    (folder / "latin.txt").write_bytes(b"fine\nsecret caf\xe9\n")
    (folder / "cut.acro").write_bytes((folder / "d.acro").read_bytes()[:-100])
    before = contents(folder)
    message = refusal(line)
    assert cause in message
    assert "secret" not in message
    assert contents(folder) == before


@pytest.mark.parametrize(
    "line",
    [
        "build docs -o docs/login.txt",
        "build docs -o link.txt",
        "build docs --gold gold.csv -o ./gold.csv",
        "build docs --names gold.csv -o gold.csv",
        "expand d.acro docs/*.txt -o docs/login.txt",
        "expand d.acro docs -o d.acro",
        "extract docs/login.txt -o docs/../docs/login.txt",
        "lookup d.acro MAC -o d.acro",
        "export d.acro --format tsv -o d.acro",
        "report d.acro -o d.acro",
        "amend d.acro --gold gold.csv -o d.acro",
        "amend d.acro --gold gold.csv -o gold.csv",
        "abbreviate --from gold.csv -o gold.csv",
        "abbreviate name --dictionary d.acro -o d.acro",
        "diff d.acro d.acro -o d.acro",
        "evaluate d.acro --gold gold.csv -o gold.csv",
    ],
)
def test_an_output_never_overwrites_an_input(folder, line):
    (folder / "link.txt").symlink_to("docs/login.txt")
    before = contents(folder)
    assert "is also an input" in refusal(line)
    assert contents(folder) == before


@pytest.mark.parametrize("output", ["nowhere/d.acro", "docs", "gold.csv/d.acro"])
def test_an_unwritable_output_is_noticed_before_the_build(monkeypatch, output):
    monkeypatch.setattr(acrofast, "build", lambda *arguments, **options: pytest.fail("the build started"))
    assert f"{output}: cannot be written" in refusal(f"build docs -o {output}")


@pytest.mark.parametrize(
    "line",
    [
        "",
        "biuld",
        "build docs",
        "build -o new.acro",
        "build docs -o -",
        "build - --gold - -o new.acro",
        "build docs -o new.acro --threads 0",
        "build docs -o new.acro --language xx",
        "build docs -o new.acro --encoding klingon",
        "lookup d.acro",
        "lookup d.acro MAC --min-score 50",
        "lookup d.acro MAC --min-score nan",
        "expand d.acro",
        "expand d.acro docs -o out.csv",
        "export d.acro --format xml",
        "abbreviate",
        "evaluate d.acro",
    ],
)
def test_a_wrong_call_exits_with_2(line):
    assert run(line, status=2).stdout == ""
