import pytest

from colingua.errors import InputError
from colingua.languages.codes import all_codes, find, resolve


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ("de", "deu"),
        ("GER", "deu"),
        (" german ", "deu"),
        ("pt-BR", "por"),
        ("zho_Hans", "zho"),
        ("iw", "heb"),
        ("Farsi", "fas"),
        ("nan", "nan"),
        ("no", "nor"),
        ("En", "eng"),  # also the name of a language of Vietnam
    ],
)
def test_codes_tags_and_names(given, code):
    assert resolve(given) == code


def test_every_code_stands_for_itself():
    assert all(find(code) == code for code in all_codes())


def test_a_typo_gets_a_suggestion():
    with pytest.raises(InputError, match=r"Turkish \(tur\)"):
        resolve("Turkysh")
