"""Gold and name lists, as people save them."""

import csv
import io
import math

import pytest

from acrofast.errors import InputError
from acrofast.formats.gold import GoldPair, read_gold
from acrofast.formats.names import read_names

ROWS = [('צה"ל', "צבא הגנה לישראל"), ("FDA", "Food, Drug; Cosmetic"), ('א"א', "אי אפשר"), ("고대", "고려대학교")]
PAIRS = [GoldPair(*row) for row in ROWS]


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="list.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return saved


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "top",
    [
        [],
        [("Acronym", "Expansion")],
        [("Our terms", ""), ()],
        [("Our terms, by team",), ("Updated", "May"), ("", ""), (" Short form", "LONG_FORM ")],
        [("약어", "원어")],
        [("Term", "Definition")],
        [("Abbreviation", "Term")],
        [("약자", "뜻")],
        [("Abbr.", "Full name")],
        [("Column1", "Column2")],
    ],
)
def test_from_a_spreadsheet(saved, separator, quoting, encoding, top):
    content = io.StringIO()
    csv.writer(content, delimiter=separator, quoting=quoting).writerows([*top, *ROWS[:2], ("", ""), *ROWS[2:], ()])
    assert read_gold(saved(content.getvalue().encode(encoding))) == PAIRS


def test_typed_by_hand(saved):
    content = "# ours\n" + "".join(f" \u200f{acronym} \t {expansion}\t\n" for acronym, expansion in ROWS * 2)
    assert read_gold(saved(content)) == PAIRS
    assert read_gold(saved('A, "a, b"  \nצה"ל, צבא הגנה לישראל')) == [GoldPair("A", "a, b"), PAIRS[0]]


def test_a_quote_in_a_tsv_line_may_be_text(saved):
    found = read_gold(saved('OQ\t"open quote\nצה"ל\tצבא הגנה לישראל\nBB\t"big" box\n'))
    assert found == [GoldPair("OQ", '"open quote'), PAIRS[0], GoldPair("BB", '"big" box')]


def test_a_header_names_columns_in_any_order(saved):
    content = "notes;Status;expansion;ID;acronym\nx; Rejected;a b;007;AB\n;;c d;;CD\nlater;;;;EF\n"
    assert read_gold(saved(content)) == [GoldPair("AB", "a b", "007", "rejected"), GoldPair("CD", "c d")]


def test_a_glossary_gives_its_terms_and_not_their_definitions(saved):
    assert read_gold(saved("Term,Acronym,Definition\na b,AB,What it is\n")) == [GoldPair("AB", "a b")]


def test_rows_of_a_data_frame():
    rows = [("Acronym", "Expansion", "id", "status"), ("AB", "a b", 17.0, math.nan), ("CD", "c d", math.nan, None)]
    assert read_gold(rows) == [GoldPair("AB", "a b", "17"), GoldPair("CD", "c d")]


@pytest.mark.parametrize("mapping", [{"AB": {"expansion": "a b"}}, {"acronym": ["AB"], "expansion": ["a b"]}])
def test_other_mappings_are_refused(mapping):
    with pytest.raises(InputError, match="from acronyms to expansions"):
        read_gold(mapping)


def test_a_failed_formula_is_no_expansion(saved):
    assert read_gold(saved("AB,#N/A\nCD,c d\nEF,#REF!\nGH,Err:502\n")) == [GoldPair("CD", "c d")]


def test_a_sense_may_look_like_a_heading(saved):
    assert len(read_gold(saved("AB,a b\nSF,short form\nLF,long form\nID,status\n"))) == 4


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("AB,a b\nCD,c, d\n", "line 2: has more cells"),
        ("AB,a b\nCD\tc d\nEF,e f\n", "line 2: has no separator"),
        ('AB,a b\nCD,"c d\nEF,e f\n', "line 2: has a quoted cell"),
        ("acronym,expansion,status\nAB,a b,maybe\n", "line 2: the status must be"),
        ("acronym,expansion,id\n,a b,7\n", "line 2: the acronym is empty"),
        ("MS,multiple sclerosis\n,mitral stenosis\n", "line 2: the acronym is empty"),
        ("acronym,id\nAB,C1\n", "names no column `expansion`"),
        ("AB a b\nCD c d\n", "has no pairs"),
        ("acronym,expansion\nAB,\n", "has no pairs"),
        ("", "has no pairs"),
        ("consumer price index,CPI\n", "expansion first"),
        pytest.param("AB,a b\nCD," + "word " * 10_000, "line 2: the expansion is over the limit", id="long"),
        pytest.param("AB,a b\nCD," + "word " * 100_000, "line 2: .* over the limit", id="longer"),
        ("AB,a b\n고대,고려대학교".encode("cp949"), "line 2: is not valid utf-8"),
        (b"PK\3\4", "is a workbook"),
    ],
)
def test_what_is_ambiguous_is_refused(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_gold(saved(content))


def test_an_empty_name_list_and_a_missing_file(saved, tmp_path):
    assert read_names(saved("\n")) == []
    with pytest.raises(InputError, match=r"none\.csv: cannot be read: No such file"):
        read_gold(tmp_path / "none.csv")


def test_from_python():
    assert read_gold({"A": " a  b", "C": ["c", "d"]}) == [GoldPair("A", "a b"), GoldPair("C", "c"), GoldPair("C", "d")]
    assert read_gold(iter([("A", "a", 7, "preferred"), PAIRS[0]])) == [GoldPair("A", "a", "7", "preferred"), PAIRS[0]]
    for bad in (["AB"], [("A",)], {"A": None}, [("A", "")]):
        with pytest.raises(InputError, match=r"gold\[0\]"):
            read_gold(bad)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("names.txt", '\ufeff고려대학교 \r\n\r\nFood, Drug Agency\r\nשירות צה"ל'),
        ("names.csv", 'Our list\n\nName\n고려대학교\n"Food, Drug Agency"\n"שירות צה""ל"\n'),
        ("names.csv", 'id;name\n1;고려대학교\n;\n2;Food, Drug Agency\n3;"שירות צה""ל"\n'),
        ("names.csv", '고려대학교,1\n"Food, Drug Agency",2\nשירות צה"ל,3\n'),
        ("names.txt", '고려대학교\t1\nFood, Drug Agency\t2\nשירות צה"ל\t3\n'),
    ],
)
def test_name_lists(saved, name, content):
    assert read_names(saved(content, name)) == ["고려대학교", "Food, Drug Agency", 'שירות צה"ל']


def test_names_from_python():
    assert read_names(iter([" a  b ", ""])) == ["a b"]
    with pytest.raises(InputError, match=r"names\[0\]: the name is over the limit"):
        read_names(["word " * 10_000])


def test_half_a_surrogate_pair_is_refused():
    with pytest.raises(InputError, match=r"gold\[0\]: the expansion is not valid Unicode"):
        read_gold({"AB": "alpha \ud800 beta"})
