"""Train one source language's model."""

from pathlib import Path
from typing import Any

import pandas as pd

from colingua.corpora.writing import replacing
from colingua.finetune.engine import Run
from colingua.transfer.history import save_trained
from colingua.transfer.task import Task


def train_source(task: Task, examples: pd.DataFrame, settings: Any, run: Run, folder: Path) -> None:
    train, dev = (examples[examples["split"] == name] for name in ("train", "dev"))
    model, epochs = task.fit(train, dev, settings, run)
    with replacing(folder) as scratch:
        save_trained(scratch, model, run.hardware, epochs)
