"""How a source's training went. It is stored beside the model."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from colingua.corpora.writing import write_text
from colingua.finetune.progress import Epoch

MODEL, HISTORY = "model", "history.json"


class History(BaseModel):
    format: Literal[1] = 1
    hardware: str
    epochs: list[Epoch]

    @property
    def best_dev_score(self) -> float:
        return max(epoch.dev_score or 0 for epoch in self.epochs)


def save_trained(folder: Path, model: Any, hardware: object, epochs: list[Epoch]) -> None:
    model.save(folder / MODEL)
    write_text(folder / HISTORY, History(hardware=str(hardware), epochs=epochs).model_dump_json())


def read_history(source: Path) -> History:
    return History.model_validate_json((source / HISTORY).read_bytes())
