"""How a source's training went. It is stored beside the model."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from colingua.finetune.progress import Epoch

MODEL, HISTORY = "model", "history.json"


class History(BaseModel):
    format: Literal[1] = 1
    hardware: str
    epochs: list[Epoch]


def read_history(source: Path) -> History:
    return History.model_validate_json((source / HISTORY).read_bytes())
