"""What Colingua supplies to a project and keeps up to date: the stages, and the tables that they read."""

import hashlib
import io
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel
from ruamel.yaml import YAML

from colingua.corpora.settings import read_yaml, typed
from colingua.errors import InputError

RECEIPT = Path(".colingua.json")
TEMPLATES = Path("build/code/templates")  # the `code` stage copies the report's templates here
_PACKAGED = Path(__file__).with_name("from_root")  # the wheel's build fills it; see pyproject.toml
_ROOT = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3]
_TABLES = ["data/paper/*", "data/antonyms/*", "data/claims/estimates.csv", "data/claims/negations.csv"]
_HEADER = """\
# Colingua's stages. `colingua init --update` replaces this file, so put your own in another dvc.yaml.
# params.yaml decides which of them run.
"""


class Receipt(BaseModel):
    """What was supplied, so that an update can tell Colingua's changes from the user's."""

    format: Literal[1] = 1
    sha256: dict[str, str]

    @classmethod
    def of(cls, files: dict[str, bytes]) -> Receipt:
        return cls(sha256={name: digest(content) for name, content in files.items()})

    @classmethod
    def read(cls, folder: Path) -> Receipt:
        if not (path := folder / RECEIPT).is_file():
            raise InputError(f"{folder}: `colingua init` did not make this project: it has no {RECEIPT}.")
        return typed(read_yaml(path), cls, path)

    def text(self) -> str:
        return self.model_dump_json(indent=2) + "\n"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def from_root(*patterns: str) -> dict[str, bytes]:
    paths = (path for pattern in patterns for path in sorted(_ROOT.glob(pattern)))
    return {path.relative_to(_ROOT).as_posix(): path.read_bytes() for path in paths}


def supplied_files() -> dict[str, bytes]:
    return {"dvc.yaml": _stages().encode()} | from_root(*_TABLES)


def check_up_to_date(folder: Path) -> None:
    """Old stages could miss an input of the new code, and pass off a stale result as fresh."""
    if Receipt.read(folder) != Receipt.of(supplied_files()):
        raise InputError(
            "dvc.yaml and the supplied tables are from another release of Colingua. "
            "Run `colingua init --update`, or install that release."
        )


def _stages() -> str:
    pipeline = read_yaml(_ROOT / "dvc.yaml")
    for stage in pipeline["stages"].values():
        _adapt(stage.get("do", stage))
    code = pipeline["stages"]["code"]
    del code["deps"]  # DVC can't watch what is installed, so the stage looks each time
    code.update(cmd=f"{code['cmd']} installed", always_changed=True)
    writer, text = YAML(), io.StringIO()
    writer.width = 200
    writer.dump(pipeline, text)
    return _HEADER + text.getvalue()


def _adapt(stage: dict[str, Any]) -> None:
    stage.pop("meta", None)  # for Colingua's own pull requests
    stage["deps"] = [
        path.replace("${root}src/colingua/report", TEMPLATES.as_posix()) for path in stage["deps"]
    ]
    if "build/benchmarks.txt" in [*stage["deps"], *stage["outs"]]:
        stage["cmd"] = stage["cmd"].replace("colingua.pipeline", "colingua.pipeline.if_ranking")
