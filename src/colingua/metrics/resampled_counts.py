"""An interval for a score that is a function of counts summed over examples."""

from collections.abc import Callable

import numpy as np

_RESAMPLES = 2000


def count_interval(
    counts: np.ndarray, measure: Callable[[np.ndarray], np.ndarray], seed: int
) -> tuple[float, float]:
    """The 95% percentile bootstrap interval. Its cost grows with the kinds of example, not their number."""
    kinds, sizes = np.unique(counts, axis=0, return_counts=True)
    drawn = np.random.default_rng(seed).multinomial(len(counts), sizes / len(counts), _RESAMPLES)
    low, high = np.percentile(measure(drawn @ kinds), [2.5, 97.5])
    return float(low), float(high)
