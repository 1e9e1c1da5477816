"""Macro F1: the mean over classes of the harmonic mean of precision and recall."""

import numpy as np


def class_counts(gold: np.ndarray, predicted: np.ndarray, classes: int) -> np.ndarray:
    """For each example and class: whether it is gold, whether it is predicted, and whether it is both."""
    is_gold, is_predicted = (labels[:, None] == np.arange(classes) for labels in (gold, predicted))
    return np.hstack([is_gold, is_predicted, is_gold & is_predicted]).astype(int)


def macro_f1(totals: np.ndarray) -> np.ndarray:
    """On 0–100, from sums of `class_counts`. A class that is neither gold nor predicted doesn't count."""
    gold, predicted, both = np.split(totals, 3, axis=-1)
    named = gold + predicted
    return 100 * (2 * both / np.maximum(named, 1)).sum(-1) / (named > 0).sum(-1)
