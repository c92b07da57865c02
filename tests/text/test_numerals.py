import itertools

import pytest
from reference import gematria

from acrofast._engine.jacobs import analyse
from acrofast.toolkit import built_in

LETTERS = "אבגדהוזחטיכלמנסעפצקרשת"


def value_of(word):
    return analyse(built_in().text, word)[0][3]


def test_no_other_word_of_up_to_three_letters_is_a_number():
    expected = {gematria.numeral(value): value + 5000 * (600 <= value <= 800) for value in range(1, 1000)}
    expected |= {gematria.marked("ה" + gematria.letters(year)): 5000 + year for year in range(600, 801)}
    for size in (1, 2, 3):
        for letters in itertools.product(LETTERS, repeat=size):
            word = gematria.marked("".join(letters))
            assert value_of(word) == expected.get(word, 0), word


@pytest.mark.parametrize(
    "word", ['י"ה', 'י"ו', 'קי"ה', "כא", "כא'", 'ש"סה', "ה'תת\"א", 'התת"א', "ו'ק\"א", "ג'ו", "", '"']
)
def test_near_misses(word):
    assert value_of(word) == 0
