"""A dictionary induced from parallel text by competitive linking (Melamed 2000)."""

import polars as pl

from colingua.errors import InputError
from colingua.features.stems import token_table

MAX_SENTENCES = 200_000
_MAX_WORDS = 80  # pairs of words grow with the square of a sentence's length
_BLOCK = 5_000
_ROUNDS = 3


def induce_dictionary(
    parallel: pl.DataFrame, *, min_links: int = 2, min_share: float = 0.3, min_dice: float = 0.1
) -> pl.DataFrame:
    """Word pairs from two columns of tokenized sentences, under the same column names.

    In each sentence, two words are linked if each is the other's best match by Dice coefficient, and then
    drop out. A pair is kept if it has `min_links` links, in `min_share` of its rarer word's sentences.
    """
    if parallel.width != 2:
        raise InputError(f"A dictionary is induced from two languages, not {', '.join(parallel.columns)}.")
    parallel = parallel.filter(pl.all_horizontal(pl.all().list.len() <= _MAX_WORDS))
    parallel = parallel.unique(maintain_order=True).head(MAX_SENTENCES)
    (first, first_words), (second, second_words) = (
        _numbered(column, side, min_links) for column, side in zip(parallel, "ab", strict=True)
    )

    def meetings(start: int) -> pl.DataFrame:
        return first.filter(pl.col("sentence").is_between(start, start + _BLOCK - 1)).join(
            second, on="sentence"
        )

    starts = range(0, max(parallel.height, 1), _BLOCK)
    scores = (
        pl.concat(meetings(start).group_by("a", "b").len() for start in starts)
        .group_by("a", "b")
        .agg(pl.sum("len"))
        .filter(pl.col("len") >= min_links)
        .join(first_words, on="a")
        .join(second_words, on="b")
        .with_columns(dice=2 * pl.col("len") / (pl.col("a_count") + pl.col("b_count")))
        .filter(pl.col("dice") >= min_dice)
    )
    dice = scores.select("a", "b", "dice")
    links = pl.concat(_link(meetings(start).join(dice, on=["a", "b"])) for start in starts)
    needed = pl.max_horizontal(min_links, min_share * pl.min_horizontal("a_count", "b_count"))
    return (
        links.group_by("a", "b")
        .len("links")
        .join(scores, on=["a", "b"])
        .filter(pl.col("links") >= needed)
        .sort("links", "a_word", "b_word", descending=[True, False, False])
        .select(pl.col("a_word").alias(parallel.columns[0]), pl.col("b_word").alias(parallel.columns[1]))
    )


def _numbered(sentences: pl.Series, side: str, min_count: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each sentence's distinct words as numbers, and each number's word and count of sentences."""
    tokens = token_table(sentences).filter(pl.col("word").str.contains(r"\p{L}")).unique()
    words = tokens.group_by("word").len().filter(pl.col("len") >= min_count).with_row_index(side)
    return (
        tokens.join(words, on="word").select("sentence", side),
        words.rename({"word": f"{side}_word", "len": f"{side}_count"}),
    )


def _link(candidates: pl.DataFrame) -> pl.DataFrame:
    rounds = []
    for _ in range(_ROUNDS):
        winners = candidates.filter(pl.col("dice") == pl.max("dice").over("sentence", side) for side in "ab")
        for side in "ab":
            candidates = candidates.join(winners, on=["sentence", side], how="anti")
        # A tie, as between the words of a name that always occur together, decides nothing.
        rounds.append(winners.filter(pl.len().over("sentence", side) == 1 for side in "ab"))
    return pl.concat(rounds)
