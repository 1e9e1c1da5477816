"""Read one task's data sets, split them, and gate the splits."""

from pathlib import Path

from colingua.pipeline.datasets import datasets_of
from colingua.pipeline.frames import write_table
from colingua.pipeline.gates import transfer
from colingua.pipeline.gates.gate import enforce
from colingua.pipeline.grid_layout import GridLayout
from colingua.pipeline.params import own, shared
from colingua.transfer.files import Sampling
from colingua.transfer.splits import split_languages, testing_part, training_part


def run(task: str) -> None:
    layout, folder = GridLayout(task), own("grids", Path, task, "folder")
    languages = {
        code: one.model_copy(update={"folder": folder / one.folder})
        for code, one in datasets_of(task).items()
    }
    tables = split_languages(task, languages, own("grids", Sampling, task, "sampling"), shared("seed", int))
    enforce(f"{task}-splits", transfer.splits(tables))
    for code, table in tables.items():
        write_table(layout.train(code), training_part(table))
        write_table(layout.test(code), testing_part(table))
