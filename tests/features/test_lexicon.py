import math

import numpy as np
import polars as pl
import pytest

from colingua.corpora.dictionaries import read_dictionary
from colingua.corpora.parallel import read_side
from colingua.features.induction import induce_dictionary
from colingua.features.lexicon import build_lexicon, pair_dictionary, reversed_share
from colingua.features.stems import entry_keys, phrase_keys
from colingua.text.tokens import tokenize


def table(language, pairs, other="eng"):
    return pl.DataFrame([pair.split(":") for pair in pairs.split()], schema=[other, language], orient="row")


@pytest.mark.parametrize(
    ("language", "entry", "sentence"),
    [
        ("rus", "книга", "Он доволен книгами."),
        ("tur", "kitap", "Kitaplarımızı okudu."),
        ("pol", "miasto", "Mieszka za miastem."),
        ("ara", "مدرسة", "ذهب إلى المدرسة"),
        ("fin", "kirja", "Luin kirjassa."),
        ("swh", "kitabu", "Kitabuni kuna picha."),
        ("eng", "give up", "She gives up."),
        ("zho", "高興的", "我很高兴。"),
        ("zho", "不知道", "我不知道。"),
        ("jpn", "欲しい", "水が欲しかった。"),
        ("jpn", "勉強する", "毎日勉強しました。"),
        ("kor", "사랑하다", "그를 사랑했습니다."),
        ("kor", "먹다", "밥을 먹었어요."),
    ],
)
def test_a_citation_form_meets_running_text(language, entry, sentence):
    keys = phrase_keys(tokenize(pl.Series([sentence, "1 2"]), language), language)
    assert keys.filter(key=entry_keys(pl.Series([entry]), language)[0])["sentence"].to_list() == [0]


def test_a_phrase_does_not_span_sentences():
    assert set(phrase_keys(pl.Series([["give"], [], ["up"]]), "eng")["key"]) == {"give", "up"}


def test_merging_counts_dictionaries_and_drops_unconfirmed_copies():
    first = table("deu", "the:the hotel:hotel street:strasse street:strasse 7:sieben")
    entries = build_lexicon([first, table("deu", "hotel:Hotel Street:Straße")], "deu").entries
    assert entries.select("english", "word", "written", "support").rows() == [
        ("hotel", "hotel", "Hotel", 2),
        ("street", "strasse", "Straße", 2),
    ]


def test_the_pivot_ranks_translations_by_probability():
    # p(bank | rive) = 1/3 and p(shore | rive) = 2/3, so Ufer has 1/6 + 2/3, and Kasse has 1/6.
    french = build_lexicon([table("fra", "bank:rive shore:rive cat:chat"), table("fra", "shore:rive")], "fra")
    german = build_lexicon([table("deu", "bank:Kasse bank:Ufer shore:Ufer cat:Katze")], "deu")
    english = build_lexicon([], "eng")
    rive, ufer, kasse = (
        entry_keys(pl.Series(["rive"]), "fra"),
        *entry_keys(pl.Series(["Ufer", "Kasse"]), "deu"),
    )
    assert pair_dictionary(german, french, rive)["source"].to_list() == [ufer, kasse]
    assert pair_dictionary(german, french, rive, most=1)["source"].to_list() == [ufer]
    assert pair_dictionary(english, french, rive)["source"].to_list() == ["shore", "bank"]
    assert pair_dictionary(french, english, pl.Series(["shore"])).rows() == [(rive[0], "shore")]
    direct = table("deu", "rive:Rand chat:Katze", other="fra")
    assert pair_dictionary(german, french, rive, direct)["source"].to_list() == ["rand"]


def test_a_reversed_dictionary_in_one_script_is_told_by_the_texts():
    pairs = table("nld", "the:de dog:hond eats:eet bread:brood with:met cheese:kaas in:in")
    texts = {
        "eng": tokenize(pl.Series(["The dog eats bread with cheese in bed."]), "eng"),
        "nld": tokenize(pl.Series(["De hond eet brood met kaas in bed."]), "nld"),
    }
    assert reversed_share(pairs, texts) == 0
    swapped = pairs.select(eng="nld", nld="eng")
    assert reversed_share(swapped, texts) == 1
    assert math.isnan(reversed_share(pairs.head(2), texts))


def test_induction_recovers_a_planted_code_and_finds_little_in_unrelated_text():
    random = np.random.default_rng(0)
    weights = 1 / np.arange(1, 201)
    sentences = [random.choice(200, 8, p=weights / weights.sum()) for _ in range(1500)]
    parallel = pl.DataFrame(
        {
            "eng": [[f"e{n}" for n in numbers] + ["."] for numbers in sentences],
            "deu": [[f"d{n}" for n in random.permutation(numbers)[:7]] + ["."] for numbers in sentences],
        }
    )
    induced = induce_dictionary(parallel)
    correct = sum(english[1:] == german[1:] for english, german in induced.rows())
    assert correct >= 190
    assert correct / induced.height > 0.97
    assert induced.equals(induce_dictionary(parallel.reverse()))
    assert induce_dictionary(parallel.with_columns(pl.col("deu").reverse())).height < 0.25 * correct
    assert induce_dictionary(parallel.clear()).is_empty()


def test_induced_pairs_agree_with_muse(mirror):
    folder = next(mirror.glob("Helsinki-NLP/*/*/datasets/helsinki_nlp/tatoeba/testsets/deu-eng"))
    text = pl.DataFrame({code: read_side(next(folder.glob(f"*.{code}")), code) for code in ("eng", "deu")})
    induced = induce_dictionary(pl.DataFrame({code: tokenize(text[code], code) for code in text.columns}))
    muse = read_dictionary(next(mirror.glob("*/*/*/data/crosslingual/*/en-de.txt")), ("eng", "deu"))
    ours, gold = (build_lexicon([pairs], "deu").entries for pairs in (induced, muse))
    judged = ours.join(gold, on="english_key", how="semi").join(gold, on="key", how="semi")
    assert judged.height > 2000
    assert judged.join(gold, on=["english_key", "key"], how="semi").height / judged.height > 0.8
