"""NDCG at `k` (Järvelin and Kekäläinen 2002). The gain is the number of candidates minus the true rank."""

import numpy as np

from colingua.metrics.ties import places, ranks


def ndcg(scores: np.ndarray, predicted: np.ndarray, k: int = 3) -> float:
    gains = len(scores) - ranks(scores)
    discounts = 1 / np.log2(np.arange(len(scores))[:k] + 2)
    return float(places(gains, predicted).mean[:k] @ discounts / (np.sort(gains)[::-1][:k] @ discounts))
