"""The size and shape of the dependency parser."""

from typing import Self

from pydantic import Field, PositiveFloat, PositiveInt, model_validator

from colingua.corpora.settings import Settings
from colingua.finetune.settings import TrainingSettings


class ParserSettings(Settings):
    width: PositiveInt = 96
    layers: PositiveInt = 3
    heads: PositiveInt = 4
    dropout: float = Field(default=0.1, ge=0, lt=1)
    reach: PositiveInt = 10  # words farther apart than this look equally far
    directed: bool = False  # whether the model can tell left from right

    @model_validator(mode="after")
    def _heads_divide_width(self) -> Self:
        if self.width % self.heads:
            raise ValueError("width must be a multiple of heads")
        return self


class ParserTraining(TrainingSettings):
    epochs: PositiveInt = 20
    learning_rate: PositiveFloat = 3e-3
    batch_size: PositiveInt = 16
    patience: PositiveInt = 10
