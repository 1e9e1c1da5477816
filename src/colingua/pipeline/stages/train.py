"""Train one task's model on one language."""

from colingua.finetune.engine import Run
from colingua.finetune.hardware import Hardware
from colingua.finetune.settings import HardwareSettings
from colingua.pipeline.frames import read_table
from colingua.pipeline.grid_layout import GridLayout
from colingua.pipeline.params import own, shared
from colingua.pipeline.resume import resume_folder
from colingua.transfer.source import train_source
from colingua.transfer.task import task_named


def run(name: str, language: str) -> None:
    layout, task = GridLayout(name), task_named(name)
    examples = read_table(layout.train(language))
    if examples.empty:  # only a target
        layout.source(language).mkdir(parents=True, exist_ok=True)
        return
    training = Run(
        own("grids", task.Training, name, "training"),
        Hardware.choose(own("grids", HardwareSettings, name, "hardware")),
        shared("seed", int),
        f"{name} {language}",
        resume_folder("train", name),
    )
    train_source(task, examples, own("grids", task.Model, name, "model"), training, layout.source(language))
