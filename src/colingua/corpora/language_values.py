"""A table with one number for each language, such as its data size."""

import re
from collections.abc import Callable, Collection

import pandas as pd

from colingua.corpora.numbers import parse_numbers
from colingua.corpora.pair_tables import (
    Table,
    TableFormat,
    cell_table,
    column_name,
    language_at,
    origin_of,
    rows_below,
    rows_of,
)
from colingua.errors import InputError
from colingua.languages.codes import find
from colingua.languages.lookup import look_up

_LANGUAGE = ("language", "source", "lang")
_TARGET = re.compile(r"(.*_)?(target|tgt|trg).*|(test|eval)(_?lang.*)?|to")
_TOTALS = {"sum", "total", "avg", "average", "mean"}

Values = list[tuple[str, float]]


def read_sizes(table: Table, form: TableFormat) -> Values:
    origin = origin_of(table)
    found = _below_header(table, ["size", "source_size", "train", "examples"], form)
    if found is None:
        raise InputError(f"{origin}: found no header. Name the columns language and size.")
    values = _values(*found, origin, form)
    for line, _, text, size in values.itertuples():
        if form.decimal is None and size < 1000 and re.fullmatch(r"\d+\.\d{3}", text):
            raise InputError(
                f"{origin}, line {line}: {text!r} has a decimal point or a thousands point: "
                "say which with --decimal."
            )
        if size % 1:
            raise InputError(f"{origin}, line {line}: {text!r} is not a whole number of examples.")
    return list(zip(values["code"], values["number"], strict=True))


def read_scores(table: Table, form: TableFormat, is_target: Callable[[str], bool]) -> Values | None:
    """The scores on one target. None for a table that has no such header, or is a table of pairs."""
    origin, found = origin_of(table), _below_header(table, ["score"], form)
    if found is None or {"source", "target"} <= set(found[0].columns):
        return None
    cells, language, score = found
    for name, labels in cells.items():
        if _TARGET.fullmatch(str(name)) and labels.map(find).notna().any():
            wanted = _codes(labels, origin).map(is_target)
            cells = cells[wanted & ~_codes(cells[language], origin).map(is_target)]
            if cells.empty:
                raise InputError(f"{origin}: no row has this target in the column {name}.")
            break
    values = _values(cells, language, score, origin, form)
    return list(zip(values["code"], values["number"], strict=True))


def _below_header(
    table: Table, names: Collection[str], form: TableFormat
) -> tuple[pd.DataFrame, str, str] | None:
    """The cells by line, the column of languages, and the first of `names`. Above the header is a title."""
    rows, origin = rows_of(table, form), origin_of(table)
    for position, header in enumerate(rows):
        columns = [column_name(cell) for cell in header.cells]
        used = [next((name for name in kind if name in columns), "") for kind in (_LANGUAGE, names)]
        if all(used):
            if twice := [name for name in used if columns.count(name) > 1]:
                raise InputError(f"{origin}, line {header.line}: more than one column is named {twice[0]}.")
            return cell_table(columns, rows_below(rows, position), origin), used[0], used[1]
    return None


def _values(cells: pd.DataFrame, language: str, value: str, origin: str, form: TableFormat) -> pd.DataFrame:
    codes = _codes(cells[language], origin)
    numbers = parse_numbers(cells[value].to_frame(""), origin, form.decimal)[""]
    if numbers.isna().all():
        raise InputError(f"{origin}: there are no numbers below the header.")
    return pd.DataFrame({"code": codes, "text": cells[value], "number": numbers}).dropna()


def _codes(labels: pd.Series, origin: str) -> pd.Series:
    codes = {}
    for line, label in labels.drop_duplicates().items():
        if label.lower() in _TOTALS:
            raise InputError(f"{origin}, line {line}: {label!r} looks like a summary. Remove that row.")
        codes[label] = language_at(label, origin, line, read=lambda name: look_up(name).code)
    return labels.map(codes)
