"""The best dependency tree for a table of arc scores."""

import numpy as np
from stanza.models.common.chuliu_edmonds import chuliu_edmonds


def best_tree(scores: np.ndarray) -> np.ndarray:
    """Each place's head, in the tree of highest total score in which the root, place 0, has one dependent.

    `scores[dependent, head]` is finite wherever the two differ.
    """
    heads = scores.argmax(1)
    heads[0] = 0
    if np.count_nonzero(heads) == len(heads) - 2 and _reach_root(heads):
        return heads
    # A second arc from the root now costs more than it could gain (Stanojević and Cohen 2021).
    scores = scores.astype(float)
    scores[:, 0] -= 1 + len(scores) * np.ptp(scores[np.isfinite(scores)])
    return chuliu_edmonds(scores)


def _reach_root(heads: np.ndarray) -> bool:
    for _ in range(len(heads).bit_length()):
        heads = heads[heads]
    return not heads.any()
