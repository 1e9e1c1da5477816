"""A language's dictionaries with English merged into one lexicon, and the dictionary of any pair."""

from collections.abc import Iterable, Mapping
from math import nan
from typing import NamedTuple

import polars as pl

from colingua.features.stems import entry_keys, token_table
from colingua.text.normalize import clean, normalize

PIVOT = "eng"
_MIN_TELLING_WORDS = 10


class Lexicon(NamedTuple):
    """`entries` has `english` and `word` (normalised), their `english_key` and `key` (stemmed), the word
    as `written` in a dictionary, and `support`, the number of dictionaries that list the pair."""

    language: str
    entries: pl.DataFrame


def build_lexicon(dictionaries: Iterable[pl.DataFrame], language: str) -> Lexicon:
    """Merge tables with the columns `eng` and `language`. English itself needs none.

    A word given as its own translation counts only if two dictionaries say so, because MUSE copies
    names and untranslated English words into every language.
    """
    tables = [
        table.select(english=normalize(table[PIVOT], PIVOT), word=normalize(table[language], language))
        .with_columns(written=clean(table[language], language))
        .unique(["english", "word"], keep="first", maintain_order=True)
        for table in dictionaries
    ]
    none = pl.DataFrame(schema=dict.fromkeys(["english", "word", "written"], pl.String))
    folded = pl.col("written") == pl.col("word")  # a spelling that has kept its capitals and marks is better
    entries = (
        pl.concat([none, *tables])
        .group_by("english", "word", maintain_order=True)
        .agg(pl.col("written").sort_by(folded, maintain_order=True).first(), support=pl.len())
        .filter(pl.col("english", "word").str.contains(r"\p{L}").pipe(pl.all_horizontal))
        .filter((pl.col("english") != pl.col("word")) | (pl.col("support") > 1))
    )
    keys = {
        "english_key": entry_keys(entries["english"], PIVOT),
        "key": entry_keys(entries["written"], language),
    }
    return Lexicon(language, entries.with_columns(**keys))


def pair_dictionary(
    source: Lexicon, target: Lexicon, keys: pl.Series, direct: pl.DataFrame | None = None, most: int = 5
) -> pl.DataFrame:
    """The `most` likely `source` keys for each of the `target` keys in `keys`.

    They are the first that the `direct` dictionary lists. Without one they are found through English, and
    ranked by Σ p(English | target) p(source | English), where p is a pair's share of its word's support.
    """
    wanted = pl.col("target").is_in(keys.implode())
    if direct is not None:
        codes = {"source": source.language, "target": target.language}
        pairs = pl.DataFrame({side: entry_keys(direct[code], code) for side, code in codes.items()})
        pairs = pairs.filter(wanted)
    else:
        english = _shares(target, keys, "key").rename({"key": "target"})
        pairs = (
            english.join(_shares(source, english["english_key"], "english_key"), on="english_key")
            .group_by("target", source="key")
            .agg(
                p=(pl.col("p") * pl.col("p_right")).sum().round(9)
            )  # the order of a sum must not break a tie
            .sort("p", "source", descending=[True, False])
        )
    return first_translations(pairs.select("source", "target"), most)


def first_translations(pairs: pl.DataFrame, most: int) -> pl.DataFrame:
    return pairs.unique(maintain_order=True).filter(pl.int_range(pl.len()).over("target") < most)


def _shares(lexicon: Lexicon, keys: pl.Series, given: str) -> pl.DataFrame:
    """The pairs that have one of `keys` in the column `given`, and `p`, their share of that key's support."""
    if lexicon.language == PIVOT:
        return keys.unique().to_frame("key").with_columns(english_key="key", p=1.0)
    pairs = lexicon.entries.filter(pl.col(given).is_in(keys.implode()))
    pairs = pairs.group_by("english_key", "key").agg(p=pl.max("support"))
    return pairs.with_columns(pl.col("p") / pl.sum("p").over(given))


def word_counts(sentences: pl.Series) -> pl.DataFrame:
    """`word` and `count` for the tokens that hold a letter, commonest first."""
    words = token_table(sentences).filter(pl.col("word").str.contains(r"\p{L}"))
    return words.group_by("word").len("count").sort("count", "word", descending=[True, False])


def reversed_share(dictionary: pl.DataFrame, texts: Mapping[str, pl.Series]) -> float:
    """The share of telling words that stand in the other language's column, near 1 in a reversed dictionary.

    `texts` holds tokenized sentences for both columns. A word tells if only one of the two texts has it.
    With too few such words the share is NaN.
    """
    first, second = dictionary.columns
    pairs = dictionary.filter(pl.col(first).str.to_lowercase() != pl.col(second).str.to_lowercase())
    known = {code: word_counts(texts[code])["word"].implode() for code in (first, second)}
    right = wrong = 0
    for own, other in ((first, second), (second, first)):
        words = pairs[own].unique()
        in_own, in_other = (normalize(words, code).is_in(known[code]) for code in (own, other))
        right += int((in_own & ~in_other).sum())
        wrong += int((in_other & ~in_own).sum())
    return wrong / (right + wrong) if right + wrong >= _MIN_TELLING_WORDS else nan
