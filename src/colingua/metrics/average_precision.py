"""Average precision over the whole ranking, with the true top `k` as relevant (Sun et al. 2021)."""

import numpy as np

from colingua.metrics.ties import places, ranks


def average_precision(scores: np.ndarray, predicted: np.ndarray, k: int = 3) -> float:
    relevant = ranks(scores) <= k
    chance, start, size = places(relevant, predicted)
    place = np.arange(len(scores))
    before_tie = (chance.cumsum() - chance)[start]
    # Given that this place is relevant, the tie's other relevant candidates fall evenly on its other places.
    within_tie = (place - start) * (chance * size - 1) / np.maximum(size - 1, 1)
    return float(chance @ ((before_tie + within_tie + 1) / (place + 1)) / relevant.sum())
