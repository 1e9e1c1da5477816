"""A mean with its interval."""

import numpy as np
from scipy import stats

from colingua.features.estimate import CONFIDENCE, Estimate


def mean_estimate(values: np.ndarray, coverage: dict[str, int], limits: tuple[float, float]) -> Estimate:
    """Student's t interval over two or more values, cut to the `limits` that a value can't pass."""
    mean = values.mean(dtype=np.float64)
    margin = stats.t.ppf((1 + CONFIDENCE) / 2, len(values) - 1) * stats.sem(values)
    value, low, high = np.clip([mean, mean - margin, mean + margin], *limits).tolist()
    return Estimate(value, low, high, coverage)
