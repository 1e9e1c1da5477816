import polars as pl
import pytest

from colingua.errors import InputError
from colingua.text.scripts import script_share

TEXTS = {
    "eng": "Rain fell, 12 mm.",
    "rus": "Шёл дождь.",
    "pes": "باران آمد.",
    "hin": "बारिश हुई।",
    "tam": "மழை பெய்தது.",
    "amh": "ዝናብ ዘነበ።",
    "zho": "昨天下雨了。",
    "jpn": "昨日コーヒーを飲んだ。",
    "kor": "어제 美國에 비가 왔다.",
}


@pytest.mark.parametrize("language", TEXTS)
def test_only_the_right_text_passes(language):
    shares = {other: script_share(pl.Series([text]), language).share for other, text in TEXTS.items()}
    assert shares == {other: other == language for other in TEXTS}


def test_the_share_counts_letters():
    assert script_share(pl.Series(["да, ok!", "нет 42 да"]), "rus") == (7 / 9, ("Cyrl",), "Cyrillic")
    assert script_share(pl.Series(["1234"]), "rus").share == 0


def test_other_scripts():
    latin = pl.Series(["Pada kiša."])
    assert script_share(latin, "srp").share == script_share(latin, "hin", script="latn").share == 1
    assert script_share(latin, "qqq") is None
    with pytest.raises(InputError, match="not a script"):
        script_share(latin, "hin", script="Abcd")
