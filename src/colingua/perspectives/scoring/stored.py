"""Arrays and a typed header in one safetensors file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from colingua.corpora.writing import replacing
from colingua.errors import InputError


def write_arrays(path: Path, header: BaseModel, arrays: dict[str, np.ndarray]) -> None:
    # safetensors writes an array's memory as it lies, whatever its strides.
    in_order = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    with replacing(path) as scratch:
        scratch.write_bytes(save(in_order, {"header": header.model_dump_json()}))


@contextmanager
def opened[Header: BaseModel](
    path: Path, kind: type[Header], what: str
) -> Iterator[tuple[Header, dict[str, np.ndarray]]]:
    """An array that turns out missing or misshapen inside the block is reported as the file's fault."""
    if not path.is_file():
        raise InputError(f"{path}: there is no such file.")
    try:
        with safe_open(path, "np") as file:
            header = kind.model_validate_json((file.metadata() or {})["header"])
            yield header, {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (SafetensorError, KeyError, ValueError) as error:
        raise InputError(f"{path}: not {what}, or damaged, or of a later format.") from error


def named(**tuples: Any) -> dict[str, np.ndarray]:
    """The arrays of some named tuples, each as TUPLE.FIELD."""
    return {
        f"{name}.{field}": array for name, one in tuples.items() for field, array in one._asdict().items()
    }


def among[Fields: Any](arrays: dict[str, np.ndarray], name: str, kind: type[Fields]) -> Fields:
    """Undoes `named` for one tuple."""
    return kind(*(arrays[f"{name}.{field}"] for field in kind._fields))
