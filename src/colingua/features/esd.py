"""Emotion semantics distance (Sun et al. 2021): how far apart two languages put the same emotions."""

from math import nan
from typing import NamedTuple
from zlib import crc32

import numpy as np
import polars as pl

from colingua.corpora.vectors import WordVectors
from colingua.errors import InputError
from colingua.features.alignment import align
from colingua.features.emotions import CONCEPTS, EmotionSpace
from colingua.features.estimate import Estimate
from colingua.features.lexicon import PIVOT
from colingua.features.means import mean_estimate
from colingua.features.stems import stem
from colingua.text.normalize import normalize

MIN_CONCEPTS = 16
MIN_SEEDS = 200
MIN_PRECISION = 0.1
_FOLDS = 10  # one for testing and one for validation
_MIN_HELD_OUT, _MAX_HELD_OUT = 10, 1_000


class EmotionDistance(NamedTuple):
    estimate: Estimate
    precision: float = nan  # at 1, among the held-out pairs
    baseline: float = nan  # the mean cosine distance of those pairs, which are ordinary words


def emotion_distance(
    source: EmotionSpace,
    target: EmotionSpace,
    *,
    direct: pl.DataFrame | None = None,
    refinements: int = 5,
    min_concepts: int = MIN_CONCEPTS,
    min_seeds: int = MIN_SEEDS,
    min_precision: float = MIN_PRECISION,
) -> EmotionDistance:
    """The mean cosine distance between the concepts after alignment. It is the same in both directions.

    Seeds come from the `direct` dictionary, or else are the English words that both languages translate.
    """
    first, second = sorted((source, target), key=lambda space: space.language)
    sizes = [space.vectors.matrix.shape[1] for space in (first, second)]
    if sizes[0] != sizes[1]:
        raise InputError(
            f"The vectors of {first.language} have {sizes[0]} dimensions, and those of {second.language} "
            f"have {sizes[1]}. Use one kind of vectors for all languages."
        )
    concepts = sorted(set(CONCEPTS).intersection(first.meanings.words, second.meanings.words))
    seeds = _pivot_seeds(first, second) if direct is None else _direct_seeds(first, second, direct)
    seeds = _split(seeds)
    test, validation = (seeds["fold"].to_numpy() == fold for fold in (0, 1))
    fitted = int((~test & ~validation).sum())
    coverage = {"concepts_found": len(concepts), "seed_pairs": fitted, "held_out_pairs": int(test.sum())}
    shared_space = bool(first.space) and first.space == second.space
    needed = min_seeds if shared_space else max(min_seeds, sizes[0])  # fewer leave the rotation undecided

    def missing(reason: str) -> Estimate:
        return Estimate(coverage=coverage, reason=reason)

    if len(concepts) < max(min_concepts, 2):
        found = f"{len(concepts)} of {len(CONCEPTS)} emotion concepts have a vector in both languages"
        return EmotionDistance(missing(f"{found}; {max(min_concepts, 2)} are needed"))
    if fitted < needed or min(test.sum(), validation.sum()) < _MIN_HELD_OUT:
        wanted = f"{needed} are needed, and {2 * _MIN_HELD_OUT} more to hold out"
        return EmotionDistance(missing(f"{fitted} seed pairs have vectors; {wanted}"))
    x, y = (
        _rows(space.meanings if direct is None else space.vectors, seeds[side].to_list())
        for space, side in ((first, "first"), (second, "second"))
    )
    rotation, precision, _ = align(
        x, y, validation=validation, test=test, refinements=refinements, shared_space=shared_space
    )
    baseline = float(_distances(x[test] @ rotation, y[test]).mean())
    least = max(min_precision, 4 / test.sum())  # among few candidates, chance alone scores a tenth
    if precision < least:
        reason = f"the alignment failed: its held-out precision is {precision:.2f}, and {least:.2f} is needed"
        return EmotionDistance(missing(reason), precision, baseline)
    distances = _distances(_rows(first.meanings, concepts) @ rotation, _rows(second.meanings, concepts))
    return EmotionDistance(mean_estimate(distances, coverage, limits=(0, 2)), precision, baseline)


def _pivot_seeds(first: EmotionSpace, second: EmotionSpace) -> pl.DataFrame:
    shared = set(second.meanings.words) - set(CONCEPTS)
    words = pl.Series([word for word in first.meanings.words if word in shared], dtype=pl.String)
    return pl.DataFrame({"first": words, "second": words, "stem": stem(words, PIVOT)})


def _direct_seeds(first: EmotionSpace, second: EmotionSpace, direct: pl.DataFrame) -> pl.DataFrame:
    spaces = {"first": first, "second": second}
    seeds = pl.DataFrame({side: normalize(direct[s.language], s.language) for side, s in spaces.items()})
    for side, space in reversed(spaces.items()):
        ordinary = space.words.filter(~pl.col("english").list.eval(pl.element().is_in(CONCEPTS)).list.any())
        seeds = ordinary.select(pl.col("word").alias(side)).join(seeds, on=side, maintain_order="left_right")
    seeds = seeds.unique(maintain_order=True)
    return seeds.with_columns(stem=stem(seeds["first"], first.language))


def _split(seeds: pl.DataFrame) -> pl.DataFrame:
    """Folds go by stem, or `houses` would be tested on a map that was fitted to `house`."""
    folds = pl.Series([crc32(text.encode()) % _FOLDS for text in seeds["stem"]], dtype=pl.Int32)
    fitted = pl.col("fold") > 1
    distinct = pl.col("stem").is_first_distinct() & pl.col("second").is_first_distinct()
    seeds = seeds.with_columns(fold=folds).filter(fitted | distinct)
    return seeds.filter(fitted | (pl.int_range(pl.len()).over("fold") < _MAX_HELD_OUT))


def _rows(vectors: WordVectors, words: list[str]) -> np.ndarray:
    rows = {word: row for row, word in enumerate(vectors.words)}
    return vectors.matrix[[rows[word] for word in words]]


def _distances(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return 1 - (first * second).sum(axis=1)
