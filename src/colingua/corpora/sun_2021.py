"""The LCR, LTQ and ESD values that Sun et al. (2021) released."""

from pathlib import Path

import pandas as pd

from colingua.languages.codes import resolve


def read_ratios(folder: Path) -> pd.DataFrame:
    """ptr and vtr, indexed by language."""
    ratios = pd.read_csv(folder / "pos-ratio.csv", index_col="lang", keep_default_na=False)
    return ratios.rename(index=resolve, columns={"pron": "ptr", "verb": "vtr"})[["ptr", "vtr"]]


def read_pair_features(folder: Path) -> pd.DataFrame:
    pairs = _read_pairs(folder, "ltq").merge(_read_pairs(folder, "esd"), how="outer")
    ratios = read_ratios(folder)
    for feature, ratio in [("lcr_pron", ratios["ptr"]), ("lcr_verb", ratios["vtr"])]:
        pairs[feature] = pairs["target"].map(ratio) / pairs["source"].map(ratio)
    return pairs[["source", "target", "lcr_pron", "lcr_verb", "ltq", "esd"]]


def _read_pairs(folder: Path, feature: str) -> pd.DataFrame:
    pairs = pd.read_table(
        folder / f"{feature}.tsv", names=["target", "source", feature], keep_default_na=False
    )
    return pairs.assign(source=pairs["source"].map(resolve), target=pairs["target"].map(resolve))
