"""Sentence splitting, for corpora with a paragraph a line."""

import polars as pl

from colingua.errors import needs_extra
from colingua.text.normalize import convention_of


def split_sentences(paragraphs: pl.Series, language: str) -> pl.Series:
    """The sentences of all the paragraphs, in order and as they were written."""
    with needs_extra("text"):
        from langcodes import standardize_tag
        from sentencex import segment
    tag = standardize_tag(convention_of(language), macro=True)
    pieces = [piece for paragraph in paragraphs.drop_nulls().to_list() for piece in segment(tag, paragraph)]
    sentences = pl.Series(paragraphs.name, pieces, pl.String).str.strip_chars()
    return sentences.filter(sentences != "")
