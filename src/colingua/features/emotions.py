"""One language's word vectors for ESD: its emotion words, and ordinary words to align on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from colingua.corpora.vectors import WordVectors, read_vectors
from colingua.features.alignment import standardize, unit_rows
from colingua.features.lexicon import PIVOT, Lexicon, word_counts
from colingua.features.stems import entry_keys, stem
from colingua.text.normalize import normalize

# Jackson et al. (2019)
CONCEPTS = (
    "anger", "anxiety", "bad", "desire", "envy", "fear", "gloomy", "good", "grief", "happy", "hate", "hope",
    "joy", "like", "love", "merry", "pity", "proud", "regret", "sad", "shame", "surprised", "want", "worry",
)  # fmt: skip


class VectorSource(Protocol):
    space: str  # names a space that languages share; empty for monolingual vectors

    def __call__(self, words: Sequence[str]) -> np.ndarray:
        """One row per word, all zeros for an unknown word."""


@dataclass
class VectorFile:
    """The vectors of a fastText .vec file, matched on the normalised word."""

    path: Path
    language: str
    first: int = 200_000
    encoding: str = "utf-8"
    space: str = ""

    def __call__(self, words: Sequence[str]) -> np.ndarray:
        def key(texts: pl.Series) -> pl.Series:
            return normalize(texts, self.language)

        wanted = key(pl.Series(words, dtype=pl.String)).to_list()
        found = read_vectors(self.path, wanted=wanted, first=self.first, key=key, encoding=self.encoding)
        rows = {word: row for row, word in enumerate(found.words)}
        return np.pad(found.matrix, ((0, 1), (0, 0)))[[rows.get(word, -1) for word in wanted]]


@dataclass(frozen=True, eq=False)
class EmotionSpace:
    """`words` has a row per `word`: its `vector`, the `english` words it translates, their `support`."""

    language: str
    space: str
    words: pl.DataFrame

    @cached_property
    def vectors(self) -> WordVectors:
        matrix = self.words["vector"].to_numpy().astype(np.float32)
        return WordVectors(self.words["word"].to_list(), unit_rows(matrix))

    @cached_property
    def meanings(self) -> WordVectors:
        """For each English word, the mean vector of its translations, weighted by support."""
        links = self.words.select("english", "support").with_row_index().explode("english", "support")
        english = links["english"].unique(maintain_order=True).to_list()
        rows = links["english"].cast(pl.Enum(english)).to_physical().to_numpy()
        weights = csr_array(
            (links["support"].to_numpy().astype(np.float32), (rows, links["index"].to_numpy())),
            shape=(len(english), self.words.height),
        )
        return WordVectors(english, unit_rows(weights @ self.vectors.matrix))


def pivot_words(english_sentences: pl.Series, size: int = 6_000) -> list[str]:
    """The commonest words of tokenized English text. Every language's space is built on the same list."""
    return word_counts(english_sentences)["word"].head(size).to_list()


def build_emotion_space(
    lexicon: Lexicon,
    sentences: pl.Series,
    pivots: Sequence[str],
    vectors: VectorSource,
    translations: int = 5,
) -> EmotionSpace:
    """Vectors for the best `translations` of each concept and each of the English `pivots`.

    The best are those that most dictionaries list, then the commonest in the tokenized `sentences`.
    No form of a concept's name, or of any of its translations, is kept as an ordinary word.
    """
    english = pl.Series("english", [*CONCEPTS, *pivots]).unique(maintain_order=True)
    entries = _english_entries(english) if lexicon.language == PIVOT else lexicon.entries
    is_concept = pl.col("english").is_in(CONCEPTS)
    emotional = pl.col("english_key").is_in(stem(pl.Series(CONCEPTS), PIVOT).implode())
    chosen = (
        entries.filter(
            is_concept | ~(emotional | pl.col("key").is_in(pl.col("key").filter(is_concept).implode()))
        )
        .join(english.to_frame().with_row_index("rank"), on="english")
        .join(word_counts(sentences), on="word", how="left")
        .sort("rank", "support", "count", "word", descending=[False, True, True, False], nulls_last=True)
        .filter(pl.int_range(pl.len()).over("rank") < translations)
        .group_by("word", maintain_order=True)
        .agg(pl.first("written"), "english", "support")
    )
    matrix = vectors(chosen["written"].to_list())
    known = np.abs(matrix).sum(axis=1) > 0
    # In float64, what differs between processors and thread counts is far too small to survive rounding.
    stored = standardize(matrix[known].astype(np.float64)).astype(np.float16)
    words = chosen.drop("written").filter(pl.Series(known))
    words = words.with_columns(vector=pl.Series(stored, dtype=pl.Array(pl.Float16, matrix.shape[1])))
    return EmotionSpace(lexicon.language, vectors.space, words)


def _english_entries(english: pl.Series) -> pl.DataFrame:
    keys = entry_keys(english, PIVOT)
    return english.to_frame().with_columns(
        word=english, written=english, english_key=keys, key=keys, support=1
    )
