"""Word tokens: analysers for Chinese, Japanese and Korean, and rules for the other languages."""

from collections.abc import Callable

import polars as pl

from colingua.errors import InputError
from colingua.text import analyzers
from colingua.text.clitics import SPLITTERS
from colingua.text.normalize import ZWNJ, clean, convention_of, fold

_PART = rf"[\p{{L}}\p{{N}}][\p{{L}}\p{{M}}\p{{N}}{ZWNJ}]*"
_NUMBER = r"\d+(?:[.,:]\d+)+"
_OTHER = rf"[!?]+|\.+|-+|=+|\*+|_+|`+|'+|[^\s{ZWNJ}]"
_HYPHENS_SPLIT = {"ces", "deu", "eng", "hin", "pol"}  # as in most of their UD treebanks
_UNSPACED = {"khm", "lao", "mya", "tha"}
_TOO_LONG_FOR_A_WORD = r"[\p{L}\p{M}]{30}"

_ANALYZERS: dict[str, Callable[[str], str]] = {
    "jpn": lambda text: analyzers.fugashi("-Owakati").parse(text),
    "kor": lambda text: analyzers.mecab("-Owakati").parse(text),
    "zho": lambda text: " ".join(analyzers.jieba().cut(text)),
}
# Persian affixes that are often typed with a space in place of the zero-width non-joiner.
_PERSIAN_PREFIX = r"(^|[^\p{L}\u200c])(ن?می)\u200c? +(\p{Arabic})"
_PERSIAN_SUFFIX = r"(\p{Arabic})\u200c? +(ها|های|هایی|ترین)($|[^\p{L}])"


def tokenize(sentences: pl.Series, language: str) -> pl.Series:
    """A list of normalised tokens for each sentence. Punctuation marks are tokens too."""
    return tokenize_spaced(space_words(sentences, language), language)


def segment(sentences: pl.Series, language: str) -> pl.Series:
    """As `tokenize`, but the tokens are only cleaned, so that they keep their case."""
    return _cut(space_words(sentences, language), language).str.extract_all(r"\S+")


def space_words(sentences: pl.Series, language: str) -> pl.Series:
    """The part of tokenizing that needs whole sentences. After it, no token spans a space."""
    sentences, convention = sentences.cast(pl.String).fill_null(""), convention_of(language)
    if analyze := _ANALYZERS.get(convention):
        spaced = [
            " ".join(map(analyze, analyzers.in_parts(text))) for text in clean(sentences, language).to_list()
        ]
        return pl.Series(sentences.name, spaced, pl.String)
    if convention == "fas":
        texts = clean(sentences, language).str.replace_all(_PERSIAN_PREFIX, f"$1${{2}}{ZWNJ}$3")
        return texts.str.replace_all(_PERSIAN_SUFFIX, f"${{1}}{ZWNJ}$2$3")
    if convention in _UNSPACED and 5 * sentences.str.contains(_TOO_LONG_FOR_A_WORD).sum() > len(sentences):
        raise InputError(f"There is no word segmenter for {language}. Put spaces between the words first.")
    return sentences


def tokenize_spaced(texts: pl.Series, language: str) -> pl.Series:
    """The rest of tokenizing, for the output of `space_words` or any space-delimited piece of it."""
    return fold(_cut(texts, language), language).str.extract_all(r"\S+")


def has_analyzer(language: str) -> bool:
    return convention_of(language) in _ANALYZERS


def _cut(texts: pl.Series, language: str) -> pl.Series:
    """Clean text with white space between all tokens."""
    convention = convention_of(language)
    if has_analyzer(language):
        return texts
    joiners = "'" if convention in _HYPHENS_SPLIT else "'-"
    tokens = clean(texts, language).str.extract_all(f"{_NUMBER}|{_PART}(?:[{joiners}]{_PART})*|{_OTHER}")
    if splitter := SPLITTERS.get(convention):
        every = tokens.explode().drop_nulls()
        candidates = every.filter(every.str.contains(splitter.candidates)).unique()
        split = pl.Series([splitter.split(token) for token in candidates.to_list()], dtype=pl.String)
        tokens = tokens.list.eval(pl.element().replace(candidates, split))
    return tokens.list.join(" ")
