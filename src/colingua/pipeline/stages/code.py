"""List the source files that each stage imports, with their hashes, in build/code/STAGE.

A stage depends on its own list, so it reruns when code that it uses changes and at no other time.
Naming those files in dvc.yaml instead would make dvc.lock several times as long, and DVC rewrites
it after every stage.
"""

import hashlib
from pathlib import Path

import grimp

import colingua
from colingua.corpora.writing import write_text

_SOURCE = Path(colingua.__file__).parents[1]


def run() -> None:
    for stage, files in sources_by_stage().items():
        lines = (
            f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.relative_to(_SOURCE).as_posix()}\n"
            for file in files
        )
        write_text(Path("build/code", stage), "".join(lines))


def sources_by_stage() -> dict[str, list[Path]]:
    graph = grimp.build_graph("colingua", cache_dir=None)
    return {
        stage.rpartition(".")[2]: [
            _SOURCE / f"{module.replace('.', '/')}.py"
            for module in sorted({stage, *graph.find_upstream_modules(stage)})
            if not graph.find_children(module)  # a package's __init__.py holds only a docstring
        ]
        for stage in graph.find_children("colingua.pipeline.stages")
    }
