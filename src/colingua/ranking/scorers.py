"""Fitted rankers. Each scores the rows of a pair table, higher for a better source, and is plain JSON."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from colingua.errors import InputError
from colingua.ranking.card import Card
from colingua.ranking.gaussian_process import GaussianProcess

if TYPE_CHECKING:
    import lightgbm
    import pandas as pd


class SourceScores(BaseModel):
    """The same score for a source whatever the target, and 0 for a source that is not listed."""

    kind: Literal["sources"] = "sources"
    scores: dict[str, float]
    features: ClassVar[list[str]] = []

    def predict(self, pairs: pd.DataFrame) -> np.ndarray:
        return pairs["source"].map(self.scores).astype(float).fillna(0).to_numpy()


class FeatureMean(BaseModel):
    """The mean of those among some features that a pair has."""

    kind: Literal["mean"] = "mean"
    features: list[str]
    sign: Literal[1, -1]

    def predict(self, pairs: pd.DataFrame) -> np.ndarray:
        return self.sign * pairs[self.features].mean(axis=1).to_numpy()


class Trees(BaseModel):
    kind: Literal["trees"] = "trees"
    features: list[str]
    lightgbm_text: str

    @cached_property
    def booster(self) -> lightgbm.Booster:
        import lightgbm  # slow to import, and most readers of a stored ranker never predict

        return lightgbm.Booster(model_str=self.lightgbm_text)

    def predict(self, pairs: pd.DataFrame) -> np.ndarray:
        return np.asarray(self.booster.predict(pairs[self.features].to_numpy(float), num_threads=1))

    def importance(self) -> pd.DataFrame:
        """Each feature's share of the gain of all splits."""
        import pandas as pd

        gains = self.booster.feature_importance("gain")
        return pd.DataFrame({"feature": self.features, "share": gains / (gains.sum() or 1)})


Scorer = Annotated[SourceScores | FeatureMean | Trees | GaussianProcess, Field(discriminator="kind")]


class StoredRanker(BaseModel):
    format: Literal[1] = 1
    scorer: Scorer
    card: Card = Card()


def load_ranker(path: Path) -> Scorer:
    return load_stored(path).scorer


def load_stored(path: Path) -> StoredRanker:
    try:
        return StoredRanker.model_validate_json(path.read_bytes())
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "the file"
        raise InputError(f"{path}: not a ranker that this release reads ({place}: {fault['msg']}).") from None
