"""The labelled attachment score of the CoNLL 2018 shared task (Zeman et al. 2018), on gold words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np


class Tree(NamedTuple):
    heads: Sequence[int]  # of each syntactic word, counted from 1; the root has 0
    relations: Sequence[str]


def universal(relation: str) -> str:
    """Without its language-specific subtype."""
    return relation.partition(":")[0]


def attachment_counts(gold: Iterable[Tree], predicted: Iterable[Tree]) -> np.ndarray:
    """For each sentence: the words with the right head and relation, and all words, punctuation included."""

    def arcs(tree: Tree) -> list[tuple[int, str]]:
        return list(zip(tree.heads, map(universal, tree.relations), strict=True))

    return np.array(
        [
            (sum(a == b for a, b in zip(arcs(right), arcs(found), strict=True)), len(right.heads))
            for right, found in zip(gold, predicted, strict=True)
        ]
    )


def las(totals: np.ndarray) -> np.ndarray:
    """On 0–100, from sums of `attachment_counts`."""
    return 100 * totals[..., 0] / totals[..., 1]
