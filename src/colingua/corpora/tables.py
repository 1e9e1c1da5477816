"""Delimited text and spreadsheets, read as rows of text that remember their line."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from python_calamine import CalamineError, CalamineWorkbook

from colingua.errors import InputError

MAX_BYTES = 100_000_000
SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".ods"}
_SEPARATORS = "\t;|,"  # on a tie the comma loses, since it may be a decimal mark


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_rows(path: Path, *, sheet: str | None = None, encoding: str = "utf-8") -> list[Row]:
    """The rows that hold anything, with white space trimmed from every cell."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES // 10**6} MB for a table.")
    if path.suffix.lower() in (".gz", ".zip"):
        raise InputError(f"{path}: unpack the table first.")
    rows = _sheet_rows(path, sheet) if path.suffix.lower() in SPREADSHEETS else _text_rows(path, encoding)
    trimmed = (Row(line, [cell.strip() for cell in cells]) for line, cells in rows)
    filled = [row for row in trimmed if any(row.cells)]
    if not filled:
        raise InputError(f"{path}: the table is empty.")
    return filled


def _sheet_rows(path: Path, sheet: str | None) -> list[Row]:
    try:
        with CalamineWorkbook.from_path(path) as workbook:
            names = workbook.sheet_names
            wanted = names if sheet is None else set(names) & {sheet}
            sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in wanted]
            filled = [found for found in sheets if found.height] or sheets[:1]
            if len(filled) != 1:
                raise InputError(
                    f"{path}: choose one of its sheets (--sheet, or `sheet` in a plan): {', '.join(names)}."
                )
            grid = filled[0].to_python(skip_empty_area=False)
    except CalamineError as error:
        raise InputError(f"{path}: not a readable spreadsheet ({error}).") from error
    return [Row(line, [str(cell) for cell in cells]) for line, cells in enumerate(grid, 1)]


def _text_rows(path: Path, encoding: str) -> list[Row]:
    try:
        text = path.read_text(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"{path}: can't be read as {encoding} ({error}). "
            "Save it as UTF-8, or give --encoding (`encoding` in a plan)."
        ) from error
    separator = max(_SEPARATORS, key=lambda candidate: _agreement(text, candidate))
    try:
        # Strict reading shows a stray quote, but would also refuse a space after a closing one.
        rows = _quoted_rows(re.sub(rf'" +(?=[{separator}\n]|\Z)', '"', text), separator, path, strict=True)
    except InputError:
        if separator != "\t":
            raise
        # Tab-separated files are often written with no quoting at all.
        return [Row(line, cells.split("\t")) for line, cells in enumerate(text.split("\n"), 1)]
    for line, cells in rows if separator == "\t" else []:
        if any("\t" in cell and "\n" in cell for cell in cells):
            raise InputError(f"{path}, line {line}: a quote is left open, and takes in the rows below it.")
    return _quoted_rows(text, separator, path, strict=False) if '" ' in text else rows


def _quoted_rows(text: str, separator: str, path: Path, *, strict: bool) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}. Is a quote left open?") from error
    return rows


def _agreement(text: str, separator: str) -> int:
    """How many of the first rows this separator cuts into one and the same number of cells."""
    # A tab is seldom inside quotes, and a stray quote would hide the rows below it.
    quoting: Literal[0, 3] = csv.QUOTE_NONE if separator == "\t" else csv.QUOTE_MINIMAL
    rows = islice(csv.reader(io.StringIO(text[:100_000]), delimiter=separator, quoting=quoting), 200)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values(), default=0)
