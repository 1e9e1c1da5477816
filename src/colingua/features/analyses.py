"""The values behind the analyses in section 3 of Sun et al. (2021).

A pair table has `source`, `target` and one column per feature. Null and NaN are missing values.
"""

from collections.abc import Mapping, Sequence
from math import nan

import numpy as np
import polars as pl
from scipy import stats

from colingua.errors import InputError
from colingua.features.emotions import CONCEPTS, EmotionSpace
from colingua.features.estimate import CONFIDENCE, Estimate
from colingua.text.tokens import tokenize

MIN_LANGUAGES = 5


def neighbour_network(
    pairs: pl.DataFrame, distance: str, areas: Mapping[str, str], k: int = 2
) -> pl.DataFrame:
    """Undirected edges from each target to its `k` nearest sources: `first`, `second`, `within_area`.

    A tie goes to the code that sorts first. The mean of `within_area` is the paper's share.
    """
    pairs = _known(pairs, distance)
    if unplaced := sorted({*pairs["source"], *pairs["target"]} - set(areas)):
        raise InputError(f"No cultural area is given for {', '.join(unplaced)}.")
    first, second = (pl.col(end).replace_strict(dict(areas)) for end in ("first", "second"))
    return (
        pairs.sort(distance, "source")
        .filter(pl.int_range(pl.len()).over("target") < k)
        .select(first=pl.min_horizontal("source", "target"), second=pl.max_horizontal("source", "target"))
        .unique()
        .sort("first", "second")
        .with_columns(within_area=first == second)
    )


def pair_correlation(pairs: pl.DataFrame, feature: str, other: str) -> Estimate:
    """Pearson's r between two columns, such as a feature and geographic distance.

    Pairs that share a language are not independent, so the interval is a jackknife that leaves out one
    language at a time, on Fisher's scale.
    """
    pairs = _known(pairs, feature, other)
    languages = sorted({*pairs["source"], *pairs["target"]})
    coverage = {"pairs": pairs.height, "languages": len(languages)}
    if len(languages) < MIN_LANGUAGES:
        reason = f"{len(languages)} languages have both values; {MIN_LANGUAGES} are needed"
        return Estimate(coverage=coverage, reason=reason)
    without = (pairs.filter(pl.col("source") != code, pl.col("target") != code) for code in languages)
    r = np.array([_pearson(part[feature], part[other]) for part in (pairs, *without)])
    if np.isnan(r).any():
        return Estimate(coverage=coverage, reason="a column is constant, or varies only with one language")
    z = np.arctanh(np.clip(r, -1 + 1e-12, 1 - 1e-12))
    error = np.sqrt((len(languages) - 1) * z[1:].var())
    margin = stats.t.ppf((1 + CONFIDENCE) / 2, len(languages) - 1) * error
    low, high = np.tanh([z[0] - margin, z[0] + margin]).tolist()
    return Estimate(float(r[0]), low, high, coverage)


def correlation_by_target(pairs: pl.DataFrame, feature: str, other: str) -> dict[str, Estimate]:
    """Pearson's r over the sources of each target, as between LTQ from gold and extracted idioms."""
    known, results = _known(pairs, feature, other), {}
    for target in pairs["target"].unique().sort():
        rows = known.filter(pl.col("target") == target)
        coverage = {"sources": rows.height}
        if rows.height < MIN_LANGUAGES:
            reason = f"{rows.height} sources have both values; {MIN_LANGUAGES} are needed"
            results[target] = Estimate(coverage=coverage, reason=reason)
        elif np.isnan(r := _pearson(rows[feature], rows[other])):
            results[target] = Estimate(coverage=coverage, reason="a column is constant")
        else:
            low, high = stats.pearsonr(rows[feature], rows[other]).confidence_interval(CONFIDENCE)
            results[target] = Estimate(r, float(low), float(high), coverage)
    return results


def idiom_expressions(idioms: Sequence[str], language: str) -> pl.Series:
    """Gold idioms of two or more words as lists of tokens, the form in which LTQ takes expressions."""
    tokens = tokenize(pl.Series(idioms, dtype=pl.String), language)
    words = tokens.list.filter(pl.element().str.contains(r"[\p{L}\p{N}]"))
    return words.filter(words.list.len() > 1).unique(maintain_order=True)


def idiom_overlap(expressions: pl.Series, gold: pl.Series) -> pl.DataFrame:
    """For each length in `words`: the count of `expressions`, those `in_gold` idioms, and their `share`."""
    idioms = "".join(f" {idiom} \n" for idiom in gold.list.join(" "))
    found = pl.Series([f" {text} " in idioms for text in expressions.list.join(" ")], dtype=pl.Boolean)
    return (
        pl.DataFrame({"words": expressions.list.len(), "found": found})
        .group_by("words")
        .agg(expressions=pl.len(), in_gold=pl.sum("found"), share=pl.mean("found"))
        .sort("words")
    )


def emotion_neighbours(space: EmotionSpace, k: int = 2) -> pl.DataFrame:
    """Each concept's `k` nearest concepts in one language: `language, concept, rank, neighbour, cosine`."""
    words, matrix = space.meanings
    vectors = {word: vector for word, vector in zip(words, matrix, strict=True) if word in CONCEPTS}
    rows = []
    for concept, vector in sorted(vectors.items()):
        others = sorted((-float(vector @ near), name) for name, near in vectors.items() if name != concept)
        rows += [
            (space.language, concept, rank, name, -cos) for rank, (cos, name) in enumerate(others[:k], 1)
        ]
    schema = {"language": str, "concept": str, "rank": int, "neighbour": str, "cosine": float}
    return pl.DataFrame(rows, schema=schema, orient="row")


def _known(pairs: pl.DataFrame, *columns: str) -> pl.DataFrame:
    finite = (pl.col(column).cast(pl.Float64).is_finite() for column in columns)
    return pairs.filter(pl.col("source") != pl.col("target"), *finite)


def _pearson(first: pl.Series, second: pl.Series) -> float:
    return float(np.corrcoef(first, second)[0, 1]) if min(first.n_unique(), second.n_unique()) > 1 else nan
