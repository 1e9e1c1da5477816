"""Train one source language's model."""

from pathlib import Path
from typing import Any

import pandas as pd

from colingua.corpora.writing import replacing, write_text
from colingua.finetune.engine import Run
from colingua.transfer.history import HISTORY, MODEL, History
from colingua.transfer.task import Task


def train_source(task: Task, examples: pd.DataFrame, settings: Any, run: Run, folder: Path) -> None:
    train, dev = (examples[examples["split"] == name] for name in ("train", "dev"))
    model, epochs = task.fit(train, dev, settings, run)
    with replacing(folder) as scratch:
        model.save(scratch / MODEL)
        write_text(scratch / HISTORY, History(hardware=str(run.hardware), epochs=epochs).model_dump_json())
