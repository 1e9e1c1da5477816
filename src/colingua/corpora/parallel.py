"""Parallel text, as a table with one column per language and one row per sentence."""

from collections.abc import Mapping, Sequence
from itertools import dropwhile
from pathlib import Path

import polars as pl

from colingua.corpora.lines import read_lines
from colingua.errors import InputError
from colingua.languages.codes import find


def read_parallel(paths: Mapping[str, Path], encoding: str = "utf-8") -> pl.DataFrame:
    """Line-aligned files, by language. A blank line is a sentence that one language lacks."""
    if not paths:
        raise InputError("Parallel text needs one file for each language, and none was given.")
    columns = {
        language: pl.Series(list(read_lines(path, encoding)), dtype=pl.String).str.strip_chars()
        for language, path in paths.items()
    }
    filled = {language: _filled_length(column, paths[language]) for language, column in columns.items()}
    longest = max(filled, key=lambda language: filled[language])
    for language, column in columns.items():
        if len(column) < filled[longest]:
            raise InputError(
                f"Parallel files differ in length: {paths[longest]} has {filled[longest]:,} lines, "
                f"and {paths[language]} has {len(column):,}."
            )
    return _without_blank_rows(
        pl.DataFrame({name: lines[: filled[longest]] for name, lines in columns.items()})
    )


def read_parallel_tsv(
    path: Path, languages: Sequence[str] | None = None, encoding: str = "utf-8"
) -> pl.DataFrame:
    """One tab-separated column per language, named by a header or else by `languages`, in order."""
    rows = [(n, _cells(line)) for n, line in enumerate(read_lines(path, encoding), 1) if line.strip()]
    rows = list(dropwhile(lambda row: len(row[1]) < 2, rows))
    header = [find(cell) for cell in rows[0][1]]
    if all(header):
        languages, rows = header, rows[1:]
    return pl.DataFrame([cells for _, cells in rows], dict.fromkeys(languages, pl.String), orient="row")


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("\t")]


def _filled_length(lines: pl.Series, path: Path) -> int:
    filled = (lines != "").arg_true()
    if filled.is_empty():
        raise InputError(f"{path}: the file holds no text.")
    return filled[-1] + 1


def _without_blank_rows(table: pl.DataFrame) -> pl.DataFrame:
    return table.filter(pl.any_horizontal(pl.all() != ""))
