import math
from itertools import permutations

import numpy as np
import polars as pl
import pytest
from scipy import stats

from colingua.errors import InputError
from colingua.features import analyses


def pair_table(languages, **features):
    rows = [
        {"source": s, "target": t} | {name: float(value(s, t)) for name, value in features.items()}
        for s, t in permutations(languages, 2)
    ]
    return pl.DataFrame(rows)


def test_the_network_of_points_on_a_line():
    places = {"a": 0, "b": 1, "c": 3, "d": 10, "e": 12, "f": math.nan}
    areas = dict(zip("abcde", "WWWEE", strict=True))
    pairs = pair_table(places, gap=lambda s, t: abs(places[s] - places[t]))
    edges = analyses.neighbour_network(pairs, "gap", areas)
    assert [first + second for first, second, _ in edges.rows()] == ["ab", "ac", "bc", "cd", "ce", "de"]
    assert edges["within_area"].mean() == pytest.approx(4 / 6)
    assert analyses.neighbour_network(pairs.clear(), "gap", areas).is_empty()
    with pytest.raises(InputError, match="area is given for b, c, d, e"):
        analyses.neighbour_network(pairs, "gap", {"a": "W"})


def test_the_interval_allows_for_pairs_that_share_a_language():
    random, covered, naive = np.random.default_rng(0), 0, 0
    for _ in range(60):
        x, y = (dict(zip("abcdefghijkl", random.normal(size=12), strict=True)) for _ in range(2))
        pairs = pair_table(x, x=lambda s, t, x=x: x[s] + x[t], y=lambda s, t, y=y: y[s] + y[t])
        estimate, reference = (
            analyses.pair_correlation(pairs, "x", "y"),
            stats.pearsonr(pairs["x"], pairs["y"]),
        )
        assert estimate.value == pytest.approx(reference.statistic)
        covered += estimate.low < 0 < estimate.high
        naive += reference.pvalue > 0.05
    assert covered >= 54
    assert naive < 40


def test_correlations_without_enough_data_give_a_reason():
    few = pair_table("abc", x=lambda s, t: ord(s), y=lambda s, t: ord(t))
    flat = pair_table("abcdef", x=lambda s, t: ord(s), y=lambda s, t: 1)
    assert "3 languages" in analyses.pair_correlation(few, "x", "y").reason
    assert "constant" in analyses.pair_correlation(flat, "x", "y").reason
    assert "2 sources" in analyses.correlation_by_target(few, "x", "y")["a"].reason
    assert "constant" in analyses.correlation_by_target(flat, "x", "y")["a"].reason


def test_correlation_by_target_on_a_worked_example():
    pairs = pl.DataFrame(
        {"source": list("abcdef"), "target": "z", "x": [1, 2, 3, 4, 5, 6], "y": [2, 1, 4, 3, 5, None]}
    )
    estimate = analyses.correlation_by_target(pairs, "x", "y")["z"]
    assert estimate.value == pytest.approx(0.8)  # 1 − 6·4 / (5·24)
    assert estimate.low == pytest.approx(math.tanh(math.atanh(0.8) - 1.96 / math.sqrt(2)), abs=1e-4)


def test_an_expression_is_gold_if_it_lies_within_one_idiom():
    gold = analyses.idiom_expressions(["Keep an eye peeled!", "take into account", "scapegoat"], "eng")
    assert gold.to_list() == [["keep", "an", "eye", "peeled"], ["take", "into", "account"]]
    texts = ["keep an eye", "an eye", "peeled take", "to account", "new york"]
    overlap = analyses.idiom_overlap(pl.Series([text.split() for text in texts]), gold)
    assert overlap.rows() == [(2, 4, 1, 0.25), (3, 1, 1, 1.0)]
