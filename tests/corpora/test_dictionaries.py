import gzip

import pytest

from colingua.corpora.dictionaries import read_dictionary, read_wordnet
from colingua.errors import InputError

PAIRS = [("and", "und"), ("null", "Null"), ("street", "Straße"), ("house", "Haus")]


def written(tmp_path, text, name="words.txt"):
    path = tmp_path / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def joined(pattern):
    return "".join(pattern.format(*pair) for pair in PAIRS)


@pytest.mark.parametrize(
    "text",
    [
        joined("{} {}\n"),
        joined("{}\t{}\n"),
        joined("{}, {}\n\n"),
        joined('"{}";"{}";;\r\n'),
        joined("{}\t{}\t0.5\n"),
        joined("{}  {} \n") * 2,
        "\ufeffEnglish,German\n" + joined("{},{}\n"),
        "source\ttarget\n" + joined("{}\t{}\n"),
        "My list of words\n\n" + joined("{} {}\n"),
        "My list,\n" + joined("{},{}\n") + "untranslated,\n",
        "# made up\npos,de,en\n" + joined("x,{1},{0}\n"),
        gzip.compress(joined("{} {}\n").encode(), mtime=0),
    ],
)
def test_every_usual_form_gives_the_same_pairs(tmp_path, text):
    table = read_dictionary(written(tmp_path, text), ("eng", "deu"))
    assert table.columns == ["eng", "deu"]
    assert table.rows() == PAIRS


def test_phrases_and_quotes_in_a_muse_file(tmp_path):
    path = written(tmp_path, '"inch\tZoll\nice cream\tEis\n' + joined("{}\t{}\n"))
    assert read_dictionary(path, ("eng", "deu")).rows() == [('"inch', "Zoll"), ("ice cream", "Eis"), *PAIRS]


def test_a_few_quoted_cells_in_a_tsv_file(tmp_path):
    path = written(tmp_path, joined("{}\t{}\n") + '"well, then"\tnun\n')
    assert read_dictionary(path, ("eng", "deu")).row(-1) == ("well, then", "nun")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "empty"),
        ("eng,deu\n", "empty"),
        (joined("{} {}\n") + "ice cream Eis\n", "line 5: expected a word and its translation"),
        (joined("{} {}\n") + "alone\n", "line 5"),
        (joined("{},{}\n") + 'a,"b\nc,d\n', "quote"),
        (joined("7,{},{}\n"), "name the columns eng and deu"),
        ("00001740-n\tdeu:lemma\tDing\n", "wordnet"),
        (joined("{} {}\n").encode("cp1252"), "UTF-8"),
    ],
)
def test_bad_dictionaries_are_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_dictionary(written(tmp_path, text), ("eng", "deu"))


def test_wordnets_are_joined_on_the_synset(tmp_path):
    english = written(
        tmp_path,
        "# Test\teng\tnowhere\tCC0\n00000001-a\teng:lemma\tglad\n00000001-a\teng:lemma\tin_high_spirits\n"
        "00000001-n\teng:lemma\tcat\n00000001-a\teng:def\t0\tfeeling joy\n",
        "eng.tab",
    )
    chinese = written(tmp_path, "00000001-a\tcmn:lemma\t高兴+的\n\n00000002-n\tlemma\t狗\n", "cmn.tab")
    assert read_wordnet(chinese, english, "zho").rows() == [("glad", "高兴"), ("in high spirits", "高兴")]
    with pytest.raises(InputError, match=r"cmn\.tab, line 1: holds cmn lemmas where eng"):
        read_wordnet(english, chinese, "zho")
    with pytest.raises(InputError, match="shares no synset"):
        read_wordnet(written(tmp_path, "00000009-n\tlemma\t狗\n"), english, "zho")
    with pytest.raises(InputError, match="line 1: expected synset"):
        read_wordnet(written(tmp_path, "dog\t狗\n"), english, "zho")
    with pytest.raises(InputError, match="line 1: a lemma holds a tab"):
        read_wordnet(written(tmp_path, "00000001-a\tlemma\t高\t兴\n"), english, "zho")
