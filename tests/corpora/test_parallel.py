import pytest

from colingua.corpora.parallel import read_parallel, read_parallel_tsv
from colingua.errors import InputError

TABLE = {"eng": ['"Go," I said.', "", 'A "b".'], "deu": ["Geh.", "Ja.", "C."]}
ROWS = '"Go," I said.\tGeh.\n\tJa.\n"A ""b""."\tC.\n'


def aligned(tmp_path, **texts):
    for language, text in texts.items():
        (tmp_path / f"{language}.txt").write_text(text)
    return read_parallel({language: tmp_path / f"{language}.txt" for language in texts}).to_dict(
        as_series=False
    )


def tsv(tmp_path, text, languages=None):
    (path := tmp_path / "pairs.tsv").write_text(text)
    return read_parallel_tsv(path, languages).to_dict(as_series=False)


def test_a_blank_line_keeps_the_files_aligned(tmp_path):
    assert aligned(tmp_path, eng='"Go," I said.\n\n\nA "b".\n\n\n', deu="Geh.\nJa.\n\nC.") == TABLE


def test_unequal_files_are_named_with_their_lengths(tmp_path):
    with pytest.raises(InputError, match=r"eng.txt has 3 lines, and .*deu.txt has 2"):
        aligned(tmp_path, eng="a\nb\nc\n", deu="a\nb\n")


def test_blank_lines_at_the_end_do_not_hide_a_shift(tmp_path):
    with pytest.raises(InputError, match="differ in length"):
        aligned(tmp_path, eng="a title\na\nb\n", deu="a\nb\n\n")


def test_an_empty_file_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"deu\.txt: the file holds no text"):
        aligned(tmp_path, eng="a\n", deu="\n")


@pytest.mark.parametrize(
    ("header", "languages"),
    [
        ("eng\tdeu\n", None),
        ("My corpus\t\n\nEN\t German \n", None),
        ("en\tde\n", ["deu", "eng"]),
        ("", ["eng", "deu"]),
        ("Source\tTarget\n", ["eng", "deu"]),
    ],
)
def test_columns_are_named_by_the_header_or_the_caller(tmp_path, header, languages):
    assert tsv(tmp_path, header + ROWS, languages) == TABLE


def test_an_id_column_is_not_indonesian(tmp_path):
    assert tsv(tmp_path, "id\ten\tde\n1\tYes.\tJa.\n") == {"eng": ["Yes."], "deu": ["Ja."]}


@pytest.mark.parametrize(
    ("text", "languages", "message"),
    [
        (ROWS, None, "line 1: expected a tab-separated header"),
        ("eng;deu\nYes.;Ja.\n", None, "expected a tab-separated header"),
        ("eng\tdeu\nYes.\tJa.\nNo.\n", None, "line 3: 1 tab-separated cells in place of 2"),
        ("eng\tdeu\nYes.\tJa.\tOui.\n", None, "line 2: 3 tab-separated cells"),
        ("eng\tdeu\n" + ROWS, ["eng", "fra"], "must name fra exactly once"),
        ("eng\tdeu\n" + ROWS, ["spa", "fra"], "must name spa exactly once"),
        ("eng\ten\n" + ROWS, None, "must name eng exactly once"),
        ("eng\tdeu\n", None, "holds no text"),
    ],
)
def test_a_doubtful_table_is_refused(tmp_path, text, languages, message):
    with pytest.raises(InputError, match=message):
        tsv(tmp_path, text, languages)
