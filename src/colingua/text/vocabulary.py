"""A whole corpus as numbers: four bytes a token, and each distinct word once."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import polars as pl

from colingua.text.tokens import space_words, tokenize_spaced

BREAK = 0  # the id of punctuation, of numbers and of the end of a sentence
_WORD = r"^['-]?\p{L}[\p{L}\p{M}'-]*$"
_SENTENCES_AT_ONCE = 20_000
_PIECES_AT_ONCE = 200_000


class EncodedCorpus(NamedTuple):
    words: pl.Series  # by id, and null at BREAK
    blocks: list[np.ndarray]  # ids in the order of the text; each block ends with a BREAK


def encode(corpus: Iterable[pl.Series], language: str) -> EncodedCorpus:
    """The words that `tokenize` finds, faster: each distinct run between spaces is tokenized only once."""
    pieces, blocks = _number_pieces(corpus, language)
    if not blocks:
        return EncodedCorpus(pl.Series([None], dtype=pl.String), [])
    tokens = pl.concat(
        tokenize_spaced(pieces.slice(start, _PIECES_AT_ONCE), language)
        for start in range(0, len(pieces), _PIECES_AT_ONCE)
    )
    lengths = tokens.list.len().cast(pl.Int32).to_numpy()
    ends = np.cumsum(lengths, dtype=np.int32)
    words, ids = _number_words(tokens.filter(lengths > 0).explode())
    for index, block in enumerate(blocks):
        sizes = lengths[block]
        shifts = np.repeat(ends[block] - np.cumsum(sizes), sizes)
        blocks[index] = ids[shifts + np.arange(len(shifts))]
    return EncodedCorpus(words, blocks)


def _number_pieces(corpus: Iterable[pl.Series], language: str) -> tuple[pl.Series, list[np.ndarray]]:
    categories = pl.Categories.random()  # private to this call, and freed with it
    blocks = [
        (space_words(batch.slice(start, _SENTENCES_AT_ONCE), language) + " .")
        .str.split(" ")
        .explode()
        .cast(pl.Categorical(categories))
        for batch in corpus
        for start in range(0, len(batch), _SENTENCES_AT_ONCE)
    ]
    return categories.to_series(), [block.to_physical().to_numpy() for block in blocks]


def _number_words(tokens: pl.Series) -> tuple[pl.Series, np.ndarray]:
    words = tokens.filter(tokens.str.contains(_WORD)).unique(maintain_order=True)
    ids = tokens.cast(pl.Enum(words), strict=False).to_physical().cast(pl.UInt32) + 1
    return pl.concat([words.clear(1), words]), ids.fill_null(BREAK).to_numpy()
