import numpy as np
import pytest

from colingua.metrics.significance import mean_intervals, paired_p_values


def test_six_wins_of_six_is_the_textbook_sign_test():
    p_values = paired_p_values(np.array([[1.0, 2, 3, 4, 5, 6], [0, 0, 0, 0, 0, 0]]), 999, seed=0)
    assert p_values == pytest.approx([2 / 2**6, 1])


def test_intervals_cover_and_tests_keep_their_level():
    samples = np.random.default_rng(0).normal(size=(600, 40))
    low, high = mean_intervals(samples, 999, seed=0)
    assert 0.90 < np.mean((low < 0) & (high > 0)) < 0.98
    assert 0.02 < np.mean(paired_p_values(samples, 999, seed=0) < 0.05) < 0.08
