"""Awkward inputs give the right answer or a clear refusal. benchmarks/limits.py has their cost at full size."""

import pytest

import acrofast

DEFINITION = "The consumer price index (CPI) rose."


@pytest.mark.parametrize("unit", ["A", "(", "A.", "CPI ", "[=", 'א"', "가", "\u0301", "\0"], ids=ascii)
def test_a_long_run_hides_nothing_after_it(unit):
    text = f"{unit * 100_000}\n\n{DEFINITION}"
    dictionary = acrofast.build(texts=[text])
    assert dictionary["CPI"][0].expansion == "consumer price index"
    assert dictionary.expand(text)[-1].start == text.rindex("CPI")


def test_loops_of_links_are_read_once(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "a.txt").write_text(DEFINITION)
    for name, target in {"inner/up": tmp_path, "again": tmp_path / "inner", "self": tmp_path / "self"}.items():
        (tmp_path / name).symlink_to(target)
    dictionary = acrofast.build(tmp_path)
    assert (dictionary.summary.documents, dictionary.summary.duplicates) == (1, 0)
    assert dictionary.notes == ("1 path skipped: broken link",)


def test_html_may_be_long_but_not_deep(tmp_path):
    (tmp_path / "long.html").write_text("<div><p>one<br><li>two</div>" * 6000 + DEFINITION)
    assert list(acrofast.build(tmp_path)) == ["CPI"]
    (tmp_path / "deep.html").write_text("<DIV class=a>" * 6000 + "</DIV>" * 6000)
    with pytest.raises(acrofast.InputError, match=r"deep\.html: nests tags over the limit of 5,000"):
        acrofast.build(tmp_path)


@pytest.mark.parametrize("use_dictionary", [True, False])
def test_a_parquet_bomb_is_refused(tmp_path, monkeypatch, use_dictionary):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    table = arrow.table({"text": ["CPI " * 2000] * 1000})
    parquet.write_table(table, tmp_path / "a.parquet", compression="zstd", use_dictionary=use_dictionary)
    monkeypatch.setattr("acrofast.formats.files.EXPANSION_GRACE_BYTES", 1 << 20)
    with pytest.raises(acrofast.InputError, match=r"a\.parquet: expands over 200 times"):
        acrofast.build(tmp_path)


def test_a_name_of_ten_thousand_words_is_refused(small_dictionary):
    name = "name " * 10_000
    for abbreviate in (acrofast.abbreviate, small_dictionary.abbreviate):
        with pytest.raises(acrofast.InputError, match="the limit is 512 letters"):
            abbreviate(name)
    with pytest.raises(acrofast.InputError, match=r"names\[0\]: the name is over the limit of 1,000 characters"):
        acrofast.build(texts=[DEFINITION], names=[name])
    assert small_dictionary.lookup(name) == []


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", b'{"text": "SECRET" SECRET}\n'),
        ("a.jsonl", b'{"SECRET": "SECRET"}\n'),
        ("a.jsonl", b'{"text": ["SECRET"]}\n'),
        ("a.csv", b"SECRET,SECRET\nSECRET,SECRET\n"),
        ("a.csv", b'text\n"SECRET"SECRET\n'),
        ("a.txt", b"SECRET \xff SECRET"),
        ("a.txt.gz", b"SECRET"),
        ("a.parquet", b"PAR1SECRETPAR1"),
    ],
)
def test_a_refusal_names_the_file_and_never_quotes_it(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(acrofast.AcrofastError, match=name) as raised:
        acrofast.build(tmp_path / name)
    assert "secret" not in str(raised.value).lower()
