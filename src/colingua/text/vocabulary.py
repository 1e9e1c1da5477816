"""A whole corpus as numbers: four bytes a token, and each distinct word once."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from joblib import Parallel, cpu_count, delayed

from colingua.text.tokens import has_analyzer, space_words, tokenize_spaced

MAX_WORKERS = 4
BREAK = 0  # the id of punctuation, of numbers and of the end of a sentence
_WORD = r"^['-]?\p{L}[\p{L}\p{M}'-]*$"
_SENTENCES_AT_ONCE = 20_000
_SENTENCES_BEFORE_WORKERS = 50_000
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
    piece_type = pl.Categorical(categories)
    blocks = [(texts + " .").str.split(" ").explode().cast(piece_type) for texts in _spaced(corpus, language)]
    return categories.to_series(), [block.to_physical().to_numpy() for block in blocks]


def _spaced(corpus: Iterable[pl.Series], language: str) -> Iterator[pl.Series]:
    """The analysers are slow and use one core, so a corpus that proves long goes to worker processes."""
    batches = (
        batch.slice(start, _SENTENCES_AT_ONCE)
        for batch in corpus
        for start in range(0, len(batch), _SENTENCES_AT_ONCE)
    )
    done = 0
    for batch in batches:
        yield space_words(batch, language)
        done += len(batch)
        if done >= _SENTENCES_BEFORE_WORKERS and has_analyzer(language):
            workers = Parallel(min(cpu_count(), MAX_WORKERS), return_as="generator", batch_size=1)
            yield from workers(delayed(space_words)(rest, language) for rest in batches)


def _number_words(tokens: pl.Series) -> tuple[pl.Series, np.ndarray]:
    words = tokens.filter(tokens.str.contains(_WORD)).unique(maintain_order=True)
    ids = tokens.cast(pl.Enum(words), strict=False).to_physical().cast(pl.UInt32) + 1
    return pl.concat([words.clear(1), words]), ids.fill_null(BREAK).to_numpy()
