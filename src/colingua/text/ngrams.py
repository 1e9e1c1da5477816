"""Exact n-gram counts, by packing each n-gram into one integer and sorting."""

from collections.abc import Iterator

import numpy as np

from colingua.text.vocabulary import BREAK, EncodedCorpus

_KEY_RANGE = 2**63 - 1
_KEYS_AT_ONCE = 4_000_000


def count_words(corpus: EncodedCorpus) -> np.ndarray:
    """How often each id occurs, with 0 for BREAK."""
    counts = np.zeros(len(corpus.words), dtype=np.int64)
    for block in corpus.blocks:
        np.add.at(counts, block, 1)
    counts[BREAK] = 0
    return counts


def count_ngrams(
    corpus: EncodedCorpus, size: int, word_counts: np.ndarray, min_count: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The n-grams that occur `min_count` times, in parts: ids with one row per place, and their counts."""
    # An n-gram is no commoner than its rarest word, so rare words can go without changing any count.
    kept = np.concatenate([[BREAK], np.flatnonzero(word_counts >= max(min_count, 1))])
    base = len(kept)
    digits = np.zeros(len(word_counts), dtype=np.int32)
    digits[kept] = np.arange(base)
    # Past two million words, three don't fit into one key: take a range of first words at a time.
    span = min(_KEY_RANGE // base ** (size - 1), base)
    room = np.empty(int(word_counts.sum()), dtype=np.int64)
    for low in range(0, base, span):
        filled = 0
        for block in corpus.blocks:
            keys = _pack(digits[block], size, base, range(low, low + span))
            room[filled : filled + len(keys)] = keys
            filled += len(keys)
        room[:filled].sort()
        for keys, counts in _runs(room[:filled], min_count):
            places = np.array(np.unravel_index(keys, (span, *[base] * (size - 1))))
            places[0] += low
            yield kept[places], counts


def _pack(digits: np.ndarray, size: int, base: int, first_words: range) -> np.ndarray:
    starts = max(len(digits) - size + 1, 0)
    first, *rest = (digits[place : place + starts] for place in range(size))
    wanted = (first >= max(first_words.start, 1)) & (first < first_words.stop)
    keys = first.astype(np.int64) - first_words.start
    for place in rest:
        wanted &= place != BREAK
        keys = keys * base + place
    return keys[wanted]


def _runs(keys: np.ndarray, min_count: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The distinct values of a sorted array and their counts, in parts that never cut a run."""
    while len(keys):
        end = np.searchsorted(keys, keys[:_KEYS_AT_ONCE][-1], side="right")
        part, keys = keys[:end], keys[end:]
        edges = np.flatnonzero(np.concatenate([[True], part[1:] != part[:-1], [True]]))
        counts = np.diff(edges)
        yield part[edges[:-1][counts >= min_count]], counts[counts >= min_count]
