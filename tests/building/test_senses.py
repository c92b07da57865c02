"""Which stated senses hold beyond the documents that state them, and how they are shown."""

import pytest

import acrofast


@pytest.mark.parametrize(
    ("acronym", "definition", "use", "many"),
    [
        ("up", "Packets go upstream (up) here, so up is busy.", "Look up entry {} first.", 600),
        ("Ed.", "Ask the editor (Ed.) now. The Ed. knows.", "Ed wrote page {} today.", 600),
        ("박물관", "농업박물관(이하 박물관)을 열었다. 박물관은 크다.", "박물관은 {}일에 쉰다.", 40),
    ],
)
def test_a_borrowed_word_keeps_its_sense_only_where_few_others_use_it(acronym, definition, use, many):
    def is_known(others):
        return acronym in acrofast.build(texts=[definition, *map(use.format, range(others))])

    assert is_known(1)
    assert not is_known(many)


def test_what_is_no_word_keeps_its_sense_however_many_use_it():
    texts = ["Close the file descriptor (fd) when the fd is done.", *(f"Read fd {n} now." for n in range(600))]
    assert acrofast.build(texts=texts)["fd"][0].expansion == "file descriptor"


@pytest.mark.parametrize(
    ("acronym", "plural", "shown"),
    [("URL", "Uniform Resource Locators", "Uniform Resource Locator"), ("RFC", "Request for Comments", None)],
)
def test_an_acronym_that_takes_a_plural_is_shown_in_the_singular(acronym, plural, shown):
    texts = [f"See {plural} ({acronym}), part {number}, on {acronym}s." for number in range(3)]
    texts.append(f"Give one {plural[:-1]} ({acronym}).")
    assert acrofast.build(texts=texts)[acronym][0].expansion == (shown or plural)
