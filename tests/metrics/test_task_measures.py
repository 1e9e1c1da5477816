import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import f1_score

from colingua.metrics.macro_f1 import class_counts, macro_f1
from colingua.metrics.resampled_counts import count_interval


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
def test_macro_f1_equals_scikit_learn(pairs):
    gold, predicted = np.array(pairs).T
    expected = 100 * f1_score(gold, predicted, average="macro")
    assert macro_f1(class_counts(gold, predicted, 4).sum(0)) == pytest.approx(expected)


def test_the_interval_equals_a_bootstrap_over_examples():
    random = np.random.default_rng(0)
    gold = (random.random(300) < 0.3).astype(int)
    counts = class_counts(gold, gold ^ (random.random(300) < 0.2), 2)
    expected = stats.bootstrap(
        (np.arange(300),), lambda rows: macro_f1(counts[rows].sum(0)), method="percentile", rng=0
    ).confidence_interval
    assert count_interval(counts, macro_f1, 0) == pytest.approx(expected, abs=0.4)
