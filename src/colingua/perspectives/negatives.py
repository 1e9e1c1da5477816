"""Pairs of a sentence and its negative, in which one adjective is its antonym (Tian et al. 2021, 3.1)."""

from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd
import polars as pl

from colingua.corpora.digests import seeded_key
from colingua.perspectives.collocations import MAX_SENTENCES, Bigrams
from colingua.perspectives.community import Sizes, Swapping
from colingua.perspectives.grammar.swap import Grammar

_COLUMNS = ["key", "article", "positive", "negative", "word", "antonym"]
_MIN_CHARACTERS = 10


def make_pairs(
    blocks: Callable[[], Iterable[pl.DataFrame]],
    grammar: Grammar,
    settings: Swapping,
    sizes: Sizes,
    seed: int,
) -> tuple[pd.DataFrame, dict[str, int]]:
    """A fair sample of the pairs, split by article, and how many sentences passed each step.

    `blocks` is read twice. A sentence gives one negative at most, which keeps the classes equal.
    """
    bigrams = Bigrams(grammar.tagger.language)
    for block in blocks():
        bigrams.add(block["text"])
        if bigrams.sentences >= MAX_SENTENCES:
            break
    cues, counts = grammar.cues(), Counter[str]()
    sample = pl.DataFrame(schema=dict.fromkeys(_COLUMNS, pl.String))
    for block in blocks():
        counted = counts["sentences"] < MAX_SENTENCES
        fitting = block.filter(
            pl.col("text").str.len_chars().is_between(_MIN_CHARACTERS, settings.max_characters)
        )
        candidates = _candidates(
            fitting.filter(pl.col("text").str.to_lowercase().str.contains_any(cues)), grammar, seed
        )
        drops = bigrams.drops(candidates["positive"], candidates["negative"], counted=counted)
        # Of a word's antonyms the likeliest is taken, and of a sentence's adjectives one at random.
        passed = (
            candidates.with_columns(drop=np.round(drops, 6))
            .filter(pl.col("drop") <= settings.max_drop)
            .sort("key", "draw", "drop", "negative", "article")
            .unique("key", keep="first", maintain_order=True)
        )
        counts.update(
            sentences=len(block),
            short_enough=len(fitting),
            with_antonym=candidates["key"].n_unique(),
            past_bigrams=len(passed),
        )
        sample = pl.concat([sample, passed.select(_COLUMNS)]).sort("key", "article")
        sample = sample.unique("key", keep="first", maintain_order=True).head(
            sizes.train + sizes.dev + sizes.test
        )
    return _split(_unambiguous(sample).to_pandas(), sizes, seed), dict(counts)


def _candidates(block: pl.DataFrame, grammar: Grammar, seed: int) -> pl.DataFrame:
    rows = [
        (seeded_key(text, seed), article, text, *swap, seeded_key(swap.word + text, seed))
        for (article, text), swaps in zip(block.iter_rows(), grammar.swaps(block["text"]), strict=True)
        for swap in swaps
    ]
    return pl.DataFrame(rows, dict.fromkeys([*_COLUMNS, "draw"], pl.String), orient="row")


def _unambiguous(pairs: pl.DataFrame) -> pl.DataFrame:
    """An encyclopedia may say both things, of two subjects, in the same words."""
    return pairs.filter(
        pl.col("negative").is_unique() & ~pl.col("negative").is_in(pairs["positive"].implode())
    )


def _split(pairs: pd.DataFrame, sizes: Sizes, seed: int) -> pd.DataFrame:
    """Whole articles, in random order, fill the test split, then dev. The rest are for training."""
    scale = len(pairs) / (sizes.train + sizes.dev + sizes.test)
    room = {"test": sizes.test * scale, "dev": sizes.dev * scale}
    split_of = {}
    for article, size in sorted(
        pairs["article"].value_counts().items(), key=lambda one: seeded_key(one[0], seed)
    ):
        split_of[article] = name = next((name for name, left in room.items() if left > 0), "train")
        if name in room:
            room[name] -= size
    return pairs.assign(split=pairs["article"].map(split_of).astype("str"))
