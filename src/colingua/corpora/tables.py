"""Delimited text and spreadsheets, read as rows of text that remember their line."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from colingua.corpora.decoding import decode
from colingua.corpora.limits import check_table_size
from colingua.corpora.lines import MAX_LINE_CHARACTERS, split_lines
from colingua.corpora.spreadsheets import SPREADSHEETS, read_sheet
from colingua.errors import InputError

_SEPARATORS = "\t;|,"  # on a tie the comma loses, since it may be a decimal mark


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_rows(
    path: Path, *, sheet: str | None = None, encoding: str = "utf-8", max_lines: int | None = None
) -> list[Row]:
    """The rows that hold anything, with white space trimmed from every cell.

    A text file with more than `max_lines` filled lines is refused before it is parsed.
    """
    check_table_size(path)
    if path.suffix.lower() in (".gz", ".zip"):
        raise InputError(f"{path}: unpack the table first.")
    is_sheet = path.suffix.lower() in SPREADSHEETS
    rows = _sheet_rows(path, sheet) if is_sheet else _text_rows(_text(path, encoding, max_lines), path)
    trimmed = (Row(line, [cell.strip() for cell in cells]) for line, cells in rows)
    filled = [row for row in trimmed if any(row.cells)]
    if not filled:
        raise InputError(f"{path}: the table is empty.")
    return filled


def fitted_rows(body: Iterable[Row], width: int, origin: object, hint: str) -> Iterator[Row]:
    """Each row with `width` cells. One that fills more was cut in the wrong place."""
    for line, cells in body:
        if any(cells[width:]):
            raise InputError(f"{origin}, line {line}: more cells than the header has. {hint}")
        yield Row(line, (cells + [""] * width)[:width])


def _sheet_rows(path: Path, sheet: str | None) -> list[Row]:
    return [Row(line, cells) for line, cells in enumerate(read_sheet(path, sheet), 1)]


def _text(path: Path, encoding: str, max_lines: int | None) -> str:
    parts, filled = [], 0
    with path.open("rb") as file:
        for lines in split_lines(
            decode(file, path, encoding, MAX_LINE_CHARACTERS), path, MAX_LINE_CHARACTERS
        ):
            parts.append("\n".join(lines) + "\n")
            filled += len(lines) - lines.count("")
            if max_lines is not None and filled > max_lines:
                raise InputError(f"{path}: longer than the limit of {max_lines:,} lines for this table.")
    return "".join(parts).removeprefix("\ufeff")


def _text_rows(text: str, path: Path) -> list[Row]:
    separator = max(_SEPARATORS, key=lambda candidate: _agreement(text, candidate))
    try:
        # Strict reading shows a stray quote, but would also refuse a space after a closing one.
        rows = _quoted_rows(re.sub(rf'" +(?=[{separator}\n]|\Z)', '"', text), separator, path, strict=True)
    except InputError:
        if separator != "\t":
            raise
        # Tab-separated files are often written with no quoting at all.
        return [Row(line, cells.split("\t")) for line, cells in enumerate(text.split("\n"), 1) if cells]
    for line, cells in rows if separator == "\t" else []:
        if any("\t" in cell and "\n" in cell for cell in cells):
            raise InputError(f"{path}, line {line}: a quote is left open, and takes in the rows below it.")
    return _quoted_rows(text, separator, path, strict=False) if '" ' in text else rows


def _quoted_rows(text: str, separator: str, path: Path, *, strict: bool) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    rows, line = [], 1
    try:
        for cells in reader:
            if cells:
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
