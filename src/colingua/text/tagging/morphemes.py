"""What the Chinese, Japanese and Korean back ends share."""

import unicodedata
from collections.abc import Callable, Iterable

import polars as pl

from colingua.text.analyzers import in_parts
from colingua.text.normalize import clean
from colingua.text.tagging.tagger import Tag, TaggedToken

Analysis = Callable[[str], Iterable[tuple[str, str]]]  # from a clean sentence to words and universal tags


def tag_with(analyze: Analysis, language: str) -> Tag:
    def tag(sentences: pl.Series) -> list[list[TaggedToken]]:
        return [
            [
                TaggedToken(word, (_by_characters(word) or upos,))
                for part in in_parts(text)
                for word, upos in analyze(part)
                if word.strip()
            ]
            for text in clean(sentences.fill_null(""), language).to_list()
        ]

    return tag


def _by_characters(word: str) -> str | None:
    """The analysers' dictionaries list full-width digits and marks, which cleaning has replaced."""
    if word[0].isdecimal() and word[-1].isdecimal():
        return "NUM"
    if any(map(str.isalnum, word)):
        return None
    return "PUNCT" if unicodedata.category(word[0]).startswith("P") and word not in "%#&@" else "SYM"


def by_member(classes: dict[str, str]) -> dict[str, str]:
    """Turn {"NOUN": "n ng"} into {"n": "NOUN", "ng": "NOUN"}."""
    return {member: upos for upos, members in classes.items() for member in members.split()}
