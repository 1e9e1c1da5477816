"""How far a training run has come."""

from typing import Literal

from pydantic import BaseModel


class Epoch(BaseModel):
    loss: float
    dev_score: float | None


class Progress(BaseModel):
    format: Literal[1] = 1
    step: int = 0
    loss_sum: float = 0.0  # within the current epoch
    epochs: list[Epoch] = []
