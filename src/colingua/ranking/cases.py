"""A case study: how each ranker orders a few sources for one target (Sun et al., section 5.4)."""

import pandas as pd

from colingua.errors import InputError
from colingua.ranking.summary import RUN


def case_orders(
    predictions: pd.DataFrame, pairs: pd.DataFrame, target: str, sources: list[str]
) -> pd.DataFrame:
    chosen = pairs.loc[
        (pairs["target"] == target) & pairs["source"].isin(sources), ["source", "target", "score"]
    ]
    if unscored := set(sources) - set(chosen["source"]):
        raise InputError(f"the case study needs a score for {min(unscored)} → {target}.")
    rows = [
        (*run, target, _order(own, "prediction"), _order(own, "score"))
        for run, own in predictions.merge(chosen).groupby(RUN, sort=False)
    ]
    return pd.DataFrame(rows, columns=[*RUN, "target", "order", "true_order"])


def _order(rows: pd.DataFrame, column: str) -> str:
    tiers = rows.groupby(-rows[column], dropna=False)["source"]
    return " > ".join(" = ".join(sources) for _, sources in tiers)
