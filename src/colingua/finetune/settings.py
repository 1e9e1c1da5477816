"""How a model is trained, whatever its task."""

from typing import Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from colingua.corpora.settings import Settings


class HardwareSettings(Settings):
    device: str = Field(default="auto", pattern=r"^(auto|cpu|mps|cuda(:\d+)?)$")
    precision: Literal["auto", "bfloat16", "float32", "float64"] = "auto"


class TrainingSettings(Settings):
    epochs: PositiveInt
    learning_rate: PositiveFloat
    batch_size: PositiveInt = 32
    patience: PositiveInt = 2  # epochs without a better development score
    warmup: float = Field(default=0.1, ge=0, lt=1)  # share of the steps
    weight_decay: NonNegativeFloat = 0.01
