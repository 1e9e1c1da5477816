"""Refuse a misspelt key or a name that refers to nothing, before any work is done."""

from os.path import normpath
from pathlib import Path

from colingua.corpora.settings import read_yaml, typed
from colingua.corpora.writing import write_text
from colingua.errors import InputError
from colingua.languages.codes import find
from colingua.pipeline.params import OWN, project_root
from colingua.pipeline.settings.experiment import Experiment, Root


def run() -> None:
    root = typed(read_yaml(project_root() / OWN), Root, project_root() / OWN)
    experiment = root if Path.cwd() == project_root() else typed(read_yaml(OWN), Experiment, OWN)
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
    _check_languages(experiment)
    write_text(Path("build/passed/params"), "passed\n")


def _check_languages(experiment: Experiment) -> None:
    languages = experiment.languages
    if (languages or experiment.measure) and not (
        experiment.measure and "eng" in languages and len(languages) > 1
    ):
        raise InputError(
            f"{OWN}: features need a `measure` block, and `languages` with eng and at least one other."
        )
    for code, files in languages.items():
        if find(code) != code:
            raise InputError(f"{OWN}: languages.{code}: name the block by its ISO 639-3 code.")
        # DVC watches the folder, and would miss a change to a file outside it.
        if outside := [
            path for path in files.all_paths() if files.folder not in Path(normpath(path)).parents
        ]:
            raise InputError(f"{OWN}: languages.{code}: {outside[0]} is not inside its folder.")
