"""The rules for the tables of the ranking stages."""

import pandas as pd

from colingua.pipeline.gates import rules
from colingua.pipeline.gates.gate import Check
from colingua.pipeline.settings.benchmark import Expected
from colingua.ranking.pair_table import columns_named

_FEATURE_RANGES: dict[str, tuple[float, float | None]] = {
    "uriel": (0, 1),
    "word_overlap": (0, 0.5),
    "source_ttr": (0, 1),
    "target_ttr": (0, 1),
    "ttr_distance": (0, None),
    "size": (0, None),
    "wikipedia": (0, None),
    "lcr": (0, None),
    "ltq": (-100, 100),
    "esd": (0, 2),
}
_RUN = ["benchmark", "features", "ranker"]


def pair_features(name: str, table: pd.DataFrame) -> Check:
    found = [*rules.rows(), *rules.filled("source", "target"), *rules.unique("source", "target")]
    for side in ("source", "target"):
        found += rules.languages(side, table.get(side, []))
    for feature, (low, high) in _FEATURE_RANGES.items():
        for column in columns_named(table, [feature]):
            found += rules.within(column, low, high)
    return Check(name, table, found)


def pair_table(name: str, table: pd.DataFrame, expected: Expected) -> Check:
    table = table.drop(columns=columns_named(table, ["mtvec"]))  # unbounded, and 512 columns wide
    scores = [*rules.rows(expected.pairs), *rules.filled("score"), *rules.within("score", *expected.scores)]
    return Check(name, table, [*pair_features(name, table).rules, *scores])


def predictions(table: pd.DataFrame, expected_rows: int) -> Check:
    keys = [*_RUN, "source", "target"]
    return Check(
        "predictions", table, [*rules.rows(expected_rows), *rules.filled(*keys), *rules.unique(*keys)]
    )


def folds(table: pd.DataFrame) -> Check:
    keys = ["stage", "fold", "language"]
    no_leak = rules.unique(*keys, description="no held-out language is among its fold's training rows")
    return Check("folds", table, [*rules.rows(), *rules.filled(*keys, "side"), *no_leak])


def results(table: pd.DataFrame) -> Check:
    found = [
        *rules.rows(),
        *rules.unique(*_RUN),
        *rules.filled(*_RUN, "map", "ndcg", "regret", "map_vs_parent_p"),
    ]
    for measure, high in [("map", 100), ("ndcg", 100), ("regret", None)]:
        found += [*rules.within(measure, 0, high), *rules.ordered(f"{measure}_low", f"{measure}_high")]
    return Check("ablations", table, [*found, *rules.within("map_vs_parent_p", 0, 1)])
