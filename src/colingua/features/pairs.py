"""From values of single languages to columns about (source, target) pairs."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

PAIR = ["source", "target"]


def index_languages(pairs: pd.DataFrame) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The distinct languages, and the position among them of each pair's source and target."""
    positions, languages = pd.factorize(pd.concat([pairs["source"], pairs["target"]]))
    return list(languages), positions[: len(pairs)], positions[len(pairs) :]


def both_sides(pairs: pd.DataFrame, name: str, values: Mapping[str, float]) -> pd.DataFrame:
    return pd.DataFrame({f"{side}_{name}": pairs[side].map(values).astype(float) for side in PAIR})
