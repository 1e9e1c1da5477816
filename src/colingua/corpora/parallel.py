"""Parallel text, as a table with one column per language and one row per sentence."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from colingua.corpora.lines import read_lines, unquote
from colingua.errors import InputError
from colingua.languages.codes import find

# Usual column names, some of them also ISO 639 codes. Write Indonesian as "ind" and Norwegian as "nor".
_NOT_LANGUAGES = {"id", "idx", "key", "no", "nr", "num", "ref", "row", "src", "tgt", "trg", "url"}
_NOT_LANGUAGES |= {"source", "target", "sentence", "text", "translation"}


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
    for language, length in filled.items():
        if length < filled[longest]:
            raise InputError(
                f"Parallel files differ in length: {paths[longest]} has {filled[longest]:,} lines, "
                f"and {paths[language]} has {length:,}, not counting blank lines at the end."
            )
    return _without_blank_rows(
        pl.DataFrame({name: lines[: filled[longest]] for name, lines in columns.items()})
    )


def read_parallel_tsv(
    path: Path, languages: Sequence[str] | None = None, encoding: str = "utf-8"
) -> pl.DataFrame:
    """Tab-separated text with one column per language.

    A header names the columns, by code or name, and `languages` then picks among them. In a file without
    a header, `languages` names every column in order.
    """
    lines = enumerate(read_lines(path, encoding), 1)
    rows = [(number, line.split("\t")) for number, line in lines if line.strip()]
    if not rows:
        raise InputError(f"{path}: the file holds no text.")
    header_at, columns = _header(rows, languages, path)
    if not (columns or languages):
        raise InputError(
            f"{path}, line {rows[0][0]}: expected a tab-separated header that names two or more languages. "
            "Add one, or give the language of each column."
        )
    width = len(rows[header_at or 0][1]) if columns else len(languages or ())
    columns = columns or {language: column for column, language in enumerate(languages or ())}
    body = rows if header_at is None else rows[header_at + 1 :]
    for number, cells in body:
        if len(cells) < width or any(cell.strip() for cell in cells[width:]):
            raise InputError(f"{path}, line {number}: {len(cells)} tab-separated cells in place of {width}.")
    table = {
        language: unquote(pl.Series([cells[column].strip() for _, cells in body], dtype=pl.String))
        for language, column in columns.items()
    }
    for language, sentences in table.items():
        if (sentences == "").all():
            raise InputError(f"{path}: the column for {language} holds no text.")
    return _without_blank_rows(pl.DataFrame(table))


def _header(
    rows: list[tuple[int, list[str]]], languages: Sequence[str] | None, path: Path
) -> tuple[int | None, dict[str, int]]:
    """Which row is the header, if any, and the column of each language in it. Titles may stand above."""
    for index, (number, cells) in enumerate(rows):
        names = [cell.strip(' "') for cell in cells]
        if sum(map(bool, names)) < 2:
            continue
        codes = [None if name.casefold() in _NOT_LANGUAGES else find(name) for name in names]
        found = [code for code in codes if code]
        wanted = {language: find(language) for language in languages or found}
        if len(found) < 2:
            return (index, {}) if {name.casefold() for name in names} <= _NOT_LANGUAGES | {""} else (None, {})
        for language, code in wanted.items():
            if found.count(code or language) != 1:
                raise InputError(f"{path}, line {number}: the header must name {language} exactly once.")
        return index, {language: codes.index(code) for language, code in wanted.items()}
    return None, {}


def _filled_length(lines: pl.Series, path: Path) -> int:
    filled = (lines != "").arg_true()
    if filled.is_empty():
        raise InputError(f"{path}: the file holds no text.")
    return filled[-1] + 1


def _without_blank_rows(table: pl.DataFrame) -> pl.DataFrame:
    return table.filter(pl.any_horizontal(pl.all() != ""))
