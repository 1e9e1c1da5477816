"""Typed access to the experiment's params.yaml and to the settings that all experiments share."""

from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError
from ruamel.yaml import YAML, YAMLError

from colingua.errors import InputError

T = TypeVar("T")
OWN = Path("params.yaml")


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def project_root() -> Path:
    here = Path.cwd()
    root = next((folder for folder in (here, *here.parents) if (folder / ".dvc").is_dir()), None)
    if root is None:
        raise InputError(f"{here} is not inside a DVC project.")
    return root


def own(key: str, kind: type[T], name: str | None = None) -> T:
    """A key of this experiment's params.yaml, or one named entry under that key."""
    return _typed(OWN, [key, name] if name else [key], kind)


def shared(key: str, kind: type[T], name: str | None = None) -> T:
    """As `own`, from the root params.yaml."""
    return _typed(project_root() / OWN, [key, name] if name else [key], kind)


def whole(path: Path, kind: type[T]) -> T:
    return _typed(path, [], kind)


def _typed(path: Path, keys: list[str], kind: type[T]) -> T:
    value = _load(path.resolve())
    for key in keys:
        if not isinstance(value, dict) or key not in value:
            raise InputError(f"{path}: {'.'.join(keys)} is missing.")
        value = value[key]
    adapter = TypeAdapter(kind)
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        faults = (_describe(fault, keys, adapter.json_schema()) for fault in error.errors())
        raise InputError(f"{path}: {' '.join(faults)}") from None


def _describe(fault: Any, keys: list[str], schema: dict[str, Any]) -> str:
    place = ".".join(map(str, [*keys, *fault["loc"]]))
    if fault["type"] != "extra_forbidden":
        return f"{place}: {fault['msg'].removeprefix('Value error, ').rstrip('.')}."
    known = {
        name for model in [schema, *schema.get("$defs", {}).values()] for name in model.get("properties", ())
    }
    close = get_close_matches(str(fault["loc"][-1]), sorted(known - {fault["loc"][-1]}), n=1)
    return f"{place} is not a setting here." + (f" Did you mean {close[0]}?" if close else "")


@cache
def _load(path: Path) -> Any:
    try:
        return YAML(typ="safe").load(path)  # YAML 1.2, as DVC reads it
    except YAMLError as error:
        raise InputError(f"{path}: {error}") from None
