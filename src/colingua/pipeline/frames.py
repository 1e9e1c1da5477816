"""Tables between stages: Parquet with a format version under build/, CSV under results/."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from colingua.corpora.writing import replacing, write_text
from colingua.errors import InputError

FORMAT = 1


def write_table(path: Path, table: pd.DataFrame) -> None:
    table = table.copy(deep=False)
    table.attrs = {"format": FORMAT}
    with replacing(path) as scratch:
        table.to_parquet(scratch, index=False)


def read_table(path: Path) -> pd.DataFrame:
    table = pd.read_parquet(path)
    if table.attrs.pop("format", None) != FORMAT:
        raise InputError(f"{path}: not a table of format {FORMAT}.")
    return table


def write_csv(path: Path, table: pd.DataFrame, digits: int = 4) -> None:
    rounded = table.round(digits).replace(-0.0, 0.0)
    write_text(path, rounded.to_csv(index=False, lineterminator="\n"))


def read_csv(path: Path, text: Sequence[str] = ()) -> pd.DataFrame:
    """The columns in `text` hold names, even where these look like numbers, as the topic 1.10 does."""
    # Only an empty cell is missing: `nan` is a language code, and `none` a feature set.
    return pd.read_csv(path, keep_default_na=False, na_values=[""], dtype=dict.fromkeys(text, "str"))


def stacked(tables: Mapping[str, pd.DataFrame], column: str) -> pd.DataFrame:
    """One below another, with each one's key in a first column."""
    return pd.concat(tables, names=[column]).reset_index(column).reset_index(drop=True)
