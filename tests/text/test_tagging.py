import polars as pl
import pytest

from colingua.corpora.conllu import Sentence, Token, Word, read_conllu
from colingua.errors import InputError
from colingua.text.tagging.accuracy import measure_accuracy, read_train_and_test
from colingua.text.tagging.alignment import gold_tags
from colingua.text.tagging.backends import default_backend, load_tagger
from colingua.text.tagging.crf import train_crf
from colingua.text.tagging.tagger import TaggedToken, Tagger
from colingua.text.tokens import segment


def sentence(text, tagged):
    pairs = (pair.split("/") for pair in tagged.split())
    return Sentence(
        text, [Token(form, [Word(form, "_", tag, "_", None, "_", 1)], True) for form, tag in pairs]
    )


def show(tagger, text):
    tokens, nothing = tagger.tag(pl.Series([text, ""]))
    assert nothing == []
    return " ".join(f"{token.text}/{'+'.join(token.tags)}" for token in tokens)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "cmn",
            "他們是學生，喜歡這些書。",
            "他们/PRON 是/AUX 学生/NOUN ,/PUNCT 喜欢/VERB 这些/DET 书/NOUN 。/PUNCT",
        ),
        (
            "jpn",
            "彼はこの本で勉強した！",
            "彼/PRON は/ADP この/DET 本/NOUN で/ADP 勉強/VERB し/AUX た/AUX !/PUNCT",
        ),
        ("kor", "나는 책을 공부했다.", "나/PRON 는/ADP 책/NOUN 을/ADP 공부/VERB 했/AUX 다/PART ./PUNCT"),
    ],
)
def test_the_analysers_give_universal_tags(language, text, expected):
    assert show(load_tagger(default_backend(language), language), text) == expected


@pytest.mark.parametrize(
    ("language", "text", "words", "expected"),
    [
        ("eng", "Dr. Li cannot", "Dr./PROPN Li/PROPN can/AUX not/PART", ["PROPN", "", "PROPN", "AUX+PART"]),
        ("ara", "للطالب سيارتها", "لِ/ADP لطالِب/NOUN سيارت/NOUN ها/PRON", ["ADP", "NOUN", "NOUN", "PRON"]),
    ],
)
def test_treebank_words_are_laid_over_our_tokens(language, text, words, expected):
    [tags] = gold_tags([sentence(text, words)], segment(pl.Series([text]), language).to_list(), language)
    assert ["+".join(group) for group in tags] == expected


def test_determiners_that_stand_for_an_entity_are_pronouns():
    words = [("sein", "Poss=Yes", "det:poss"), ("dieser", "_", "nsubj:pass"), ("der", "_", "det")]
    tokens = [
        Token(form, [Word(form, "_", "DET", feats, 0, relation, 1)], True) for form, feats, relation in words
    ]
    assert gold_tags([Sentence("", tokens)], [["sein", "dieser", "der"]], "deu") == [
        [("PRON",), ("PRON",), ("DET",)]
    ]


def test_accuracy_on_a_worked_example():
    guess = [TaggedToken("We", ("PRON",)), TaggedToken("cannot", ("AUX",)), TaggedToken("go", ("PRON",))]
    treebank = [sentence("We cannot go", "We/PRON can/AUX not/PART go/VERB")]
    assert measure_accuracy(Tagger("fixed", "eng", lambda _: [guess]), treebank) == (2 / 4, 2 / 3, 0, 4, 1)


def test_the_crf_learns_contractions_and_tags_unseen_words(treebank_file, tmp_path):
    training, held_out = read_train_and_test([treebank_file])
    train_crf(training, "fra", tmp_path)
    tagger = load_tagger("crf", "fra", tmp_path)
    assert (len(training), len(held_out)) == (48, 12)
    assert measure_accuracy(tagger, held_out).accuracy == 1
    assert show(tagger, "Elle parle du bateau d’Anne.") == (
        "Elle/PRON parle/VERB du/ADP+DET bateau/NOUN d'/ADP Anne/PROPN ./PUNCT"
    )


def test_training_twice_gives_the_same_bytes(treebank_file, tmp_path):
    for name in "ab":
        train_crf(list(read_conllu(treebank_file)), "fra", tmp_path / name)
    first, second = ({file.name: file.read_bytes() for file in (tmp_path / name).iterdir()} for name in "ab")
    assert first == second


def test_a_wrong_or_damaged_model_is_refused(treebank_file, tmp_path):
    with pytest.raises(InputError, match="not a trained tagger"):
        load_tagger("crf", "fra", tmp_path)
    train_crf(list(read_conllu(treebank_file)), "fra", tmp_path)
    with pytest.raises(InputError, match="language is fra, not deu"):
        load_tagger("crf", "deu", tmp_path)
    (tmp_path / "weights.crfsuite").write_bytes(b"lCRF")
    with pytest.raises(InputError, match="sha256"):
        load_tagger("crf", "fra", tmp_path)


def test_bad_requests_are_refused(treebank_file, tmp_path):
    for backend, message in {
        "spacy": "not a tagger back end",
        "jieba": "can't tag fra",
        "crf": "needs a model",
    }.items():
        with pytest.raises(InputError, match=message):
            load_tagger(backend, "fra")
    with pytest.raises(InputError, match="no sentence is left to test on"):
        read_train_and_test([treebank_file], treebank_file)
    with pytest.raises(InputError, match="has no universal tag"):
        train_crf([sentence("Oui", "Oui/_")], "fra", tmp_path)
