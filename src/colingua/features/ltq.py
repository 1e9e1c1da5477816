"""Literal translation quality (Sun et al. 2021): how often a target's expressions survive word for word."""

from collections.abc import Mapping
from dataclasses import replace
from math import inf
from statistics import mean, stdev

import polars as pl

from colingua.errors import InputError
from colingua.features.estimate import Estimate
from colingua.features.induction import induce_dictionary
from colingua.features.lexicon import Lexicon, first_translations, pair_dictionary
from colingua.features.means import mean_estimate
from colingua.features.stems import phrase_keys, stem, token_table

MIN_EXPRESSIONS = 20
MIN_SOURCES = 3
_MIN_ABOVE_CHANCE = 0.05  # text shifted by a line gives about 0.02
# In blocks, so that both halves have every domain but seldom share a document.
_HALF = pl.col("sentence") // 50 % 2
_MAX_INDUCED_FROM = 10_000  # sentences; expressions are made of common words, which so many cover


def hit_ratio(
    source: Lexicon,
    target: Lexicon,
    parallel: pl.DataFrame,
    expressions: pl.Series,
    *,
    direct: pl.DataFrame | None = None,
    induce: bool = False,
    translations: int = 5,
    discount_chance: bool = True,
    min_expressions: int = MIN_EXPRESSIONS,
) -> Estimate:
    """Raw LTQ: the mean over the target's expressions of hits / (hits + misses).

    `parallel` has a column of tokenized sentences for each language, and `expressions` holds lists of the
    target's tokens. A word of an expression is a hit where the source sentence holds one of its
    best `translations`. A word that the dictionary lacks is neither a hit nor a miss. With `induce` and
    no `direct` dictionary, translations learned from the text itself come before those found through English.

    Some translations, such as `de` or `の`, stand in most sentences whatever they say. `discount_chance`
    gives (ratio − chance) / (1 − chance), where chance is the ratio expected of a random source sentence.
    """
    if absent := {source.language, target.language} - set(parallel.columns):
        raise InputError(f"The parallel text has no column for {' or '.join(sorted(absent))}.")
    parallel = parallel.select(source.language, target.language).filter(
        pl.all_horizontal(pl.all().list.len() > 0)
    )
    expressions = expressions.unique(maintain_order=True)
    found = _occurrences(expressions, parallel[target.language])
    words = token_table(expressions).rename({"sentence": "expression"})
    words = words.with_columns(target=stem(words["word"], target.language))
    listed = pair_dictionary(source, target, words["target"], direct, translations)
    halves = [listed, listed]
    if induce and direct is None:
        learned = (
            pair_dictionary(source, target, words["target"], table, translations)
            for table in _induce_for_halves(parallel)
        )
        halves = [first_translations(pl.concat([table, listed]), translations) for table in learned]
    dictionary = pl.concat(
        table.with_columns(half=pl.lit(half, pl.UInt32)) for half, table in enumerate(halves)
    )
    keys = phrase_keys(parallel[source.language], source.language)
    matches = (
        keys.join(dictionary, left_on="key", right_on="source").select("sentence", "target", "half").unique()
    )
    ratios = (
        found.with_columns(half=_HALF)
        .join(words, on="expression")
        .join(dictionary, on=["target", "half"], how="semi")
        .join(matches.with_columns(hit=True), on=["sentence", "target", "half"], how="left")
        .join(matches.group_by("target", "half").len("anywhere"), on=["target", "half"], how="left")
        .group_by("expression")
        .agg(hit=pl.count("hit") / pl.len(), chance=pl.sum("anywhere") / pl.len() / parallel.height)
        .sort("expression")
    )
    coverage = {
        "sentences": parallel.height,
        "expressions": len(expressions),
        "expressions_found": found["expression"].n_unique(),
        "expressions_translated": len(ratios),
    }
    if len(ratios) < max(min_expressions, 2):
        reason = (
            f"{coverage['expressions_found']} of {len(expressions)} expressions occur in the parallel text, "
            f"and {len(ratios)} of those have a word in the dictionary; {min_expressions} are needed"
        )
        return Estimate(coverage=coverage, reason=reason)
    hit, chance = ratios["hit"].to_numpy(), ratios["chance"].to_numpy()
    if chance.mean() == 1:
        return Estimate(coverage=coverage, reason="every source sentence holds a translation of every word")
    above_chance = (hit - chance) / (1 - chance.mean())
    if above_chance.mean() < _MIN_ABOVE_CHANCE:
        reason = (
            "hits are no commoner than in unrelated sentences: "
            "the text is misaligned, or the dictionary is wrong"
        )
        return Estimate(coverage=coverage, reason=reason)
    return (
        mean_estimate(above_chance, coverage, limits=(-inf, 1))
        if discount_chance
        else mean_estimate(hit, coverage, limits=(0, 1))
    )


def normalize_over_sources(ratios: Mapping[tuple[str, str], Estimate]) -> dict[tuple[str, str], Estimate]:
    """LTQ for each (source, target): z-scores of the raw ratios among the sources of one target.

    An interval is shifted and scaled with its value, so it takes the mean and deviation as known.
    """
    known: dict[str, list[float]] = {target: [] for _, target in ratios}
    for (_, target), ratio in ratios.items():
        if not ratio.reason:
            known[target].append(ratio.value)
    return {pair: _z_score(ratio, known[pair[1]]) for pair, ratio in ratios.items()}


def _induce_for_halves(parallel: pl.DataFrame) -> list[pl.DataFrame]:
    """For each half of the text, a dictionary from the other: one from the same lines would be circular."""
    numbered = parallel.with_row_index("sentence")
    others = (numbered.filter(_HALF.ne(half)).drop("sentence").head(_MAX_INDUCED_FROM) for half in (0, 1))
    return [induce_dictionary(other, min_share=0.1) for other in others]


def _z_score(ratio: Estimate, peers: list[float]) -> Estimate:
    if ratio.reason:
        return ratio
    if len(peers) < MIN_SOURCES:
        reason = f"a z-score needs {MIN_SOURCES} sources with a hit ratio, and this target has {len(peers)}"
        return Estimate(coverage=ratio.coverage, reason=reason)
    if min(peers) == max(peers):
        return Estimate(coverage=ratio.coverage, reason="all sources of this target have the same hit ratio")
    value, low, high = ((x - mean(peers)) / stdev(peers) for x in (ratio.value, ratio.low, ratio.high))
    return replace(ratio, value=value, low=low, high=high)


def _occurrences(expressions: pl.Series, sentences: pl.Series) -> pl.DataFrame:
    """The distinct `expression` and `sentence` rows where the expression's tokens stand in a row."""

    def padded(tokens: pl.Series) -> pl.Series:
        return " " + tokens.list.join(" ") + " "

    patterns = padded(expressions).to_frame("word").with_row_index("expression")
    matches = padded(sentences).str.extract_many(patterns["word"].implode(), overlapping=True)
    return token_table(matches).join(patterns, on="word").select("expression", "sentence").unique()
