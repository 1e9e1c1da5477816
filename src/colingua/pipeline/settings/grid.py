"""The grids of measured transfer, and their data sets."""

from pathlib import Path
from typing import Any

from colingua.corpora.settings import Settings
from colingua.finetune.settings import HardwareSettings
from colingua.languages.fields import Language
from colingua.transfer.files import DataFiles, Sampling
from colingua.transfer.task import TaskName


class Grid(Settings):
    folder: Path
    sampling: Sampling
    hardware: HardwareSettings
    model: dict[str, Any]  # the task gives the type of these two
    training: dict[str, Any]


class Dataset(DataFiles):
    task: TaskName
    language: Language
