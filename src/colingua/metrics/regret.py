"""Regret: the task score lost by taking the top pick instead of the best source."""

import numpy as np

from colingua.metrics.ties import places


def regret(scores: np.ndarray, predicted: np.ndarray) -> float:
    return float(places(scores.max() - scores, predicted).mean[0])
