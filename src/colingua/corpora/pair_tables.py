"""Tables about language pairs: `source,target,…` rows, or a matrix with the sources as rows."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

from colingua.corpora.limits import MAX_PAIRS, check_cells, check_table_size
from colingua.corpora.numbers import is_numeric, parse_numbers
from colingua.corpora.tables import Row, fitted_rows, read_rows
from colingua.errors import InputError
from colingua.languages.codes import find, name_of, resolve

type Table = str | Path | pd.DataFrame
_TITLE_LINES = 1_000
_PAIR = ["source", "target"]
# Each is also an ISO 639 code. The second kind are well-known ones, doubted only at a matrix's end.
_SUMMARIES, _LIKELY_SUMMARIES = {"all", "max", "med", "mix", "std", "top", "tot"}, {"min", "sd", "se"}
_TARGET_WORDS = ("target", "tgt", "trg", "test", "eval")


@dataclass(frozen=True)
class TableFormat:
    sheet: str | None = None
    last_row: int | None = None
    encoding: str = "utf-8"
    decimal: str | None = None


def origin_of(table: Table) -> str:
    return "the data frame" if isinstance(table, pd.DataFrame) else str(table)


def read_pair_table(table: Table, form: TableFormat | None = None, *, scored: bool = True) -> pd.DataFrame:
    """ISO 639-3 `source` and `target`, then the numeric columns, with `score` among them if `scored`.

    `attrs["text_columns"]` names the columns that were passed over.
    """
    form, origin = form or TableFormat(), origin_of(table)
    if form.decimal not in (None, ".", ","):
        raise InputError(f"the decimal mark is '.' or ',', not {form.decimal!r}.")
    cells = _cells(rows_of(table, form, MAX_PAIRS + _TITLE_LINES if scored else None), origin)
    if scored and "score" not in cells:
        raise InputError(f"{origin}: no column is named score. Its columns: {', '.join(cells.columns)}.")
    numeric = [name for name in cells if name == "score" or (name not in _PAIR and is_numeric(cells[name]))]
    if cells.empty or not numeric:
        raise InputError(f"{origin}: there are no numbers below the header.")
    pairs = parse_numbers(cells[numeric], origin, form.decimal)
    for side in reversed(_PAIR):
        pairs.insert(0, side, _languages(cells[side], origin))
    pairs = _without_repeats(pairs, origin).sort_values(["target", "source"], ignore_index=True)
    pairs.attrs["text_columns"] = [name for name in cells if name not in pairs]
    return pairs


def column_name(cell: str) -> str:
    return re.sub(r"\W+", "_", cell.lower()).strip("_")


def rows_of(table: Table, form: TableFormat, max_lines: int | None = None) -> list[Row]:
    if not isinstance(table, pd.DataFrame) and Path(table).suffix.lower() == ".parquet":
        table = _parquet(Path(table))
    if isinstance(table, pd.DataFrame):
        frame = table if pd.api.types.is_integer_dtype(table.index) else table.reset_index()
        grid = [list(map(str, frame.columns)), *frame.astype(str).fillna("").to_numpy().tolist()]
        return [Row(line, [cell.strip() for cell in cells]) for line, cells in enumerate(grid, 1)]
    rows = read_rows(Path(table), sheet=form.sheet, encoding=form.encoding, max_lines=max_lines)
    return [row for row in rows if form.last_row is None or row.line <= form.last_row]


def _parquet(path: Path) -> pd.DataFrame:
    check_table_size(path)
    try:
        stated = pq.read_metadata(path)
        check_cells(path, stated.num_rows, stated.num_columns)
        return pd.read_parquet(path)
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{path}: not a readable Parquet file ({error}).") from error


def _cells(rows: list[Row], origin: str) -> pd.DataFrame:
    """Text columns, indexed by line. Whatever stands above the header is a title."""
    for position, header in enumerate(rows):
        names = [column_name(cell) for cell in header.cells]
        is_long = set(_PAIR) <= set(names)
        if is_long or _heads_matrix(header):
            body = rows_below(rows, position)
            return _long(Row(header.line, names), body, origin) if is_long else _matrix(header, body, origin)
    raise InputError(
        f"{origin}: found no header. Name the columns source, target and score, "
        "or give a matrix with the targets in its first row and the sources in its first column."
    )


def _heads_matrix(row: Row) -> bool:
    labels = [cell for cell in row.cells[1:] if cell and cell.lower() not in _TARGET_WORDS]
    languages = sum(find(label) is not None for label in labels)
    return languages >= 2 and 2 * languages > len(labels) and not is_numeric(pd.Series(labels[-1:]))


def _long(header: Row, body: list[Row], origin: str) -> pd.DataFrame:
    named = [name for name in header.cells if name]
    if repeated := {name for name in named if named.count(name) > 1}:
        raise InputError(f"{origin}, line {header.line}: more than one column is named {min(repeated)}.")
    return _grid(header.cells, body, origin)[named]


def _matrix(header: Row, body: list[Row], origin: str) -> pd.DataFrame:
    labels = header.cells
    if body and find(labels[0]) and all(len(row.cells) == len(labels) + 1 for row in body):
        labels = ["", *labels]  # R leaves out the corner cell
    first = min((next(i for i, cell in enumerate(row.cells) if cell) for row in body), default=0)
    if labels[first].lower().startswith(_TARGET_WORDS):
        raise InputError(
            f"{origin}, line {header.line}: the corner cell {labels[first]!r} suggests that the rows are "
            "targets. If they are, transpose the table. If they are sources, write source in that cell."
        )
    for label in filter(None, labels[first + 1 :]):
        language_at(label, origin, header.line)
    grid = _grid(labels, body, origin)
    sources = grid.iloc[:, first]
    for line, label in [(header.line, grid.columns[-1]), *sources.tail(1).items()]:
        language_at(label, origin, line, _LIKELY_SUMMARIES)
    return pd.concat(
        pd.DataFrame({"source": sources, "target": label, "score": grid.iloc[:, column]})
        for column, label in enumerate(labels)
        if column > first and label
    )


def _grid(names: list[str], body: list[Row], origin: str) -> pd.DataFrame:
    width = max(column for column, name in enumerate(names, 1) if name)
    return cell_table(names[:width], body, origin)


def rows_below(rows: list[Row], header: int) -> list[Row]:
    """Without comments, and without the header where it is repeated."""
    return [row for row in rows[header + 1 :] if row.cells != rows[header].cells and row.cells[0][:1] != "#"]


def cell_table(names: list[str], body: list[Row], origin: str) -> pd.DataFrame:
    """Text columns, indexed by line."""
    cells = [row.cells for row in fitted_rows(body, len(names), origin, "Is a separator inside a value?")]
    return pd.DataFrame(cells, index=[row.line for row in body], columns=names, dtype=str)


def _languages(labels: pd.Series, origin: str) -> pd.Series:
    distinct = labels.drop_duplicates()
    return labels.map({label: language_at(label, origin, line) for line, label in distinct.items()})


def language_at(
    label: str,
    origin: str,
    line: object,
    doubted: set[str] = _SUMMARIES,
    read: Callable[[str], str] = resolve,
) -> str:
    if not label:
        raise InputError(f"{origin}, line {line}: a language is missing. Is this a row of totals or units?")
    if label.lower() in doubted:
        raise InputError(
            f"{origin}, line {line}: {label!r} looks like a summary. Remove it or, if it is the language, "
            f"write {name_of(resolve(label))}."
        )
    try:
        return read(label)
    except InputError as error:
        raise InputError(f"{origin}, line {line}: {error}") from None


def _without_repeats(pairs: pd.DataFrame, origin: str) -> pd.DataFrame:
    pairs = pairs.dropna(subset=pairs.columns.difference(_PAIR), how="all").drop_duplicates()
    if (repeated := pairs.duplicated(_PAIR)).any():
        source, target = pairs.loc[repeated.to_numpy(), _PAIR].iloc[0]
        lines = pairs.index[(pairs["source"] == source) & (pairs["target"] == target)]
        raise InputError(
            f"{origin}, lines {lines[0]} and {lines[1]}: {source} → {target} has different values. "
            "Keep one row for each pair of languages."
        )
    return pairs
