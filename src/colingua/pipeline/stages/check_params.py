"""Refuse a misspelt key or a name that refers to nothing, before any work is done."""

from pathlib import Path

from colingua.errors import InputError
from colingua.pipeline.files import write_text
from colingua.pipeline.params import OWN, project_root, whole
from colingua.pipeline.settings.experiment import Experiment, Root


def run() -> None:
    root = whole(project_root() / OWN, Root)
    experiment = root if Path.cwd() == project_root() else whole(OWN, Experiment)
    parents = [ablation.parent for ablation in root.ablations.values() if ablation.parent]
    references = [
        ("ablations.*.parent", parents, "ablations", list(root.ablations)),
        ("tuned.ablations", experiment.tuned.ablations, "ablations", list(root.ablations)),
        ("tuned.benchmarks", experiment.tuned.benchmarks, "benchmarks", list(experiment.benchmarks)),
    ]
    for place, names, section, known in references:
        if unknown := [name for name in names if name not in known]:
            raise InputError(f"{OWN}: {place} names {unknown[0]}, which is not under {section}.")
    if "none" in root.ablations:
        raise InputError(f"{OWN}: ablations.none: that name is taken by the baselines.")
    write_text(Path("build/passed/params"), "passed\n")
