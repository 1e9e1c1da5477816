"""Typed settings from YAML. An unknown key is an error."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)
from ruamel.yaml import YAML, YAMLError

from colingua.errors import InputError

MAX_BYTES = 5_000_000
Name = Annotated[
    str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9+_-]*$")
]  # also names a file or stage
Paths = Annotated[
    list[Path], BeforeValidator(lambda value: [value] if isinstance(value, str | Path) else value)
]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def read_yaml(path: Path) -> Any:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES // 10**6} MB for settings.")
    try:
        return YAML(typ="safe").load(path)  # YAML 1.2, as DVC reads it: `no` is Norwegian
    except YAMLError as error:
        raise InputError(f"{path}: {' '.join(str(error).split())}") from None


def read_plan(plan: str | Path | Mapping[str, Any]) -> tuple[Any, object, Path]:
    """Its values, its name in messages, and the folder that its paths start from."""
    if isinstance(plan, Mapping):
        return dict(plan), "the plan", Path()
    return read_yaml(Path(plan)), plan, Path(plan).parent


def typed[T](value: Any, kind: type[T], origin: object, keys: Sequence[str] = ()) -> T:
    """What stands under `keys` in `value`, checked against `kind`."""
    for key in keys:
        if not isinstance(value, dict) or key not in value:
            raise InputError(f"{origin}: {'.'.join(keys)} is missing.")
        value = value[key]
    adapter = TypeAdapter(kind)
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        faults = (_describe(fault, keys, adapter.json_schema()) for fault in error.errors())
        raise InputError(f"{origin}: {' '.join(faults)}") from None


def _describe(fault: Any, keys: Sequence[str], schema: dict[str, Any]) -> str:
    place = ".".join(map(str, [*keys, *fault["loc"]])) or "the file"
    if fault["type"] != "extra_forbidden":
        return f"{place}: {fault['msg'].removeprefix('Value error, ').rstrip('.')}."
    models = [schema, *schema.get("$defs", {}).values()]
    known = {name for model in models for name in model.get("properties", ())}
    close = get_close_matches(str(fault["loc"][-1]), sorted(known - {fault["loc"][-1]}), n=1)
    return f"{place} is not a setting here." + (f" Did you mean {close[0]}?" if close else "")
