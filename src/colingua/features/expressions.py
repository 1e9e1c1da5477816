"""Multiword expressions: n-grams with a high PMI³ (Daille 1994) in two corpora of different domains."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from colingua.errors import InputError
from colingua.text.ngrams import count_ngrams, count_words
from colingua.text.vocabulary import encode

SIZES = (2, 3)


def extract_expressions(
    first: Iterable[pl.Series],
    second: Iterable[pl.Series],
    language: str,
    *,
    top: int = 500,
    min_count: int = 2,
    depth: int = 100_000,
) -> pl.DataFrame:
    """The best `top` n-grams that are in both corpora's lists, as `words` and `score`.

    An n-gram goes by the worse of its two ranks, so the result is what the lists share when they are cut
    just deep enough to share `top`. Ties go by score, which is the lower of the two, then by spelling.
    """
    if top < 1:
        raise InputError(f"The number of expressions must be at least 1, not {top}.")
    one, other = (
        rank_ngrams(corpus, language, min_count=min_count, depth=depth) for corpus in (first, second)
    )
    return (
        one.join(other, on="text")
        .select(
            "text",
            rank=pl.max_horizontal("rank", "rank_right"),
            score=pl.min_horizontal("score", "score_right"),
        )
        .sort("rank", "score", "text", descending=[False, True, False])
        .head(top)
        .select(words=pl.col("text").str.split(" "), score="score")
    )


def rank_ngrams(
    corpus: Iterable[pl.Series], language: str, *, min_count: int = 2, depth: int = 100_000
) -> pl.DataFrame:
    """One corpus's bigrams and trigrams, each ranked apart down to `depth`: `text`, `count`, `score`, `rank`.

    The score is log2(p(n-gram)³ / ∏ p(word)), with every count divided by the number of words.
    """
    encoded = encode(corpus, language)
    word_counts = count_words(encoded).astype(np.float64)
    lists = []
    for size in SIZES:
        columns = [f"word{place}" for place in range(size)]
        best = pl.DataFrame(schema=dict.fromkeys([*columns, "count"], pl.Int64) | {"ratio": pl.Float64})
        for ids, counts in count_ngrams(encoded, size, word_counts, min_count):
            ratios = counts.astype(np.float64) ** 3 / word_counts[ids].prod(axis=0)
            best = _best(best.vstack(pl.DataFrame([*ids, counts, ratios], best.schema, orient="col")), depth)
        lists.append(
            best.select(
                text=pl.concat_str((pl.lit(encoded.words).gather(pl.col(c)) for c in columns), separator=" "),
                count="count",
                score=(pl.col("ratio") / word_counts.sum() ** (3 - size)).log(2),
                rank=pl.col("ratio").rank("min", descending=True),
            )
        )
    return pl.concat(lists).sort("rank", "text")


def _best(ngrams: pl.DataFrame, depth: int) -> pl.DataFrame:
    """Ties at the cut all stay, so that the order of the corpus decides nothing."""
    if len(ngrams) <= depth:
        return ngrams
    return ngrams.filter(pl.col("ratio") >= np.partition(ngrams["ratio"].to_numpy(), -depth)[-depth])
