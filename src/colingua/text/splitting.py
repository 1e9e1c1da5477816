"""Sentence splitting, for corpora with a paragraph a line."""

import re
from collections.abc import Iterator

import polars as pl

from colingua.errors import needs_extra
from colingua.text.normalize import convention_of

# sentencex ends a French sentence at an initial, and so at "M." for Monsieur.
_FALSE_ENDS = {"fra": re.compile(r"(?<!\S)(?:[A-ZÉ]\.-?)+\s*$")}


def split_sentences(paragraphs: pl.Series, language: str) -> pl.Series:
    """The sentences of all the paragraphs, in order and as they were written."""
    with needs_extra("text"):
        from langcodes import standardize_tag
        from sentencex import segment
    tag, false_end = standardize_tag(convention_of(language), macro=True), _FALSE_ENDS.get(language)
    pieces = [
        sentence
        for paragraph in paragraphs.drop_nulls().to_list()
        for sentence in _rejoin(segment(tag, paragraph), false_end)
    ]
    sentences = pl.Series(paragraphs.name, pieces, pl.String).str.strip_chars()
    return sentences.filter(sentences != "")


def _rejoin(pieces: list[str], false_end: re.Pattern[str] | None) -> Iterator[str]:
    sentence = ""
    for piece in pieces:
        sentence += piece
        if not (false_end and false_end.search(piece)):
            yield sentence
            sentence = ""
    yield sentence
