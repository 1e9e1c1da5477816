import unicodedata

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colingua.text.normalize import normalize


def one(text, language):
    return normalize(pl.Series([text]), language)[0]


@pytest.mark.parametrize(
    ("language", "spellings", "form"),
    [
        ("fra", ["ÉTÉ", "e\u0301te\u0301", "é\u00adté"], "été"),
        ("eng", ["Ｉt’s", "IT´S"], "it's"),
        ("deu", ["Straße", "STRASSE"], "strasse"),
        ("tur", ["İstanbul", "I\u0307STANBUL"], "istanbul"),
        ("tur", ["IŞIK"], "ışık"),
        ("zho", ["頭髮", "头发"], "头发"),
        ("cmn", ["國語"], "国语"),
        ("jpn", ["國語"], "國語"),
        ("jpn", ["ｶﾞｽ", "カ\u3099ス"], "ガス"),
        ("kor", [unicodedata.normalize("NFD", "한국")], "한국"),
        ("ara", ["أَحْمَد", "احمـــد", "\u200fأحمد"], "احمد"),
        ("arb", ["مدرسة", "ﻣﺪﺭﺳﺔ"], "مدرسه"),
        ("pes", ["كتابي", "کتابی"], "کتابی"),
        ("fas", ["می\u200cرود", "ميرود"], "میرود"),
        ("fas", ["۱۲", "١٢"], "12"),
        ("hin", ["\u095bरा", "ज\u093cरा"], "जरा"),
        ("hin", ["हिन्दी", "हिंदी"], "हिंदी"),
        ("tam", ["க\u0bc6\u0bbeடு"], "க\u0bcaடு"),
        ("rus", ["Ёлка", "е\u0301лка"], "елка"),
        ("qqq", ["ÍNDIGO"], "índigo"),
    ],
)
def test_spellings_of_one_word_meet(language, spellings, form):
    assert {one(spelling, language) for spelling in spellings} == {form}


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("aAßẞéÉñǅΣσςЖжﬁＡ①\u0301\u0308 ", max_size=12))
def test_the_general_form_is_nfkc_with_case_folding(text):
    assert one(text, "swa") == unicodedata.normalize("NFKC", text).casefold()


@pytest.mark.parametrize("language", ["eng", "zho"])
def test_missing_and_empty_values_pass_through(language):
    assert normalize(pl.Series([None, ""]), language).to_list() == [None, ""]
    assert normalize(pl.Series([]), language).dtype == pl.String
