import pytest

from colingua.corpora.sentences import read_sentences
from colingua.errors import InputError

SENTENCES = ["2019 was dry.", 'She said "no".', '"Why not?"']


def read(tmp_path, text, **options):
    (path := tmp_path / "corpus.txt").write_text(text, "utf-8")
    return [sentence for batch in read_sentences(path, **options) for sentence in batch]


@pytest.mark.parametrize(
    "text",
    [
        '2019 was dry.\n\n  She said "no".\t\n"Why not?"',
        '1\t2019 was dry.\n2\tShe said "no".\n3\t"Why not?"\n',
        'News\n\nid\tsentence\n1\t2019 was dry.\t\n\t\n2\t"She said ""no""."\n3\t"Why not?"\n4\t\n',
        '"1"\t"2019 was dry."\n"2"\t"She said ""no""."\n"3"\t"""Why not?"""\n',
        "".join(f"# text = {text}\n1\tword\t_\tX\t_\t_\t0\troot\t_\t_\n\n" for text in SENTENCES),
    ],
    ids=["plain", "leipzig", "leipzig from a spreadsheet", "all quoted", "conllu"],
)
def test_every_format_gives_the_same_sentences(tmp_path, text):
    assert read(tmp_path, text) == SENTENCES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "corpus.txt: the corpus is empty"),
        (" \n\n", "the corpus is empty"),
        ("1\tOne.\n2\tTwo.\nThree.\n", "line 3: expected a number, one tab and a sentence"),
        ("1\teng\tOne.\n2\teng\tTwo.\n", "line 1: expected a number"),
        ("n/a\tIt rains.\n2\tTwo.\n3\tThree.\n", "line 1: expected a number"),
        ("1;One.\n2;Two.\n", "looks like a table"),
        ("One.\tEins.\nTwo.\tZwei.\n", "looks like a table"),
        ('{"text": "One."}\n', "looks like a table or markup"),
    ],
)
def test_what_is_not_a_corpus_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_a_named_format_overrides_detection(tmp_path):
    assert read(tmp_path, "1, said she.\n", format="plain") == ["1, said she."]
    with pytest.raises(InputError, match="not a corpus format"):
        read(tmp_path, "One.\n", format="xml")


def test_a_long_file_comes_in_batches_and_keeps_its_line_numbers(tmp_path):
    (path := tmp_path / "corpus.txt").write_text("7\tThis is a sentence.\n" * 100_000 + "stray\n")
    batches = read_sentences(path)
    assert 0 < len(next(batches)) < 100_000
    with pytest.raises(InputError, match="line 100001:"):
        list(batches)
