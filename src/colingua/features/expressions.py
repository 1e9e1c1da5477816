"""Multiword expressions by PMI³."""

from collections.abc import Iterable

import polars as pl

from colingua.text.tokens import tokenize


def extract_expressions(
    first: Iterable[pl.Series],
    second: Iterable[pl.Series],
    language: str,
    *,
    top: int = 500,
    min_count: int = 2,
) -> pl.DataFrame:
    """The `top` bigrams and trigrams that rank high in both corpora, as `words` and `score`."""
    a, b = (_scores(corpus, language, min_count) for corpus in (first, second))
    both = a.join(b, on="text").sort(pl.max_horizontal("rank", "rank_right"), "text").head(top)
    return both.select(words=pl.col("text").str.split(" "), score=pl.min_horizontal("score", "score_right"))


def _scores(corpus: Iterable[pl.Series], language: str, min_count: int) -> pl.DataFrame:
    word = pl.col("w")
    tokens = pl.concat([tokenize(batch + " .", language) for batch in corpus]).explode().to_frame("w")
    tokens = tokens.select(pl.when(word.str.contains(r"^'?\p{L}[\p{L}\p{M}'-]*$")).then(word))
    tokens = tokens.with_columns(p=(pl.len().over("w") / word.count()).log(2))
    total = tokens["w"].count()
    return pl.concat(
        tokens.select(
            text=pl.concat_str([word.shift(-i) for i in range(n)], separator=" "),
            p=pl.sum_horizontal(pl.col("p").shift(-i) for i in range(n)),
        )
        .drop_nulls()
        .group_by("text")
        .agg(pl.len(), pl.col("p").first())
        .filter(pl.col("len") >= min_count)
        .select("text", score=3 * (pl.col("len") / total).log(2) - pl.col("p"))
        .with_columns(rank=pl.col("score").rank("min", descending=True))
        for n in (2, 3)
    )
