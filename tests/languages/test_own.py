"""A language that the user defines. The manual's German example runs in test_manual.py."""

import pytest

import acrofast


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"script": ("a",)}, "script must be two characters"),
        ({"weights": "../other"}, "unknown weights"),
        ({"weights": "ko"}, "whose unit is 'syllable'"),
        ({"stand_ins": (("", "x"),)}, "may not be empty"),
    ],
)
def test_a_language_that_cannot_work_is_refused(fields, cause):
    language = acrofast.Language(**{"code": "xx", "script": ("az", "AZ")} | fields)
    with pytest.raises(acrofast.InputError, match=cause):
        acrofast.build(texts=["alpha beta (AB)"], language=language)


def test_another_script_is_read_beside_latin_acronyms_and_stored():
    russian = acrofast.Language(code="ru", script=("Ая",), vowels="аеиоуыэюя")
    texts = ["Высшее учебное заведение (ВУЗ) использует domain name system (DNS)."]
    dictionary = acrofast.Dictionary.from_bytes(acrofast.build(texts=texts, language=russian).to_bytes())
    assert [(sense.acronym, sense.language) for sense in dictionary.senses()] == [("DNS", "en"), ("ВУЗ", "ru")]
