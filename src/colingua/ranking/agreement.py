"""How well two tables of transfer scores agree."""

from collections.abc import Mapping

import pandas as pd

from colingua.ranking.pair_table import KEYS

_COLUMNS = ["benchmark", "compared_with", "pairs", "spearman", "spearman_within_targets"]


def agreement(tables: Mapping[str, pd.DataFrame], others: Mapping[str, str]) -> pd.DataFrame:
    """A row for each benchmark that `others` pairs with another."""
    rows = []
    for name, other in others.items():
        if name != other:
            both = tables[name][KEYS].merge(tables[other][KEYS], on=["source", "target"])
            within = pd.Series([_spearman(own) for _, own in both.groupby("target")]).mean()
            rows.append((name, other, len(both), _spearman(both), within))
    return pd.DataFrame(rows, columns=_COLUMNS)


def _spearman(both: pd.DataFrame) -> float:
    return both["score_x"].corr(both["score_y"], "spearman")
