from itertools import permutations

import ir_measures
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import ndcg_score

from colingua.metrics.average_precision import average_precision
from colingua.metrics.ndcg import ndcg
from colingua.metrics.regret import regret

MEASURES = [average_precision, ndcg, regret]


def test_worked_example():
    scores, predicted = np.array([90.0, 80, 70, 60, 50]), np.array([4.0, 1, 2, 5, 3])
    # The ranking is 60, 90, 50, 70, 80: hits at places 2, 4 and 5, and gains of 1, 4 and 0.
    assert average_precision(scores, predicted) == pytest.approx((1 / 2 + 2 / 4 + 3 / 5) / 3)
    assert ndcg(scores, predicted) == pytest.approx((1 + 4 / np.log2(3)) / (4 + 3 / np.log2(3) + 2 / 2))
    assert regret(scores, predicted) == 30


@given(st.integers(4, 30).flatmap(lambda size: st.permutations(range(size))))
def test_agrees_with_trec_eval(order):
    gains, predicted = np.arange(len(order)), np.array(order, float)
    run = {"q": {str(gain): value for gain, value in zip(gains, predicted, strict=True)}}
    judged = {"q": {str(gain): int(gain) for gain in gains}}
    ap, at_three = ir_measures.AP(rel=len(order) - 3), ir_measures.nDCG @ 3
    expected = ir_measures.calc_aggregate([ap, at_three], judged, run)
    assert average_precision(gains * 1.5, predicted) == pytest.approx(expected[ap])
    assert ndcg(gains * 1.5, predicted) == pytest.approx(expected[at_three])


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 2)), min_size=2, max_size=5))
def test_ties_score_as_the_mean_over_all_their_orders(candidates):
    scores, predicted = np.array(candidates, float).T
    orders = [predicted + np.array(order) / 10 for order in permutations(range(len(scores)))]
    for measure in MEASURES:
        assert measure(scores, predicted) == pytest.approx(
            np.mean([measure(scores, order) for order in orders])
        )


def test_tied_ndcg_agrees_with_scikit_learn():
    gains, predicted = np.arange(9.0), np.array([1.0, 3, 3, 0, 3, 1, 2, 3, 2])
    assert ndcg(gains, predicted) == pytest.approx(ndcg_score([gains], [predicted], k=3))


@pytest.mark.parametrize("measure", MEASURES)
def test_missing_predictions_tie_for_last(measure):
    scores = np.array([5.0, 4, 3, 2, 1])
    assert measure(scores, np.array([np.nan, -9, np.nan, 2, 3])) == measure(
        scores, np.array([-99, -9, -99, 2, 3])
    )
