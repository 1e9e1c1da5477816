"""One language's side of a parallel text. A blank line is a sentence that this language lacks."""

from pathlib import Path

import polars as pl

from colingua.corpora.lines import read_lines
from colingua.corpora.quoting import unquote
from colingua.errors import InputError
from colingua.languages.codes import find

# Usual column names that are also ISO 639 codes. Write Indonesian as "ind" and Norwegian as "nor".
_NOT_LANGUAGES = {"id", "idx", "key", "no", "nr", "num", "ref", "row", "src", "tgt", "trg", "url"}


def read_side(path: Path, language: str, encoding: str = "utf-8") -> pl.Series:
    """The lines of a line-aligned file, or this language's column of a tab-separated one with a header."""
    lines = list(read_lines(path, encoding))
    filled = [line for line in lines if line.strip()]
    tabular = 2 * sum("\t" in line.strip() for line in filled) > len(filled) or ".tsv" in path.name.lower()
    side = (
        _column(lines, language, path)
        if tabular and filled
        else pl.Series(lines, dtype=pl.String).str.strip_chars()
    )
    with_text = (side != "").arg_true()
    if with_text.is_empty():
        raise InputError(f"{path}: holds no text for {language}.")
    # Blank lines at the end of a plain file would hide that its sentences have shifted.
    return side if tabular else side[: with_text[-1] + 1]


def _column(lines: list[str], language: str, path: Path) -> pl.Series:
    rows = [(number, line.split("\t")) for number, line in enumerate(lines, 1) if line.strip()]
    # Titles, which fill one cell, may stand above the header.
    start = next(
        (at for at, (_, cells) in enumerate(rows) if sum(bool(cell.strip()) for cell in cells) > 1), 0
    )
    number, header = rows[start]
    names = (cell.strip(' "').casefold() for cell in header)
    codes = [None if name in _NOT_LANGUAGES else find(name) for name in names]
    if codes.count(language) != 1:
        raise InputError(
            f"{path}, line {number}: expected a tab-separated header that names {language} exactly once."
        )
    for number, cells in rows[start + 1 :]:
        if len(cells) < len(header) or any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(
                f"{path}, line {number}: {len(cells)} tab-separated cells in place of {len(header)}."
            )
    column = codes.index(language)
    return unquote(pl.Series([cells[column].strip() for _, cells in rows[start + 1 :]], dtype=pl.String))
