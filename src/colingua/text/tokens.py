"""Word tokens: analysers for Chinese, Japanese and Korean, and rules for the other languages."""

from collections.abc import Callable

import polars as pl

from colingua.text import analyzers
from colingua.text.normalize import clean, convention_of, fold

_WORD = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c]*"
_TOKEN = rf"\d+(?:[.,:]\d+)+|{_WORD}(?:[-']{_WORD})*|\.+|-+|[^\s\u200c]"
_ANALYZERS: dict[str, Callable[[str], str]] = {
    "zho": lambda text: " ".join(analyzers.jieba().cut(text)),
    "jpn": lambda text: analyzers.fugashi("-Owakati").parse(text),
    "kor": lambda text: analyzers.mecab("-Owakati").parse(text),
}
_CLITICS = {
    "eng": (r"(?i)(\p{L})(n't|'(?:s|re|ve|ll|d|m))\b", "$1 $2", r"(?i:'(?:s|re|ve|ll|d|m))\b|"),
    "fra": (r"(?i)\b([cdjlmnst]'|\p{L}*qu')", "$1 ", r"(?i:[cdjlmnst]'|\p{L}*qu')|"),
    "ara": (r"\b([وفبك])(ال\p{L}{2})", "$1 $2", ""),
}


def tokenize(sentences: pl.Series, language: str) -> pl.Series:
    """A list of normalised tokens for each sentence. Punctuation marks are tokens too."""
    texts, convention = clean(sentences.fill_null(""), language), convention_of(language)
    if analyze := _ANALYZERS.get(convention):
        spaced = pl.Series(texts.name, [analyze(text) for text in texts.to_list()], pl.String)
        return fold(spaced, language).str.extract_all(r"\S+")
    pattern, replacement, clitic = _CLITICS.get(convention, ("", "", ""))
    if pattern:
        texts = texts.str.replace_all(pattern, replacement)
    return fold(texts, language).str.extract_all(clitic + _TOKEN)
