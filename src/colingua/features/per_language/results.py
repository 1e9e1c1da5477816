"""Small stored results, as JSON with a format version."""

from math import nan
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from colingua.corpora.writing import write_text
from colingua.errors import InputError
from colingua.features.estimate import Estimate


class _Stored(BaseModel):
    model_config = ConfigDict(ser_json_inf_nan="constants")

    format: Literal[1] = 1

    def write(self, path: Path) -> None:
        write_text(path, self.model_dump_json(indent=2))

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate_json(path.read_bytes())
        except ValidationError as error:
            raise InputError(f"{path}: not a result of format 1. Delete it, and it is made again.") from error


class Context(_Stored):
    tagger: str
    accuracy: dict[str, int | float] = Field(default_factory=dict)
    ptr: Estimate
    vtr: Estimate


class PairResult(_Stored):
    """A raw hit ratio, or an emotion distance with its alignment's precision."""

    estimate: Estimate
    precision: float = nan
    baseline: float = nan
