"""How much data each side of a pair has."""

from collections.abc import Mapping

import pandas as pd

from colingua.features.pairs import both_sides


def size_features(pairs: pd.DataFrame, sizes: Mapping[str, float], name: str = "size") -> pd.DataFrame:
    columns = both_sides(pairs, name, sizes)
    target = columns[f"target_{name}"]
    columns[f"{name}_ratio"] = columns[f"source_{name}"] / target.where(target > 0)
    return columns
