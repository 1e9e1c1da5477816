import gzip

import polars as pl
import pytest

from colingua.corpora.vectors import read_vectors
from colingua.errors import InputError

BODY = "Haus 1 0.5 \nhaus -1 2e-1 \nzwei\u00a0Wörter 0 3 \n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "words.vec"


@pytest.mark.parametrize(
    "content",
    [
        BODY.encode(),
        f"3 2\n{BODY}".encode(),
        f"\ufeff3 2\n\n{BODY}".replace("\n", "\r\n").encode(),
        BODY.replace(" ", "\t").encode(),
        gzip.compress(f"3 2\n{BODY}".encode(), mtime=0),
    ],
)
def test_every_usual_form_gives_the_same_vectors(path, content):
    path.write_bytes(content)
    words, matrix = read_vectors(path)
    assert words == ["Haus", "haus", "zwei\u00a0Wörter"]
    assert matrix.ravel() == pytest.approx([1, 0.5, -1, 0.2, 0, 3])


def test_the_earliest_of_a_wanted_form_is_kept(path):
    path.write_text(BODY, "utf-8")
    words, matrix = read_vectors(path, wanted={"haus", "maus"}, key=lambda w: pl.Series(w).str.to_lowercase())
    assert (words, matrix.tolist()) == (["haus"], [[1, 0.5]])
    assert read_vectors(path, wanted={"maus"}).matrix.shape == (0, 2)


def test_nothing_past_the_first_words_is_parsed(path):
    path.write_text(BODY + "broken\n", "utf-8")
    assert len(read_vectors(path, first=3).words) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 2\n", "no vectors"),
        (BODY + "cut 1\n", "line 4: 1 numbers, but the first word has 2"),
        (BODY + "comma 0,5 1\n", "line 4: expected a word and then only numbers"),
        (BODY + "odd nan 1\n", "line 4: .* not finite"),
        ("a,1,2\n", "line 1: expected a word and its numbers"),
        ("0.1 0.2 0.3\n0.4 0.5 0.6\n", "no words"),
    ],
)
def test_bad_files_are_refused_with_the_cause(path, text, message):
    path.write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        read_vectors(path)
