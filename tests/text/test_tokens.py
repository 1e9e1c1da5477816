import random

import numpy as np
import polars as pl
import pytest

from colingua.errors import InputError
from colingua.text import vocabulary
from colingua.text.splitting import split_sentences
from colingua.text.tokens import tokenize
from colingua.text.vocabulary import encode

EXAMPLES = [
    ("eng", "I don’t know O'Neil's 3.5 dogs...", "i do n't know o'neil 's 3.5 dogs ..."),
    (
        "fra",
        "Qu'a-t-il dit aujourd'hui de l'arc-en-ciel ?",
        "qu' a -t-il dit aujourd'hui de l' arc-en-ciel ?",
    ),
    ("tur", "İzmir'de\u00a0IŞIK var.", "izmir'de ışık var ."),
    ("hin", "मैं हिन्दी बोलती हूँ।", "मैं हिंदी बोलती हूं ।"),
    ("tam", "நான் பள்ளிக்குச் சென்றேன்.", "நான் பள்ளிக்குச் சென்றேன் ."),
    ("ara", "وبالقلم كتبتُ للطالب عليه", "و ب القلم كتبت ل الطالب علي ه"),
    ("ara", "سيارتها وقت وزير بيت وجه", "سياره ها وقت وزير بيت وجه"),
    ("fas", "کتاب ها را به خانه\u200cاش مي برم", "کتابها را به خانه اش میبرم"),
    ("fas", "دانش زمان", "دانش زمان"),
    ("zho", "我們喜歡學習中文。", "我们 喜欢 学习 中文 。"),
    ("jpn", "私は本を読んだ。", "私 は 本 を 読ん だ 。"),
    ("kor", "나는 책을 읽었다.", "나 는 책 을 읽 었 다 ."),
    ("tha", "ฉัน\u200bกิน ข้าว", "ฉัน กิน ข้าว"),
]


@pytest.mark.parametrize(("language", "sentence", "tokens"), EXAMPLES)
def test_worked_examples(language, sentence, tokens):
    assert tokenize(pl.Series([sentence, "", None]), language).to_list() == [tokens.split(), [], []]
    assert tokenize(pl.Series([]), language).dtype == pl.List(pl.String)


@pytest.mark.parametrize(("language", "sentence", "_"), EXAMPLES)
def test_encoding_finds_the_words_that_tokenizing_does(language, sentence, _):
    choose = random.Random(0).choices
    parts = [*sentence.split(), *sentence, " ", "\t", "\u200c", "\u0301", "7", "-", "'"]
    sentences = pl.Series(["".join(choose(parts, k=8)) for _ in range(200)])
    encoded = encode([sentences[:50], sentences[50:]], language)
    tokens = tokenize(sentences, language).list.concat(pl.Series([["."]])).explode()
    words = [
        token if any(map(str.isalpha, token)) and not any(map(str.isdigit, token)) else None
        for token in tokens
    ]
    assert encoded.words.gather(np.concatenate(encoded.blocks)).to_list() == words


def test_worker_processes_change_nothing(monkeypatch):
    def words():
        encoded = encode([pl.Series([f"나는 {noun} 읽었다."]) for noun in ("책을", "글을", "시를")], "kor")
        return encoded.words.gather(np.concatenate(encoded.blocks)).to_list()

    alone = words()
    monkeypatch.setattr(vocabulary, "_SENTENCES_BEFORE_WORKERS", 1)
    assert words() == alone


def test_a_very_long_line_does_not_crash_mecab():
    assert tokenize(pl.Series(["a" * 200_000]), "jpn").list.join("").str.len_chars()[0] == 200_000


def test_unsegmented_thai_is_refused():
    with pytest.raises(InputError, match="no word segmenter for tha"):
        tokenize(pl.Series(["วันนี้ฉันกินข้าวกับเพื่อนที่โรงเรียนใกล้บ้าน"]), "tha")


@pytest.mark.parametrize(
    ("language", "paragraph"),
    [
        ("ara", "هل أنت هنا؟ |نعم أنا هنا."),
        ("ces", "Přišel např. Petr. |Pak odešel."),
        ("deu", "Am 3. Mai kam Dr. Roth. |Er blieb."),
        ("eng", "Dr. Lee paid $3.50. |Was it enough?"),
        ("fas", "کجا هستی؟ |من اینجا هستم."),
        ("fra", "M. Petit est là. |Il attend."),
        ("hin", "वह घर गया। |मैं यहीं रहा।"),
        ("jpn", "雨が降った。|家にいた。"),
        ("kor", "비가 왔다. |집에 있었다."),
        ("nld", "Daar is dhr. Smit. |Hij wacht."),
        ("pol", "Przyszedł prof. Nowak. |Potem wyszedł."),
        ("rus", "Пришёл проф. Иванов. |Он ждёт."),
        ("spa", "Vino el Sr. Ruiz. |¿Lo viste?"),
        ("tam", "மழை பெய்தது. |நான் வீட்டில் இருந்தேன்."),
        ("tur", "Dr. Kaya geldi. |Sonra gitti."),
        ("cmn", "下雨了。|我在家！"),
        ("swh", "Mvua ilinyesha. |Nilikaa nyumbani."),
    ],
)
def test_sentence_splitting(language, paragraph):
    sentences = split_sentences(pl.Series([paragraph.replace("|", ""), " ", None]), language)
    assert sentences.to_list() == [sentence.strip() for sentence in paragraph.split("|")]
