"""Dictionaries that a release wrote. Every later release must open them and answer from them: never make them again."""

import importlib
from pathlib import Path

import pytest

import acrofast

FOLDER = Path(__file__).parent / "released"


@pytest.mark.parametrize(
    ("name", "acronyms", "text", "expected"),
    [
        (
            "format-1-en",
            {"c/o", "MAC", "SSO"},
            "Send SSO logs c/o us.",
            [("SSO", "single sign-on", None), ("c/o", "care of", "id-7")],
        ),
        (
            "format-1-he",
            {'מע"מ', 'צה"ל', 'מנכ"ל'},
            'המנכ"ל שילם מע"מ',
            [('מנכ"ל', "מנהל כללי", None), ('מע"מ', "מס ערך מוסף", None)],
        ),
        (
            "format-1-ko",
            {"금통위", "공정위"},
            "금통위와 공정위가 만났다",
            [("금통위", "금융통화위원회", None), ("공정위", "공정거래위원회", None)],
        ),
    ],
)
def test_a_released_dictionary_answers(name, acronyms, text, expected):
    dictionary = acrofast.load(FOLDER / f"{name}.acro")
    assert set(dictionary) == acronyms
    assert [(mention.acronym, mention.expansion, mention.id) for mention in dictionary.expand(text)] == expected
    for acronym, expansion, _ in expected:
        assert dictionary.lookup(expansion)[0].acronym == acronym
    assert any(sense.examples for sense in dictionary.senses())
    assert set(dictionary.amend({"AB": "alpha beta"})) == {*acronyms, "AB"}


def test_what_users_pickle_stays_where_it_was():
    """A pickle, such as a saved scikit-learn pipeline, names each class by its module."""
    released = {
        "comparison": "Change",
        "dictionary": "Dictionary",
        "evaluation": "Evaluation Miss",
        "integrations.sklearn": "AcronymExpander",
        "languages.language": "Language",
        "ngrams": "Ngrams",
        "query": "QueryAlternative QueryTerm",
        "results": "Abbreviation Alternative Definition Mention Sense Summary",
    }
    for module, names in released.items():
        assert set(names.split()) <= set(vars(importlib.import_module(f"acrofast.{module}")))
