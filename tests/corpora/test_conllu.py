import pytest

from colingua.corpora.conllu import read_conllu
from colingua.errors import InputError

TREEBANK = """\
# sent_id = 1
1 Parle parler VERB _ Mood=Imp 0 root _ _
2-3 du _ _ _ _ _ _ _ _
2 de de ADP _ _ 4 case _ _
3 le le DET _ _ 4 det _ _
3.1 parle _ VERB _ _ _ _ 1:conj _
4 chat chat NOUN _ _ 1 obl:arg _ SpaceAfter=No
5 . . PUNCT _ _ 1 punct _ _

#text=Oui#
1 Oui# oui INTJ _ _ _ _ _ _""".replace(" ", "\t")


def read(tmp_path, text):
    (path := tmp_path / "bank.conllu").write_text(text)
    return list(read_conllu(path))


def test_tokens_words_and_text(tmp_path):
    first, second = read(tmp_path, TREEBANK)
    assert (first.text, second.text) == ("Parle du chat.", "Oui#")
    assert [len(token.words) for token in first.tokens] == [1, 2, 1, 1]
    assert [word.form for word in first.words] == ["Parle", "de", "le", "chat", "."]
    assert first.words[3] == ("chat", "chat", "NOUN", "_", 1, "obl:arg", 7)
    assert second.words[0].head is None


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tcase\t", "\t", "line 4: CoNLL-U has 10 tab-separated fields, and this line has 9"),
        ("\n\n", "\n", "line 10: expected word 6, found '1'. Is the blank line"),
        ("NOUN", "NN", "line 7: 'NN' is not a universal tag"),
        ("4\tdet", "9\tdet", "line 5: head 9 in a sentence of 5 words"),
        ("4\tdet", "-1\tdet", "line 5: the head is '-1'"),
        ("2-3", "2-8", "ends inside a multiword token"),
        ("2-3", "2-2", "line 3: the range 2-2"),
        (TREEBANK, "# nothing\n", "holds no sentences"),
    ],
)
def test_malformed_lines_are_named(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, TREEBANK.replace(old, new))
