"""List what each stage imports in build/code/STAGE: our files by hash, and libraries by their pin.

A stage depends on its own list, so it reruns when code that it uses changes and at no other time.
Naming the files in dvc.yaml would make dvc.lock several times as long, and DVC rewrites it after each stage.
"""

import shutil
from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import packages_distributions, version
from pathlib import Path
from typing import NamedTuple

import grimp
from packaging.utils import canonicalize_name

import colingua
from colingua.corpora.digests import file_digest
from colingua.corpora.writing import write_text
from colingua.pipeline.params import project_root
from colingua.project.supplied import TEMPLATES, check_up_to_date

_SOURCE = Path(colingua.__file__).parents[1]
_LISTED = ["colingua.pipeline.stages", "colingua.transfer.tasks"]  # a stage loads its task by name
_READ_AS_DATA = {"colingua.languages.lang2vec_files": "lang2vec"}  # used without being imported


class Imports(NamedTuple):
    files: list[Path]
    libraries: set[str]


def run(source: str = "checkout") -> None:
    """`source` is `installed` in a project that `colingua init` made, which has no src/ and no pins."""
    pin: Callable[[str], str | None] = _installed_pin
    if source == "installed":
        check_up_to_date(project_root())
        _prepare_own_project()
    else:
        lines = (project_root() / "constraints.txt").read_text("utf-8").splitlines()
        pins: dict[str, str] = {canonicalize_name(line.partition("==")[0]): line for line in lines}
        pin = pins.get
    providers = packages_distributions()
    for stage, (files, libraries) in imports_by_stage().items():
        names = {canonicalize_name(name) for library in libraries for name in providers.get(library, [])}
        data = [path for file in files if (path := file.with_suffix(".json")).exists()]  # a module's own
        listed = [*_hashes([*files, *data]), *sorted(filter(None, map(pin, names)))]
        write_text(Path("build/code", stage), "\n".join(listed) + "\n")


@cache
def _installed_pin(name: str) -> str:
    return f"{name}=={version(name).partition('+')[0]}"  # torch's +cpu and +cu130 count as one, as in a pin


def _prepare_own_project() -> None:
    TEMPLATES.mkdir(parents=True, exist_ok=True)
    for template in _SOURCE.glob("colingua/report/*.html"):
        shutil.copyfile(template, TEMPLATES / template.name)
    Path("build/pairs").mkdir(exist_ok=True)  # stages depend on it, and with no benchmark none makes it


def imports_by_stage() -> dict[str, Imports]:
    graph = grimp.build_graph("colingua", include_external_packages=True, cache_dir=None)
    found = {}
    for stage in set().union(*map(graph.find_children, _LISTED)):
        modules = {stage, *graph.find_upstream_modules(stage)}
        own = {module for module in modules if module.startswith("colingua.")}
        # A package's __init__.py holds only a docstring.
        files = [
            _SOURCE / f"{module.replace('.', '/')}.py"
            for module in sorted(own)
            if not graph.find_children(module)
        ]
        libraries = (modules - own) | {_READ_AS_DATA[module] for module in own & set(_READ_AS_DATA)}
        found[stage.rpartition(".")[2]] = Imports(files, libraries)
    return found


def _hashes(files: Iterable[Path]) -> list[str]:
    return [f"{file_digest(file)}  {file.relative_to(_SOURCE).as_posix()}" for file in files]
