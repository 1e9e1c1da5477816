"""What a task's module provides. It is loaded by name, so a change to one task retrains no other."""

from importlib import import_module
from pathlib import Path
from typing import Any, Literal, Protocol

import numpy as np
import pandas as pd

from colingua.errors import needs_extra

TaskName = Literal["sentiment", "parsing"]


class Task(Protocol):
    Model: Any  # the types of its settings
    Training: Any

    def fit(self, train: pd.DataFrame, dev: pd.DataFrame, settings: Any, run: Any) -> tuple[Any, list[Any]]:
        """A model that has `save`, and its epochs."""

    def load(self, folder: Path, hardware: Any, shared: dict[str, Any]) -> Any:
        """In `shared`, the models of one grid may keep work that they have in common."""

    def outcomes(self, model: Any, test: pd.DataFrame) -> tuple[np.ndarray, list[str]]:
        """A row of counts for each example, and every label predicted."""

    def measure(self, totals: np.ndarray) -> np.ndarray:
        """The score on 0–100, from counts summed over examples."""


def task_named(name: str) -> Task:
    with needs_extra("neural"):
        return import_module(f"colingua.transfer.tasks.{name}")
