"""Intervals and paired tests for means. Each row of the input is one sample."""

import numpy as np
from scipy import stats

_BATCH = 250  # bounds the memory for hundreds of targets


def mean_intervals(samples: np.ndarray, resamples: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """95% percentile bootstrap intervals. All rows are resampled alike."""
    interval = stats.bootstrap(
        (samples,), np.mean, axis=-1, method="percentile", n_resamples=resamples, batch=_BATCH, rng=seed
    ).confidence_interval
    return interval.low, interval.high


def paired_p_values(differences: np.ndarray, resamples: int, seed: int) -> np.ndarray:
    """Two-sided sign-flip test that the mean difference is zero."""
    return stats.permutation_test(
        (differences,),
        np.mean,
        axis=-1,
        permutation_type="samples",
        n_resamples=resamples,
        batch=_BATCH,
        rng=seed,
    ).pvalue
