"""The search over LambdaRank's hyperparameters."""

from typing import Self

from pydantic import Field, PositiveInt, model_validator

from colingua.corpora.settings import Name, Settings
from colingua.ranking.lambdarank_settings import LambdaRankSettings


class Range(Settings):
    low: float
    high: float
    log: bool = False

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if self.low > self.high or (self.log and self.low <= 0):
            raise ValueError("low must not exceed high, and must be above 0 on a log scale")
        return self


class Sweep(Settings):
    trials: PositiveInt
    inner_folds: int = Field(ge=2)
    space: dict[str, Range] = Field(min_length=1)

    @model_validator(mode="after")
    def _spans_valid_settings(self) -> Self:
        LambdaRankSettings.model_validate({name: span.low for name, span in self.space.items()})
        LambdaRankSettings.model_validate({name: span.high for name, span in self.space.items()})
        return self


class Tuned(Settings):
    benchmarks: list[Name]
    ablations: list[Name]
