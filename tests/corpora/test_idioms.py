import pytest

from colingua.corpora.idioms import read_idioms
from colingua.errors import InputError

TURTLE = """@prefix lemon: <http://www.w3.org/ns/lemon/ontolex#> .
<urn:a> lemon:writtenRep "Tomaten auf den Augen haben"@de , "be oblivious"@en ; <urn:gloss> "blind sein"@de .
<urn:b> lemon:writtenRep
    "\\"Bahnhof\\" verstehen"@de-AT .
"""


def test_turtle_gives_the_written_forms_of_one_language(tmp_path):
    path = tmp_path / "gold.ttl"
    path.write_text(TURTLE)
    assert read_idioms(path, "deu") == ['"Bahnhof" verstehen', "Tomaten auf den Augen haben"]
    with pytest.raises(InputError, match="no idioms in fra"):
        read_idioms(path, "fra")


@pytest.mark.parametrize("length", [20, 90, 116, 130])
def test_cut_off_turtle_is_refused(tmp_path, length):
    path = tmp_path / "gold.ttl"
    path.write_text(TURTLE[:length])
    with pytest.raises(InputError, match="not valid Turtle"):
        read_idioms(path, "deu")


def test_one_idiom_a_line(tmp_path):
    path = tmp_path / "gold.txt"
    path.write_bytes(b"\xef\xbb\xbf# a list\r\nspill  the beans \r\n\r\nhit the road\r\nhit the road\r\n")
    assert read_idioms(path, "eng") == ["hit the road", "spill the beans"]
