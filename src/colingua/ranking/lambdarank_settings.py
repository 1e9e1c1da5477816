"""LambdaRank's hyperparameters. The defaults are those of Sun et al. (2021)."""

from pydantic import Field

from colingua.corpora.settings import Settings


class LambdaRankSettings(Settings):
    trees: int = Field(default=100, ge=1)
    leaves: int = Field(default=16, ge=2)
    learning_rate: float = Field(default=0.1, gt=0)
    min_rows_per_leaf: int = Field(default=5, ge=1)
    feature_share: float = Field(default=1.0, gt=0, le=1)
    l2: float = Field(default=0.0, ge=0)
