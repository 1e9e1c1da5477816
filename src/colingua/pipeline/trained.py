"""What a stage that trains rankers leaves behind: one folder for each benchmark and feature set."""

from collections.abc import Callable, Mapping
from pathlib import Path

import pandas as pd

from colingua.corpora.writing import write_text
from colingua.pipeline.frames import write_table
from colingua.ranking.cross_validation import cross_validate, with_progress
from colingua.ranking.folds import WHOLE, split
from colingua.ranking.scorers import Scorer, StoredRanker


def train_and_store(
    pairs: pd.DataFrame, fit: Callable[[str, pd.DataFrame], Mapping[str, Scorer]], folder: Path
) -> None:
    """Held-out predictions, the audit of their folds, and each ranker fitted on the whole table."""
    held_out = cross_validate(with_progress(split(pairs), pairs["target"].nunique()), fit)
    write_table(folder / "predictions.parquet", held_out.predictions)
    write_table(folder / "sides.parquet", held_out.sides)
    if len(held_out.checks):
        write_table(folder / "checks.parquet", held_out.checks)
    for name, scorer in fit(WHOLE, pairs).items():
        write_text(folder / f"{name}.json", StoredRanker(scorer=scorer).model_dump_json())
