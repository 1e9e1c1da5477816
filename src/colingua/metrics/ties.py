"""Tied predictions. Each measure gives its exact mean over all orders of the tied candidates."""

from typing import NamedTuple

import numpy as np


class Places(NamedTuple):
    """For every place in the ranking, best first, facts about the tie that covers it."""

    mean: np.ndarray  # of the tied candidates' values
    start: np.ndarray
    size: np.ndarray


def places(values: np.ndarray, predicted: np.ndarray) -> Places:
    """A missing prediction comes last."""
    _, tie, sizes = np.unique(-predicted, return_inverse=True, return_counts=True)
    facts = np.bincount(tie, weights=values) / sizes, sizes.cumsum() - sizes, sizes
    return Places(*(np.repeat(fact, sizes) for fact in facts))


def ranks(scores: np.ndarray) -> np.ndarray:
    """1 for the highest score. Equal scores share the better rank."""
    return np.searchsorted(np.sort(-scores), -scores) + 1
