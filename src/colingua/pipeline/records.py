"""Descriptions of MLflow runs. Stages write them under build/runs, and the `track` stage logs them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel

from colingua.corpora.digests import file_digest
from colingua.corpora.writing import write_text

if TYPE_CHECKING:
    import pandas as pd

RUNS = Path("build/runs")
RECORD = "record.json"
ARTIFACTS = "artifacts"
MODEL, MODEL_INPUT = "ranker.json", "input.parquet"
SCORER, SCORER_OUTPUT = "scorer.safetensors", "output.parquet"


class Child(BaseModel):
    name: str
    params: dict[str, str | int | float]
    metrics: dict[str, float]


class Record(Child):
    """One run. Its folder may also hold an `artifacts` folder, and a ranker with an example of its input."""

    format: Literal[1] = 1
    view: str  # runs of one view are compared with each other
    columns: list[str]  # the parameters and metrics that the view shows; it sorts by the first
    data: dict[str, str]  # SHA-256 by name
    tags: dict[str, str] = {}
    children: list[Child] = []

    def save(self, folder: Path) -> None:
        write_text(folder / RECORD, self.model_dump_json())


def content_keys() -> dict[str, Path]:
    """Each record's folder by a hash of its content. Pictures only redraw that content, and don't count."""
    folders = sorted(path.parent for path in RUNS.rglob(RECORD))
    return {
        file_digest(*sorted(path for path in folder.rglob("*") if path.suffix in (".json", ".csv"))): folder
        for folder in folders
    }


def metrics_of(rows: pd.DataFrame, by: str | None = None) -> dict[str, float]:
    """The numbers of one row, or of several under names such as `pearson.eng`."""
    numbers = rows.set_axis(list(rows[by]) if by else [""] * len(rows)).select_dtypes("number")
    return {f"{name}.{key}".rstrip("."): value for (key, name), value in numbers.stack().dropna().items()}
