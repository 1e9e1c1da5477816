"""Sentences that a spreadsheet saved as cells."""

import polars as pl


def unquote(cells: pl.Series) -> pl.Series:
    """Undo a spreadsheet's quoting. As a sentence may well stand in quotes, it takes a doubled quote inside,
    or quotes around every cell of the column, to show it."""
    quoted = cells.str.contains(r'^"[^"]*(?:""[^"]*)*"$')
    if not quoted.all():
        quoted &= cells.str.contains('""', literal=True)
    return cells.str.slice(1).str.head(-1).str.replace_all('""', '"').zip_with(quoted, cells)
