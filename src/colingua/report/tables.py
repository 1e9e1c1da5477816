"""Result tables as people read them."""

import pandas as pd

_HEADINGS = {"map": "MAP", "ndcg": "NDCG", "regret": "regret"}


def readable(summary: pd.DataFrame) -> pd.DataFrame:
    """Text cells: each measure with its interval, and the paired test of MAP against the parent."""
    table = summary[["features", "ranker"]].copy()
    for measure, heading in _HEADINGS.items():
        table[heading] = with_interval(summary, measure)
    by_ranker = summary["parent_features"].isin(["none"]) | (
        summary["parent_features"] == summary["features"]
    )
    table["against"] = summary["parent_ranker"].where(by_ranker, summary["parent_features"])
    table["ΔMAP"] = summary["map_vs_parent"].map("{:+.1f}".format)
    table["p"] = summary["map_vs_parent_p"].map(lambda p: "<0.001" if p < 0.001 else f"{p:.3f}")
    table["W/T/L"] = summary[["wins", "ties", "losses"]].astype(str).agg("/".join, axis=1)
    is_root = (summary["parent_ranker"] == summary["ranker"]) & by_ranker
    table.loc[is_root, ["against", "ΔMAP", "p", "W/T/L"]] = ""
    return table


def with_interval(summary: pd.DataFrame, column: str, sign: str = "") -> list[str]:
    digits = 1 if summary[column].abs().max() >= 1 else 3  # scores on 0–1 need more digits
    cells = summary[[column, f"{column}_low", f"{column}_high"]].to_numpy()
    return [f"{value:{sign}.{digits}f} [{low:.{digits}f}, {high:.{digits}f}]" for value, low, high in cells]
