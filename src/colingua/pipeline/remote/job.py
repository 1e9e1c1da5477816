"""One run of a stage, as the files that go to a worker and those that come back."""

import hashlib
import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from colingua.corpora.cache import code_version
from colingua.corpora.digests import file_digest
from colingua.errors import InputError
from colingua.pipeline.params import OWN, project_root

_CODE_LISTS = Path("build/code")
DATA_DOCS = Path("build/data_docs")  # as in the gates, which take seconds to import


@dataclass(frozen=True)
class Parcel:
    """All that a worker needs."""

    name: str
    digest: str
    arguments: list[str]
    folder: Path  # of the experiment, within the project
    files: bytes  # an archive of the project
    outputs: list[Path]
    software: dict[str, str]


class Outcome(NamedTuple):  # Dask can tell a tuple's size, and so moves large ones to disk
    files: bytes  # an archive of the experiment's folder
    error: str = ""


@dataclass(frozen=True)
class Job:
    """Its paths are relative to the experiment's folder, which is the current one."""

    name: str
    arguments: list[str]
    params: str  # the values that the stage reads, as JSON
    inputs: list[Path]
    outputs: list[Path]

    @cached_property
    def digest(self) -> str:
        whole = hashlib.sha256(repr((self.arguments, self.params, self.outputs)).encode())
        for path in _within(self.inputs):
            whole.update(bytes(path))
            if path.is_file():
                whole.update(bytes.fromhex(file_digest(path)))
        return whole.hexdigest()[:32]

    def parcel(self) -> Parcel:
        for folder in map(Path, _texts(json.loads(self.params))):
            if not folder.is_absolute() and (folder / "config.json").is_file():
                raise InputError(
                    f"params.yaml: {folder}: workers are not sent models. "
                    "Give its Hugging Face name, or an absolute path that each worker has."
                )
        root, here = project_root(), Path.cwd()
        files = archive({root / OWN, here / OWN, *(here / path for path in self.inputs)}, root)
        listed = "".join(path.read_text("utf-8") for path in self.inputs if path.parent == _CODE_LISTS)
        libraries = [line.partition("==")[0] for line in listed.splitlines() if "==" in line]
        return Parcel(
            self.name,
            self.digest,
            self.arguments,
            here.relative_to(root),
            files,
            self.outputs,
            software(libraries),
        )


def software(libraries: Iterable[str]) -> dict[str, str]:
    """What this machine has. A library's build, such as torch's +cpu or +cu130, may differ."""
    found = {}
    for name in libraries:
        try:
            found[name] = version(name).partition("+")[0]
        except PackageNotFoundError:
            found[name] = "absent"
    return found | {"colingua": f"source {code_version()}"}


def archive(paths: Iterable[Path], root: Path) -> bytes:
    with ZipFile(packed := io.BytesIO(), "w", strict_timestamps=False) as files:
        for path in _within(paths):
            files.write(path, path.relative_to(root))
    return packed.getvalue()


def extract(files: bytes | Path, folder: Path) -> None:
    with ZipFile(io.BytesIO(files) if isinstance(files, bytes) else files) as packed:
        packed.extractall(folder)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)


def _within(paths: Iterable[Path]) -> Iterator[Path]:
    """Folders too, since an empty one may be a stage's whole output."""
    for path in sorted(paths):
        yield from (path, *sorted(path.rglob("*")))
