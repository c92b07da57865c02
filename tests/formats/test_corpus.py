"""Documents from every format, whole and in order however the input is cut."""

import bz2
import csv
import gzip
import io
import json
import lzma
import os
import pickle
import random
import sys
import threading

import pytest

from acrofast.errors import InputError, MissingExtraError
from acrofast.formats import batch, corpus, files, parts
from acrofast.formats.corpus import Batch, Corpus, ReadOptions

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

COMPRESSORS = {"": bytes, ".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress, ".zst": zstd.compress}


@pytest.fixture(autouse=True)
def small_pieces_in_a_scratch_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(corpus, "PIECE_BYTES", 200)
    monkeypatch.setattr(parts, "_CHECKPOINT_BYTES", 150)
    monkeypatch.chdir(tmp_path)


def write(name, content):
    os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
    with open(name, "wb") as file:
        file.write(content.encode() if isinstance(content, str) else content)
    return name


def everything(source):
    """All the documents, from pieces that have been pickled and are read last first."""
    batches = [pickle.loads(pickle.dumps(piece)).read() for piece in reversed(list(source.pieces()))]
    whole = Batch(groups=[])
    for one in reversed(batches):
        whole.extend(one)
    return whole


def read(inputs, **options):
    return everything(Corpus(inputs, ReadOptions(**options)))


def refusal(inputs, **options):
    with pytest.raises(InputError) as error:
        read(inputs, **options)
    return str(error.value)


def json_lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def random_texts(seed, count=60):
    choose = random.Random(seed)
    return [
        "x" + "".join(choose.choices('ab ,;\t"\n\r\\צ고😀\u2028', k=choose.choice([0, 5, 400]))) for _ in range(count)
    ]


def fingerprints(inputs, **options):
    return [piece.fingerprint() for piece in Corpus(inputs, ReadOptions(**options)).pieces()]


@pytest.mark.parametrize("ending", COMPRESSORS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("seed", range(3))
def test_json_lines_come_back_whole(ending, encoding, seed):
    texts = random_texts(seed)
    content = json_lines({"text": text, "other": [1]} for text in texts)
    content = [content, content.replace("\n", "\r\n"), content.rstrip()][seed]
    name = write(f"a.JSONL{ending}", COMPRESSORS[ending](content.encode(encoding)))
    found = read(name, encoding=encoding.removesuffix("-sig"))
    assert found.texts == texts
    assert found.ids == [f"{name}:{line}" for line in range(1, 61)]


def test_workers_read_a_large_file_themselves():
    name = write("a.jsonl", json_lines({"id": n, "text": "some words"} for n in range(300)))
    source = Corpus(name, ReadOptions())
    pieces = list(source.pieces())
    assert sum(piece.size for piece in pieces) == source.total_bytes == os.path.getsize(name)
    assert max(piece.size for piece in pieces) < 3 * corpus.PIECE_BYTES
    assert b"some words" not in pickle.dumps(pieces)
    os.chdir("/")
    assert [id for piece in pieces for id in piece.read().ids] == list(range(300))


def test_fields_can_be_named():
    rows = [{"body": "a", "n": 1.5, "site": 7}, {"body": None, "n": "x", "site": None}]
    name = write("a.jsonl", json_lines(rows))
    assert read(name, text_field="body", id_field="n", group_field="site") == Batch(["1.5", "x"], ["a", ""], ["7", ""])
    assert read(name, text_field="body", id_field="n", group_field="n").groups == ["1.5", "x"]
    assert refusal(name) == "a.jsonl, line 1: has no field 'text': name the right one with --text-field"
    assert "--group-field" in refusal(name, text_field="body", group_field="sight")
    assert "--id-field" in refusal(name, text_field="body", id_field="m")


def test_blank_lines_and_what_python_writes():
    name = write("a.jsonl", '\n{"text": "a"}\n \n{"text": "\\ud800\\u0000", "x": NaN}\n')
    assert read(name) == Batch(["a.jsonl:2", "a.jsonl:4"], ["a", "\ud800\0"], ["", ""])
    assert read(name, line_ids=False).ids == ["a.jsonl"] * 2


@pytest.mark.parametrize("ending", ["", ".gz"])
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b'{"text": "secret', "is not valid JSON"),
        (b'"secret"', "is not a JSON object"),
        (b'{"text": ["secret"]}', "is not a string"),
        (b'{"secret": 1}', "has no field 'text'"),
        (b'{"text": "secret\xff"}', "is not valid utf-8"),
        pytest.param(b'{"text": "secret", "x":' + b"[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_bad_line_is_named_by_its_true_number(ending, bad, cause):
    good = b'{"id": 1, "text": "fine"}\n'
    name = write(f"a.jsonl{ending}", COMPRESSORS[ending](good * 76 + bad + b"\n" + good * 30))
    message = refusal(name)
    assert message.startswith(f"{name}, line 77: ")
    assert cause in message
    assert "secret" not in message
    skipping = read(name, on_error="skip")
    assert (len(skipping.texts), skipping.problems) == (106, [message])


def test_a_text_file_keeps_its_line_ends():
    assert read(write("a.md", "\ufeffone\r\ntwo\r")) == Batch(["a.md"], ["one\r\ntwo\r"], [""])


@pytest.mark.parametrize("ending", ["", ".xz"])
def test_one_document_a_line(ending):
    name = write(f"a.txt{ending}", COMPRESSORS[ending]("one\r\n\ntwo\u2028too\n".encode() * 50))
    found = read(name, lines=True)
    assert found.texts == ["one", "", "two\u2028too"] * 50
    assert found.ids[-1] == f"{name}:150"
    assert read(write("b.txt", "one\rtwo\r"), lines=True).texts == ["one", "two"]


def test_encodings():
    name = write("a.txt", "fine\nצבא".encode("cp1255"))
    assert read(name, encoding="cp1255").texts == ["fine\nצבא"]
    assert refusal(name) == "a.txt, line 2: is not valid utf-8: name the file's encoding with --encoding"
    assert read(name, lines=True, on_error="skip").texts == ["fine"]
    for name in ("b.txt", "b.jsonl", "b.csv", "b"):
        assert refusal(write(name, "text".encode("utf-16"))).endswith("use --encoding utf-16")
    with pytest.raises(InputError, match="unknown encoding"):
        ReadOptions(encoding="klingon")


def test_html_without_markup_and_scripts():
    page = "<title>T</title><style>p{}</style><p><b>R</b>&amp;D<!-- no --><br>lab<script>x()</script><li>a<li>b</ul>"
    page += "<table><tr><td>CPU<td>unit</table>"
    assert read(write("a.html", page)).texts[0].split() == ["T", "R&D", "lab", "a", "b", "CPU", "unit"]
    assert read(write("c.html", "<a>Home</a><a>SSO</a>, x<a>y</a>")).texts == ["Home SSO, xy"]
    assert read(write("b.html", "")).texts == [""]


def test_a_stray_quote_in_a_tsv_merges_no_rows():
    with pytest.raises(InputError, match="line 2: has a quote that takes in the next rows"):
        read(write("a.tsv", 'id\ttext\n1\t"CPU is hot\n2\tSSO ok\n3\tsize 5"\n'))
    assert len(read("a.tsv", format="csv").texts) == 1
    assert read(write("b.tsv", 'id\ttext\n1\t"two\nlines"\n')).texts == ["two\nlines"]


def test_exclusions_may_come_as_a_list():
    assert read(write("a.jsonl", '{"text": "x"}'), exclude=["*.log"]).texts == ["x"]


@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t"), ("a.csv.gz", ",")])
def test_tables_as_a_spreadsheet_saves_them(name, separator):
    texts = [*random_texts(1), "long" * 50_000]
    rows = [["My export"], [], ["ID", " Text ", "site"], *([n, text, n % 2] for n, text in enumerate(texts)), ["", ""]]
    csv.writer(content := io.StringIO(), delimiter=separator).writerows(rows)
    write(name, COMPRESSORS[name[5:]](content.getvalue().encode("utf-8-sig")))
    assert read(name, group_field="site") == Batch([str(n) for n in range(61)], texts, list("01" * 31)[:61])


def test_a_quote_in_a_tsv_file_may_be_text():
    texts = ['"open', 'צה"ל', '"Hi" she said', "end"]
    assert read(write("a.tsv", "\n".join(["text", *texts]))).texts == texts


def test_bad_rows_of_a_table():
    name = write("a.csv", b'id,text\n1,"two\nlines"\n2,a,b\n3,\xff\n4,"open\n5,last\n')
    found = read(name, on_error="skip")
    assert found.texts == ["two\nlines", "last"]
    assert [problem[:28] for problem in found.problems] == [
        "a.csv, line 4: has more fiel",
        "a.csv, line 5: is not valid ",
        "a.csv, line 6: has a quoted ",
    ]
    assert "--text-field" in refusal(write("b.csv", "id,body\n1,words\n"))


def test_a_table_typed_with_spaces_after_its_commas():
    assert read(write("a.csv", 'id, text\n1, "a, b"\n2, c\n')).texts == ["a, b", "c"]


@pytest.mark.parametrize("rows_in_a_group", [1, 7, 1000])
def test_parquet(rows_in_a_group):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    texts = random_texts(2)
    table = arrow.table({"text": [*texts, None], "n": range(61)})
    parquet.write_table(table, "a.parquet", row_group_size=rows_in_a_group)
    found = read("a.parquet", group_field="n")
    assert found == Batch([f"a.parquet:{n + 1}" for n in range(61)], [*texts, ""], [str(n) for n in range(61)])
    assert read("a.parquet", id_field="n").ids == list(range(61))
    assert "--text-field" in refusal("a.parquet", text_field="body")
    assert refusal("a.parquet", text_field="n").endswith("is of type int, not a string")
    assert "not a Parquet file" in refusal(write("b.parquet", "words"))


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(MissingExtraError, match=r"acrofast\[parquet\]"):
        read(write("a.parquet", ""), on_error="skip")


@pytest.mark.parametrize(
    ("content", "options", "texts"),
    [
        ("one\ntwo", {}, ["one\ntwo"]),
        ("one\ntwo", {"lines": True}, ["one", "two"]),
        ('{"id": 1, "text": "a"}\n{"text": "b"}', {}, ["a", "b"]),
        ('{"text": "a"}', {"format": "text"}, ['{"text": "a"}']),
        ("text\na", {"format": "csv"}, ["a"]),
    ],
)
def test_standard_input(monkeypatch, content, options, texts):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    source = Corpus("-", ReadOptions(**options))
    assert source.total_bytes is None
    assert everything(source).texts == texts
    assert not sys.stdin.closed


def test_a_named_pipe():
    os.mkfifo("pipe")
    threading.Thread(target=write, args=("pipe", "words"), daemon=True).start()
    assert read("pipe").texts == ["words"]


def test_json_files_are_lines_only_if_they_look_it():
    write("d/a.json", '{"text": "a"}\n')
    write("d/b.json.gz", gzip.compress(b'{"text": "b"}\n'))
    write("d/c.json", '{"name": "c"}')
    assert read("d").texts == ["a", "b", '{"name": "c"}']
    for name in ("array.json", "array.jsonl"):
        assert "is a JSON array" in refusal(write(name, '[\n  {"text": "a"}\n]'))


def test_a_folder_says_what_it_skipped():
    for name, content in {
        "d/b.txt": "b" * 20,
        "d/a/README": "a" * 9,
        "d/paper.pdf": "%PDF" + "x" * 57,
        "d/dictionary": b"\0" * 10,
        "d/.git/config": "hidden",
    }.items():
        write(name, content)
    os.symlink("..", "d/a/up")
    os.symlink("self", "d/self")
    os.mkfifo("d/pipe")
    source = Corpus("d", ReadOptions())
    assert everything(source).ids == ["d/a/README", "d/b.txt"]
    assert source.total_bytes == 29
    assert source.notes() == [
        "61% of bytes skipped: .pdf",
        "10% of bytes skipped: binary files",
        "1 path skipped: hidden",
        "1 path skipped: not a regular file",
        "1 path skipped: broken link",
    ]
    assert refusal("d/paper.pdf") == "d/paper.pdf: is not a text file: convert it to text first"
    assert read("d/.git/config").texts == ["hidden"]


def test_globs_and_exclusions():
    for name in ("d/a.txt", "d/b.log", "d/old/c.txt", "d/[x].txt"):
        write(name, name)
    assert read("d/**/?.txt").ids == ["d/a.txt", "d/old/c.txt"]
    assert read("d/[x].txt").ids == ["d/[x].txt"]
    assert read("d/**").ids == read("d/*").ids == read("d").ids
    for pattern in ("old", "old/", "d/old", "./d/old", "old/**", "**/old", "c.*", os.path.abspath("d/old")):
        for inputs in ("d", "d/**"):
            assert read(inputs, exclude=(pattern, "*.log")).ids == ["d/[x].txt", "d/a.txt"], pattern


def test_missing_paths_fail_at_once():
    for name in ("docs", "my docs/a.txt", "*.txt"):
        with pytest.raises(InputError, match=r"no such file|no file matches") as error:
            Corpus([name], ReadOptions())
        assert name in str(error.value)


@pytest.mark.parametrize(
    "text",
    [
        "The secret MAC.",
        "A secret? TCP/IP",
        "secret\nwords",
        "secret" * 2000,
        "a secret\0",
        "memory://a is secret",
        {"text": "secret"},
    ],
    ids=range(7),
)
def test_texts_where_paths_belong(text):
    for inputs in (text, [text]):
        message = refusal(inputs)
        assert "texts=" in message
        assert "secret" not in message


def test_contains_knows_an_input_under_any_name():
    write("d/a.txt", "words")
    write("d/old.acro", b"\0")
    write("other.txt", "words")
    os.symlink("d/a.txt", "link")
    source = Corpus("d", ReadOptions())
    assert all(map(source.contains, ["d/a.txt", "link", "d/../d/a.txt"]))
    assert not any(map(source.contains, ["d/old.acro", "d/new.acro", "other.txt"]))


@pytest.mark.parametrize("scheme", ["memory", "file"])
def test_urls(scheme, tmp_path):
    fsspec = pytest.importorskip("fsspec")
    root = f"{scheme}://{tmp_path}/remote"
    texts = random_texts(3)
    contents = {"a.jsonl": json_lines({"text": text} for text in texts), "b.txt": "b", ".c.txt": "c", "d.bin": "\0"}
    for name, content in contents.items():
        with fsspec.open(f"{root}/{name}", "wb") as file:
            file.write(content.encode())
    assert read(root).texts == [*texts, "b"]
    assert read(root, exclude=("*.jsonl",)).ids == read(f"{root}/*.txt").ids == [f"{root}/b.txt"]
    assert read(f"{root}/a.jsonl").ids[-1] == f"{root}/a.jsonl:60"
    assert "no such file" in refusal(f"{root}/none")


def test_fingerprints_follow_content_and_options_but_not_times():
    name = write("a.jsonl", json_lines({"text": f"text {n:03}"} for n in range(100)))
    before = fingerprints(name)
    assert len(set(before)) == len(before) > 5
    assert not set(before) & set(fingerprints(name, group_field="g"))
    write(name, json_lines({"text": f"text {n:03}".replace("050", "xxx")} for n in range(100)))
    assert len(set(fingerprints(name)) - set(before)) == 1


def test_adding_a_file_leaves_most_pieces_as_they_were():
    for n in range(600):
        write(f"d/{n:03}.txt", f"text {n:03}")
    before = fingerprints("d")
    write("d/000a.txt", "an early addition")
    assert 10 < len(before) < 60
    assert 1 <= len(set(fingerprints("d")) - set(before)) <= 3


def test_empty_files_do_not_make_one_endless_piece():
    for n in range(1000):
        write(f"d/{n}.txt", "")
    assert max(len(piece.parts) for piece in Corpus("d", ReadOptions()).pieces()) <= 400


@pytest.mark.parametrize("ending", [".gz", ".bz2", ".xz", ".zst"])
def test_damaged_archives(ending):
    whole = COMPRESSORS[ending](" ".join(random_texts(4)).encode())
    for content in (whole[: len(whole) // 2], b"plain words, and enough of them"):
        assert "is damaged" in refusal(write(f"a.txt{ending}", content))
    found = read([f"a.txt{ending}", write("b.txt", "b")], on_error="skip")
    assert (found.texts, len(found.problems)) == (["b"], 1)


def test_a_compression_bomb(monkeypatch):
    monkeypatch.setattr(files, "EXPANSION_GRACE_BYTES", 10_000)
    assert "expands over 200 times" in refusal(write("a.txt.bz2", bz2.compress(b"a " * 500_000)))


def test_the_limit_on_one_document(monkeypatch):
    monkeypatch.setattr(batch, "MAX_DOCUMENT_BYTES", 1000)
    content = b"short\n" * 300 + b"x" * 2000 + b"\n"
    for name in (write("a.txt", content), write("a.txt.gz", gzip.compress(content))):
        assert refusal(name).startswith(f"{name}: is over the limit")
        assert refusal(name, lines=True).startswith(f"{name}, line 301: is over the limit")


def test_texts_are_taken_lazily():
    numbers = iter(range(10**9))
    pieces = Corpus.from_texts((f"text {n}" for n in numbers), ReadOptions()).pieces()
    assert next(pieces).read().ids[:2] == [0, 1]
    assert next(numbers) < 100


def test_texts_as_mappings_and_columns():
    def of(texts, **options):
        return everything(Corpus.from_texts(texts, ReadOptions(**options)))

    assert of([{"id": "x", "text": "a", "g": 1}, "b"], group_field="g") == Batch(["x", 1], ["a", "b"], ["1", ""])
    assert of(["a", 5, {"body": "b"}], on_error="skip").problems == [
        "texts[1]: the text is of type int, not a string",
        "texts[2] has no key 'text'",
    ]
    with pytest.raises(InputError, match="put it in a list"):
        of("one text")
    pandas, polars = pytest.importorskip("pandas"), pytest.importorskip("polars")
    cells = ["a", None]
    for column in (pandas.Series(cells), pandas.Series(cells, dtype="string"), polars.Series(cells)):
        assert of(column).texts == ["a", ""]
    with pytest.raises(InputError, match="one column"):
        of(pandas.DataFrame({"text": cells}))


def test_equal_texts_have_equal_fingerprints():
    def fingerprint(texts):
        return next(Corpus.from_texts(texts, ReadOptions()).pieces()).fingerprint()

    text = "lone \ud800"
    assert fingerprint([text, text]) == fingerprint([text, "".join(list(text))]) != fingerprint([text + text, ""])
