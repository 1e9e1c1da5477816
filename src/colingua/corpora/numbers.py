"""Cells of text as numbers, with either decimal mark."""

import numpy as np
import pandas as pd

from colingua.errors import InputError

_MISSING = ["", "-", "–", "—", "na", "n/a", "#n/a", "nan", "none", "null", "<na>"]
_GROUP_MARK = {".": ",", ",": "."}


def is_missing(cells: pd.Series) -> pd.Series:
    return cells.str.lower().isin(_MISSING)


def is_numeric(cells: pd.Series) -> bool:
    """Whether a column is meant to hold numbers, whatever typing errors are in it."""
    filled = _bare(cells[~is_missing(cells)])
    return bool((_fits(filled, ".") | _fits(filled, ",")).mean() >= 0.5)


def parse_numbers(columns: pd.DataFrame, origin: str, decimal: str | None = None) -> pd.DataFrame:
    """Floats for columns of text that are indexed by line. The cells themselves show the decimal mark."""
    mark = decimal or _decimal_mark(columns, origin)
    return columns.apply(lambda cells: _parse(cells, origin, mark))


def _parse(cells: pd.Series, origin: str, mark: str) -> pd.Series:
    missing = is_missing(cells)
    bare = _bare(cells)
    _refuse(cells, ~missing & ~_fits(bare, mark), origin, f"is not a number with {mark!r} as decimal mark")
    percent = cells.str.endswith("%")
    _refuse(cells, ~missing & ~percent & percent.any(), origin, "has no % sign, unlike other values")
    grouped, fractional = (bare.str.contains(sign, regex=False) for sign in (_GROUP_MARK[mark], mark))
    _refuse(
        cells, grouped & ~fractional & fractional.any(), origin, "may use another decimal mark than the rest"
    )
    numbers = bare.mask(missing).str.replace(_GROUP_MARK[mark], "").str.replace(mark, ".").astype(float)
    _refuse(cells, np.isinf(numbers), origin, "is too large")
    return numbers


def _decimal_mark(columns: pd.DataFrame, origin: str) -> str:
    cells = pd.concat([columns[name] for name in columns])
    cells = cells[cells.str.contains("[.,]")]
    point, comma = (_fits(_bare(cells), mark) for mark in ".,")
    only_point, only_comma = (point & ~comma).sum(), (comma & ~point).sum()
    if not only_point and not only_comma:
        for _, column in columns.items():  # beside 950, 12.000 is likelier twelve thousand than twelve
            beside_hundreds = column.str.fullmatch(r"\d{3}").any()
            _refuse(
                column,
                column.str.contains(r"\d\.\d") & beside_hundreds,
                origin,
                "has a decimal point or a thousands point: say which with --decimal",
            )
        ambiguous = point & cells.str.contains(",")
        _refuse(
            cells, ambiguous, origin, "has a decimal comma or a thousands comma: say which with --decimal"
        )
    return "," if only_comma > only_point else "."


def _bare(cells: pd.Series) -> pd.Series:
    cells = cells.str.lower().replace({"true": "1", "yes": "1", "false": "0", "no": "0"})
    ungrouped = cells.str.replace("[ '’\u00a0\u202f](\\d{3})", r"\1", regex=True)
    return ungrouped.str.replace("−", "-").str.rstrip("% \u00a0\u202f")


def _fits(cells: pd.Series, mark: str) -> pd.Series:
    whole = rf"([1-9][0-9]{{0,2}}(\{_GROUP_MARK[mark]}[0-9]{{3}})+|[0-9]+)"
    return cells.str.fullmatch(rf"[+-]?({whole}(\{mark}[0-9]*)?|\{mark}[0-9]+)([eE][+-]?[0-9]+)?")


def _refuse(cells: pd.Series, faulty: pd.Series, origin: str, cause: str) -> None:
    if faulty.any():
        first = int(faulty.argmax())
        column = f", column {cells.name}" if cells.name else ""
        raise InputError(f"{origin}, line {cells.index[first]}{column}: {cells.iloc[first]!r} {cause}.")
