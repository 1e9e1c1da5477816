"""Typed access to the experiment's params.yaml and to the settings that all experiments share."""

from pathlib import Path

from colingua.corpora.settings import read_yaml, typed
from colingua.errors import InputError

OWN = Path("params.yaml")


def project_root() -> Path:
    """The folder of the shared settings. Each of its experiments/NAME may be a DVC project of its own."""
    here = Path.cwd()
    root = next((folder for folder in (here, *here.parents) if (folder / ".dvc").is_dir()), None)
    if root is None:
        raise InputError(f"{here} is not inside a DVC project.")
    is_experiment = root.parent.name == "experiments" and (root.parents[1] / ".dvc").is_dir()
    return root.parents[1] if is_experiment else root


def own[T](key: str, kind: type[T], *within: str) -> T:
    """A key of this experiment's params.yaml, or an entry within it."""
    return typed(read_yaml(OWN), kind, OWN, [key, *within])


def shared[T](key: str, kind: type[T], *within: str) -> T:
    """As `own`, from the root params.yaml."""
    path = project_root() / OWN
    return typed(read_yaml(path), kind, path, [key, *within])
