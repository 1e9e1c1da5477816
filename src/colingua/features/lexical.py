"""Type-token ratio and word overlap of the task's own text, as in LangRank (Lin et al. 2019)."""

from collections.abc import Iterable, Mapping
from math import nan
from typing import NamedTuple

import pandas as pd

from colingua.features.pairs import both_sides


class Vocabulary(NamedTuple):
    examples: int
    tokens: int
    types: set[str]


def vocabulary_of(lines: Iterable[str]) -> Vocabulary:
    """Counts for a text with one example a line, split on white space."""
    examples = tokens = 0
    types: set[str] = set()
    for words in filter(None, map(str.split, lines)):
        examples += 1
        tokens += len(words)
        types.update(words)
    return Vocabulary(examples, tokens, types)


def lexical_features(pairs: pd.DataFrame, vocabularies: Mapping[str, Vocabulary]) -> pd.DataFrame:
    """Missing for a pair unless both of its languages have a vocabulary."""

    def overlap(source: str, target: str) -> float:
        if source not in vocabularies or target not in vocabularies:
            return nan
        first, second = vocabularies[source].types, vocabularies[target].types
        return len(first & second) / (len(first) + len(second))

    ratios = {language: len(words.types) / words.tokens for language, words in vocabularies.items()}
    columns = both_sides(pairs, "ttr", ratios)
    columns["ttr_distance"] = (1 - columns["source_ttr"] / columns["target_ttr"]) ** 2
    columns["word_overlap"] = list(map(overlap, pairs["source"], pairs["target"], strict=True))
    return columns
