"""One spelling for what is one word, so that counts and look-ups don't split over variants."""

from functools import cache
from typing import Any

import polars as pl

from colingua.errors import needs_extra
from colingua.languages.codes import all_codes, macrolanguage_of

ZWNJ = "\u200c"
SUFFIX_MARK = "\u0640"  # a tatweel, which Arabic grammars put before a suffix that stands alone

_PUNCTUATION = {"’": "'", "‐": "-", "\u200b": " "}
_ARABIC_MARKS = dict.fromkeys(map(chr, [0x640, 0x670, *range(0x64B, 0x660)]), "")  # tatweel and vowel signs
_ARABIC_DIGITS = {chr(zero + digit): str(digit) for zero in (0x660, 0x6F0) for digit in range(10)}
_STRESS_MARKS = {"\u0301": "", "\u0300": "", "ѐ": "е", "ѝ": "и"}

# Variants that carry no information.
_VARIANTS = {
    "ara": _ARABIC_MARKS | _ARABIC_DIGITS | {"ٱ": "ا", "ک": "ك", "ی": "ي", "ھ": "ه"},
    "fas": _ARABIC_MARKS | _ARABIC_DIGITS | {"ٱ": "ا", "ك": "ک", "ي": "ی", "ى": "ی", "ۀ": "ه", "ة": "ه"},
    "ron": {"ş": "ș", "ţ": "ț", "Ş": "Ș", "Ţ": "Ț"},
    "rus": _STRESS_MARKS,
}
# Distinctions that help a tagger, but that writers and dictionaries don't keep consistently.
_DOTTED_I = {"I": "ı", "İ": "i"}
_HINDI_NASALS = {
    f"{nasal}्{stop}": f"ं{stop}"
    for nasal, stops in {"ङ": "कखगघ", "ञ": "चछजझ", "ण": "टठडढ", "न": "तथदध", "म": "पफबभ"}.items()
    for stop in stops
}
_MERGERS = {
    "ara": {"أ": "ا", "إ": "ا", "آ": "ا", "ى": "ي", "ة": "ه"},
    "aze": _DOTTED_I,
    "fas": {"أ": "ا", "إ": "ا", "ؤ": "و"},
    "hin": {"\u093c": "", "ँ": "ं", "ऩ": "न", "ऱ": "र", "ऴ": "ळ"} | _HINDI_NASALS,
    "rus": {"ё": "е", "Ё": "Е"},
    "tur": _DOTTED_I,
}
# Where Unicode case folding goes beyond lower case, and the marks that only tokenizers need.
_CASE_FOLDING = {"ß": "ss", "ς": "σ", "i\u0307": "i", ZWNJ: "", SUFFIX_MARK: ""}


def normalize(texts: pl.Series, language: str) -> pl.Series:
    """The matching form of each text, for counting and for dictionary look-up."""
    return fold(clean(texts, language), language)


def clean(texts: pl.Series, language: str) -> pl.Series:
    """The first half of `normalize`, which keeps all that a tokenizer or tagger can use, such as case."""
    language = convention_of(language)
    texts = (
        texts.cast(pl.String)
        .str.replace_all(r"[\p{Default_Ignorable_Code_Point}\p{Cc}--[\s\u200b\u200c]]", "")
        .str.replace_all("´", "'", literal=True)  # NFKC would make it a space and an accent
        .str.normalize("NFKC")
        .str.replace_many(_PUNCTUATION | _VARIANTS.get(language, {}))
    )
    if language == "zho":
        convert = _simplifier().convert
        return pl.Series(texts.name, [text and convert(text) for text in texts.to_list()], pl.String)
    return texts


def fold(texts: pl.Series, language: str) -> pl.Series:
    """The second half of `normalize`, for texts that are already clean."""
    if mergers := _MERGERS.get(convention_of(language)):
        texts = texts.str.replace_many(mergers)
    return texts.str.to_lowercase().str.replace_many(_CASE_FOLDING)


@cache
def convention_of(language: str) -> str:
    """The language whose spelling rules apply: Arabic, Persian and Chinese for their varieties."""
    macrolanguage = macrolanguage_of(language) if language in all_codes() else None
    return macrolanguage if macrolanguage in {"ara", "aze", "fas", "zho"} else language


@cache
def _simplifier() -> Any:
    with needs_extra("text"):
        from opencc import OpenCC
    return OpenCC("t2s")
