"""Word vectors in fastText's text format, read as a stream."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from colingua.corpora.lines import read_lines
from colingua.errors import InputError

_BATCH = 2_000


class WordVectors(NamedTuple):
    words: list[str]
    matrix: np.ndarray  # float32, one row per word


def read_vectors(
    path: Path,
    *,
    wanted: Collection[str] | None = None,
    first: int = 200_000,
    key: Callable[[pl.Series], pl.Series] = lambda words: words,
    encoding: str = "utf-8",
) -> WordVectors:
    """The vectors of the `wanted` words, or of all, among the `first` words of a .vec file.

    Words are matched and returned in the form that `key` gives them. Of several with one form the
    earliest is kept, which in fastText's files is the most frequent.
    """
    missing = None if wanted is None else set(wanted)
    entries = islice(_entries(path, encoding), first)
    found: dict[str, np.ndarray] = {}
    size = None
    while batch := list(islice(entries, _BATCH)):
        if size is None:
            size = len(batch[0][2].split())
            if not any(character.isalpha() for _, word, _ in batch for character in word):
                raise InputError(f"{path}: holds no words. Each line must start with its word.")
        for word, (line, _, numbers) in zip(
            key(pl.Series([entry[1] for entry in batch])), batch, strict=True
        ):
            if word not in found and (missing is None or word in missing):
                found[word] = _parse(numbers, size, f"{path}, line {line}")
        if missing is not None and len(found) == len(missing):
            break
    if size is None:
        raise InputError(f"{path}: holds no vectors.")
    return WordVectors(list(found), np.array(list(found.values()), np.float32).reshape(len(found), size))


def _entries(path: Path, encoding: str) -> Iterator[tuple[int, str, str]]:
    """Line number, word and unparsed numbers. A word may hold a no-break space."""
    lines = ((number, line) for number, line in enumerate(read_lines(path, encoding), 1) if line.strip())
    for index, (number, line) in enumerate(lines):
        word, _, numbers = line.replace("\t", " ").lstrip(" ").partition(" ")
        if index == 0 and word.isdigit() and numbers.strip().isdigit():
            continue
        if not numbers.strip():
            raise InputError(f"{path}, line {number}: expected a word and its numbers, separated by spaces.")
        yield number, word, numbers


def _parse(numbers: str, size: int, place: str) -> np.ndarray:
    try:
        vector = np.array(numbers.split(), np.float32)
    except ValueError as error:
        raise InputError(f"{place}: expected a word and then only numbers ({error}).") from error
    if len(vector) != size:
        raise InputError(f"{place}: {len(vector)} numbers, but the first word has {size}.")
    if not np.isfinite(vector).all():
        raise InputError(f"{place}: the vector holds a number that is not finite.")
    return vector
