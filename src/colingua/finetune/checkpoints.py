"""The state of a training run as one safetensors file, replaced whole or not at all."""

from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from colingua.corpora.digests import repr_digest
from colingua.corpora.writing import replacing
from colingua.finetune.progress import Progress

Groups = dict[str, dict[str, Tensor]]


class Checkpoint:
    """It is named after everything that decides the run, so no other run resumes from it."""

    def __init__(self, folder: Path, *inputs: object) -> None:
        self.path = folder / f"{repr_digest(inputs)[:32]}.safetensors"

    def save(self, progress: Progress, groups: Groups) -> None:
        flat = {f"{group}/{name}": value for group, held in groups.items() for name, value in held.items()}
        with replacing(self.path) as scratch:
            save_file(flat, scratch, {"progress": progress.model_dump_json()})

    def load(self) -> tuple[Progress, Groups] | None:
        groups: Groups = {}
        try:
            with safe_open(self.path, "pt") as file:
                for key in file.keys():  # noqa: SIM118  it can't be iterated
                    group, _, name = key.partition("/")
                    groups.setdefault(group, {})[name] = file.get_tensor(key).clone()
                return Progress.model_validate_json(file.metadata()["progress"]), groups
        except FileNotFoundError, SafetensorError:  # starting over gives the same result
            return None
